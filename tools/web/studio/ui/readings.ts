// What the library reads out of the camera at the play head.
import { useEffect, useState } from "react";
import type { GroupReading, Rumble } from "../../package/index.js";
import { frameAt, useClock } from "../model/clock.js";
import { Performance, signalAt } from "../model/performance.js";
import { type Preview, withSignalNames } from "../model/preview.js";

export interface Readings {
  /** Each with the knee and the limit of its move, tilt and lens. */
  groups: (GroupReading & { knee: readonly number[]; limit: readonly number[] })[];
  rumble: Rumble;
  signals: Record<string, number | undefined>;
  explanation: string;
}

/** Milliseconds between readings while the play head runs. */
const READ_EVERY = 80;

function read(performance: Performance, { shake, plan, take }: Preview): Readings {
  const { camera, world, frame } = performance;
  const mixer = world.mixer().groups ?? [];
  const valueOf = (name: string): number | undefined => {
    if (plan.signals[name].mode !== "live") return signalAt(plan, name, take.times[frame]);
    if (name === "age") return camera.plays().findLast((play) => play.shake === shake.name)?.age;
    return name === "distance" || name === "event_strength" ? undefined : camera.signal(name);
  };
  return {
    groups: camera
      .groups()
      .map((group, i) => ({ ...group, knee: mixer[i].knee ?? [], limit: mixer[i].limit ?? [] })),
    rumble: { ...camera.rumble },
    signals: Object.fromEntries(Object.keys(plan.signals).map((name) => [name, valueOf(name)])),
    explanation: withSignalNames(camera.explain(shake.name).text, plan),
  };
}

/** Runs a second performance along with the play head, from the start again whenever that goes back. */
export function useReadings(preview: Preview): Readings | null {
  const [readings, setReadings] = useState<Readings | null>(null);
  useEffect(() => {
    const start = (): Performance => new Performance(preview.shake, preview.plan, { rumble: true });
    let performance = start();
    let lastRead = -Infinity;
    const follow = ({ time, playing }: { time: number; playing: boolean }): void => {
      if (playing && Date.now() - lastRead < READ_EVERY) return;
      lastRead = Date.now();
      const frame = frameAt(preview, time);
      if (frame < performance.frame) {
        performance.world.dispose();
        performance = start();
      }
      while (performance.frame < frame) performance.step();
      setReadings(read(performance, preview));
    };
    follow(useClock.getState());
    const unsubscribe = useClock.subscribe(follow);
    return () => {
      unsubscribe();
      performance.world.dispose();
    };
  }, [preview]);
  return readings;
}
