// The points of one axis of a curve.
import type { Key as Point } from "../../generated/shake.js";
import { engine } from "./engine.js";
import { peakOf } from "./take.js";

const SAMPLES = 160;
/** Seconds: the least that dragging leaves between two points. */
const GAP = 0.001;

/** The curve's value at even times from `start` to `end`, as the library plays it. */
export function traceCurve(points: Point[], start: number, end: number): number[] {
  if (!points.length) return [];
  const world = engine.createWorld({ holdPeaks: false });
  // It is played at a size that the mixer leaves alone.
  const scale = peakOf([points.map((point) => point[1])]) || 1;
  const keys = points.map((point) => point.with(1, point[1] / scale) as Point);
  try {
    world.addShakes({
      name: "curve",
      plays: "until_stopped",
      fade_in: 0,
      layers: [{ kind: "curve", when: "continuous", lens: { keys } }],
    });
    const camera = world.addCamera();
    camera.play("curve", { delay: -start });
    return Array.from({ length: SAMPLES + 1 }, (_, i) => {
      world.step(i ? (end - start) / SAMPLES : 0);
      return camera.pose.lens * scale;
    });
  } catch {
    return []; // The inspector shows the library's message.
  } finally {
    world.dispose();
  }
}

/** Moves a point, but not past its neighbours. */
export function movePoint(points: Point[], index: number, time: number, value: number): Point[] {
  const earliest = index ? points[index - 1][0] + GAP : 0;
  const latest = index + 1 < points.length ? points[index + 1][0] - GAP : Infinity;
  const held = Number(Math.min(latest, Math.max(earliest, time)).toFixed(6));
  const moved = [...points[index]];
  moved[0] = earliest <= latest ? held : moved[0];
  moved[1] = value;
  return points.with(index, moved as Point);
}

/** Adds a point, unless one is at that time already, and gives the index of the one that is there. */
export function addPoint(
  points: Point[],
  time: number,
  value: number,
): { points: Point[]; index: number } {
  const index = points.filter((point) => point[0] < time - GAP / 2).length;
  const taken = index < points.length && points[index][0] < time + GAP / 2;
  return { points: taken ? points : points.toSpliced(index, 0, [time, value]), index };
}
