// The game around the shake: its plays, events, character and camera.
import { Group, Pill } from "@mantine/core";
import { memo, type ReactElement } from "react";
import { addCue } from "../model/clock.js";
import { engine } from "../model/engine.js";
import { DIRECTIONS } from "../model/performance.js";
import { type Gait, LONGEST_TAKE, type Plan } from "../model/stage.js";
import { setStage, useStudio } from "../model/store.js";
import { Amount, AmountRow, Panel, Row } from "./controls.js";
import { Button, MultiSelect, NativeSelect, SegmentedControl } from "./steady.js";

const GAITS: Gait[] = ["stand", "walk", "sprint", "ride"];
const MOST_BESIDE = 16;

function Cues({ plan }: { plan: Plan }): ReactElement {
  const { eventStrength: strength, cues: chosen } = useStudio((state) => state.stage);
  const cues = chosen ?? plan.cues;
  const reset = chosen && (
    <Button size="compact-xs" variant="subtle" onClick={() => setStage({ cues: undefined })}>
      Reset cues
    </Button>
  );
  return (
    <Panel title="Cues at the play head" aside={reset}>
      <Group gap={4}>
        <Button onClick={() => addCue({ does: "play" })}>Play</Button>
        <Button onClick={() => addCue({ does: "stop" })}>Stop</Button>
        <Button onClick={() => addCue({ does: "jump" })}>Jump</Button>
        {"trauma" in plan.signals && (
          <Button onClick={() => addCue({ does: "trauma", strength })}>Add trauma</Button>
        )}
        {plan.events.map((event) => (
          <Button
            key={event}
            variant="light"
            maw="100%"

            onClick={() => addCue({ does: "event", event, strength })}
          >{`Send ${event}`}</Button>
        ))}
      </Group>
      <Group gap={4} my={6}>
        {cues.map((cue, i) => {
          const label = `${cue.event ?? cue.does} at ${cue.at} s`;
          const removal = { "aria-label": `Remove ${label}`, "aria-hidden": false, tabIndex: 0 };
          return (
            <Pill
              key={i}
              size="xs"
              withRemoveButton
              removeButtonProps={removal}
              onRemove={() => setStage({ cues: cues.toSpliced(i, 1) })}
            >
              {label}
            </Pill>
          );
        })}
      </Group>
    </Panel>
  );
}

function DirectionRow({
  name,
  help,
  setting,
}: {
  name: string;
  help: string;
  setting: "direction" | "eventDirection";
}): ReactElement {
  const direction = useStudio((state) => state.stage[setting]);
  return (
    <Row label={name} help={help}>
      <NativeSelect
        className="wide"
        aria-label={name}
        data={Object.keys(DIRECTIONS)}
        value={direction}
        onChange={({ target }) => setStage({ [setting]: target.value })}
      />
    </Row>
  );
}

export const StagePanel = memo(function StagePanel({ plan }: { plan: Plan }): ReactElement {
  const stage = useStudio((state) => state.stage);
  const bound = (
    key: "strength" | "burst" | "burstRate" | "eventStrength" | "fov" | "distance",
  ): { value: number; onChange(value: number): void } => ({
    value: stage[key],
    onChange: (value) => setStage({ [key]: value }),
  });
  return (
    <>
      <Cues plan={plan} />
      <Panel title="Stage">
        <SegmentedControl
          fullWidth
          mb={4}
          aria-label="Character"
          data={GAITS}
          value={stage.gait ?? plan.gait}
          onChange={(gait) => setStage({ gait: gait as Gait })}
        />
        <AmountRow
          name="strength"
          help="The strength that the game plays the shake at."
          min={0}
          max={1000}
          reach={4}
          unit="×"
          {...bound("strength")}
        />
        <DirectionRow
          name="play direction"
          help="Where the game points the play. The shake's forward is turned that way."
          setting="direction"
        />
        <AmountRow
          name="burst"
          help="How many times each play cue plays, as automatic fire would."
          min={1}
          max={30}
          whole
          {...bound("burst")}
        />
        {stage.burst > 1 && (
          <AmountRow
            name="burst rate"
            help="The plays a second in a burst."
            min={0.5}
            max={60}
            reach={30}
            unit="/s"
            {...bound("burstRate")}
          />
        )}
        {(plan.events.length > 0 || "trauma" in plan.signals) && (
          <AmountRow
            name="event strength"
            help="The strength of the next event or trauma that you add."
            min={0}
            max={1000}
            reach={2}
            unit="×"
            {...bound("eventStrength")}
          />
        )}
        {plan.events.length > 0 && (
          <DirectionRow
            name="event direction"
            help="Where the game points the events that it sends. Directional layers follow it."
            setting="eventDirection"
          />
        )}
        {stage.viewpoint !== "2d" && (
          <>
            <AmountRow
              name="field of view"
              help="The camera's vertical field of view. A narrow one magnifies tilt."
              min={5}
              max={120}
              whole
              unit="°"
              {...bound("fov")}
            />
            <AmountRow
              name="distance"
              help="From the camera to the figure, which in third person is the subject to keep framed."
              min={0.5}
              max={50}
              reach={20}
              unit="m"
              {...bound("distance")}
            />
          </>
        )}
        <Row
          label="length"
          help="How long the preview runs before it loops."
          onReset={stage.duration ? () => setStage({ duration: undefined }) : undefined}
        >
          <Amount
            name="length"
            min={0.25}
            max={LONGEST_TAKE}
            reach={20}
            unit="s"
            value={stage.duration}
            fallback={plan.duration}
            placeholder={String(plan.duration)}
            onChange={(duration) => setStage({ duration })}
          />
        </Row>
        <Row
          label="beside it"
          help="Built-in shakes to run with this one, to see how they mix and duck."
        >
          <MultiSelect
            className="wide"
            aria-label="beside it"
            searchable
            maxValues={MOST_BESIDE}
            placeholder={stage.beside.length ? "" : "nothing"}
            data={[...engine.shakes]}
            value={stage.beside}
            onChange={(beside) => setStage({ beside })}
          />
        </Row>
      </Panel>
    </>
  );
});
