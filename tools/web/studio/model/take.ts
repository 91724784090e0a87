// A whole performance, kept for graphs and for scrubbing.
import FFT from "fft.js";
import { POSE_AXES, type Shake } from "../../package/index.js";
import { Performance } from "./performance.js";
import type { Plan } from "./stage.js";

/** A series for each of POSE_AXES. */
export type Axes = Float32Array[];

export interface Take {
  times: Float64Array;
  sum: Axes;
  /** For each frame, the position and then the rotation, the field of view and the zoom. */
  views: Float64Array;
}

export interface FullTake extends Take {
  /** The least and the most that cameras with other seeds show. */
  low: Axes;
  high: Axes;
  /** What each layer adds before the mixer, over all the plays of a burst. */
  layerTimes: Float64Array;
  layers: Axes[];
}

export interface Spectrum {
  hertz: Float64Array;
  axes: Axes;
}

export const VIEW_WIDTH = 9;
const BAND_CAMERAS = 16;
const MOST_LAYER_POINTS = 720;
const SPECTRUM_RATE = 240;
export const LOWEST_HERTZ = 0.25;
export const HIGHEST_HERTZ = SPECTRUM_RATE / 2;

const newAxes = (length: number): Axes => POSE_AXES.map(() => new Float32Array(length));

/** Runs a performance to its end. `look` sees each frame, after the first camera's has been kept. */
function perform(
  performance: Performance,
  look?: (frame: number, poses: Float32Array) => void,
): Take {
  const { frameCount, crowd, camera } = performance;
  const times = Float64Array.from(
    { length: frameCount },
    (_, frame) => frame * performance.interval,
  );
  const take = {
    times,
    sum: newAxes(frameCount),
    views: new Float64Array(frameCount * VIEW_WIDTH),
  };
  try {
    for (let frame = 0; frame < frameCount; frame++) {
      performance.step();
      const { poses } = crowd;
      const { position, rotation, fov, zoom } = camera.view;
      take.sum.forEach((axis, i) => (axis[frame] = poses[i]));
      take.views.set([...position, ...rotation, fov, zoom], frame * VIEW_WIDTH);
      look?.(frame, poses);
    }
  } finally {
    performance.world.dispose();
  }
  return take;
}

export function plainTake(shake: Shake, plan: Plan): Take {
  return perform(new Performance(shake, plan));
}

export function fullTake(shake: Shake, plan: Plan): FullTake {
  const performance = new Performance(shake, plan, { cameras: BAND_CAMERAS });
  const { frameCount, camera, interval } = performance;
  const every = Math.ceil(frameCount / MOST_LAYER_POINTS);
  const layerTimes = Float64Array.from(
    { length: Math.ceil(frameCount / every) },
    (_, i) => i * every * interval,
  );
  const layers = (shake.layers ?? []).map(() => newAxes(layerTimes.length));
  const low = newAxes(frameCount).map((axis) => axis.fill(Infinity));
  const high = newAxes(frameCount).map((axis) => axis.fill(-Infinity));

  const take = perform(performance, (frame, poses) => {
    for (let i = 0; i < poses.length; i++) {
      const axis = i % POSE_AXES.length;
      low[axis][frame] = Math.min(low[axis][frame], poses[i]);
      high[axis][frame] = Math.max(high[axis][frame], poses[i]);
    }
    if (frame % every) return;
    for (const play of camera.plays().filter((each) => each.shake === shake.name))
      play.layers.forEach((pose, layer) =>
        POSE_AXES.forEach((name, axis) => (layers[layer][axis][frame / every] += pose[name])),
      );
  });
  return { ...take, low, high, layerTimes, layers };
}

/** The amplitude at each frequency, from a run that is fast enough to see what frames would alias. */
export function spectrumOf(shake: Shake, plan: Plan): Spectrum {
  const { sum } = perform(
    new Performance(shake, { ...plan, fps: SPECTRUM_RATE, speed: 1 }, { holdPeaks: false }),
  );
  const count = sum[0].length;
  const size = 2 ** Math.ceil(Math.log2(Math.max(count, 1024)));
  const fft = new FFT(size);
  const lowest = Math.max(1, Math.floor((LOWEST_HERTZ * size) / SPECTRUM_RATE));
  const bins = fft.createComplexArray() as number[];
  const axes = sum.map((signal) => {
    // Only the very ends are tapered, or a kick near the start would be lost.
    const taper = (i: number): number =>
      Math.sin((Math.PI / 2) * Math.min(1, i / 24, (count - 1 - i) / 24)) ** 2;
    fft.realTransform(
      bins,
      Array.from({ length: size }, (_, i) => (i < count ? signal[i] * taper(i) : 0)),
    );
    return Float32Array.from(
      { length: size / 2 - lowest },
      (_, i) => (2 * Math.hypot(bins[2 * (lowest + i)], bins[2 * (lowest + i) + 1])) / count,
    );
  });
  return {
    hertz: Float64Array.from(axes[0], (_, i) => ((lowest + i) * SPECTRUM_RATE) / size),
    axes,
  };
}

export function peakOf(series: readonly ArrayLike<number>[]): number {
  let peak = 0;
  for (const values of series)
    for (let i = 0; i < values.length; i++) peak = Math.max(peak, Math.abs(values[i]));
  return peak;
}
