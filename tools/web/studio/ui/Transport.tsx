import { Slider } from "@mantine/core";
import { Pause, Play, SkipBack } from "lucide-react";
import type { ReactElement } from "react";
import { scrub, togglePlaying, useClock } from "../model/clock.js";
import { setStage, useStudio } from "../model/store.js";
import { IconButton } from "./controls.js";
import { NativeSelect, steady } from "./steady.js";

const RATES = [24, 25, 30, 50, 60, 120, 144, 240].map((rate) => ({
  value: String(rate),
  label: `${rate} fps`,
}));
const SPEEDS = [1, 0.5, 0.25, 0.1].map((speed) => ({ value: String(speed), label: `${speed}×` }));

function Scrubber({ duration, step }: { duration: number; step: number }): ReactElement {
  const time = useClock((state) => Math.min(state.time, duration));
  return (
    <>
      <Slider
        className="scrubber"
        size="xs"
        thumbSize={12}
        thumbLabel="Time"
        label={null}
        max={duration}
        step={step}
        precision={6}
        value={time}
        onChange={(to) => scrub(Math.round(to / step) * step)}
      />
      <span className="time" role="timer">
        {time.toFixed(2)} / {Number(duration.toFixed(2))} s
      </span>
    </>
  );
}

export const Transport = steady(function Transport({
  duration,
}: {
  duration: number;
}): ReactElement {
  const playing = useClock((state) => state.playing);
  const { fps, speed } = useStudio((state) => state.stage);
  return (
    <div className="transport" role="toolbar" aria-label="Transport">
      <IconButton
        label="Back to the start"
        icon={SkipBack}
        onClick={() => useClock.setState({ time: 0 })}
      />
      <IconButton
        label={playing ? "Pause" : "Run"}
        icon={playing ? Pause : Play}
        variant="filled"
        color="orange"
        onClick={togglePlaying}
      />
      <Scrubber duration={duration} step={speed / fps} />
      <NativeSelect
        aria-label="Slow motion"
        title="Slow motion"
        data={SPEEDS}
        value={String(speed)}
        onChange={({ target }) => setStage({ speed: Number(target.value) })}
      />
      <NativeSelect
        aria-label="Frame rate"
        title="Frame rate"
        data={RATES}
        value={String(fps)}
        onChange={({ target }) => setStage({ fps: Number(target.value) })}
      />
    </div>
  );
});
