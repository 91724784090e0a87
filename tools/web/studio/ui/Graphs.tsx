// The graphs of the sum, of a layer and of the spectrum.
import type { ReactElement } from "react";
import { type ChannelName, CHANNELS } from "../model/edits.js";
import type { Preview } from "../model/preview.js";
import { type Axes, HIGHEST_HERTZ, LOWEST_HERTZ, peakOf } from "../model/take.js";
import { Chart } from "./Chart.js";
import { AXIS_COLOURS, axisName, CHANNEL_LOOKS, FAINTEST, withUnit } from "./look.js";

export const peakIn = (axes: Axes, channel: ChannelName): number =>
  peakOf(CHANNEL_LOOKS[channel].axes.map((axis) => axes[axis]));

/** The next of a few round numbers, so that an axis holds still while a value is tuned. */
function roomFor(peak: number): number {
  const decade = 10 ** Math.floor(Math.log10(peak || 1));
  return decade * ([1.2, 1.6, 2.2, 3, 4.2, 6, 8.5].find((step) => step * decade >= peak) ?? 12);
}

const about = (peak: number): [number, number] => [-roomFor(peak), roomFor(peak)];
const moving = (axes: Axes, channel: ChannelName): number[] =>
  CHANNEL_LOOKS[channel].axes.filter((axis) => peakOf([axes[axis]]) >= FAINTEST);

function peaksInWords(axes: Axes, channel: ChannelName): string {
  const peaks = moving(axes, channel).map(
    (axis) => `${axisName(axis)} ${withUnit(peakOf([axes[axis]]), CHANNEL_LOOKS[channel].unit)}`,
  );
  return peaks.join(", ") || "still";
}

interface GraphProps {
  preview: Preview;
  channel: ChannelName;
}

export function SumGraph({ preview: { take, ghost, plan }, channel }: GraphProps): ReactElement {
  const axes = moving(take.sum, channel);
  const ghostLines = ghost
    ? moving(ghost.sum, channel).map((axis) => ({
        values: ghost.sum[axis],
        colour: AXIS_COLOURS[axis],
        style: "ghost" as const,
      }))
    : [];
  const varying = axes.filter((axis) =>
    take.low[axis].some((low, frame) => low < take.high[axis][frame]),
  );
  const peak = Math.max(
    ...[take.low, take.high, ghost?.sum ?? take.sum].map((each) => peakIn(each, channel)),
  );
  const extras = [
    ghost && `saved ${peaksInWords(ghost.sum, channel)}`,
    varying.length &&
      `varies up to ${withUnit(Math.max(peakIn(take.low, channel), peakIn(take.high, channel)), CHANNEL_LOOKS[channel].unit)}`,
  ];
  return (
    <Chart
      label={[`Sum: ${peaksInWords(take.sum, channel)}`, ...extras].filter(Boolean).join("; ")}
      x={take.times}
      lines={[
        ...ghostLines,
        ...axes.map((axis) => ({ values: take.sum[axis], colour: AXIS_COLOURS[axis] })),
      ]}
      bands={varying.map((axis) => ({
        low: take.low[axis],
        high: take.high[axis],
        colour: AXIS_COLOURS[axis],
      }))}
      ranges={{ x: [0, plan.duration], y: about(peak) }}
      units={[" s", CHANNEL_LOOKS[channel].unit]}
    />
  );
}

/** Every axis of one layer, each channel to the scale of the layer that is largest in it. */
export function LayerGraph({
  preview: { take, plan },
  index,
}: {
  preview: Preview;
  index: number;
}): ReactElement | null {
  const axes = take.layers[index] as Axes | undefined;
  if (!axes) return null;
  const used = CHANNELS.filter((channel) => peakIn(axes, channel) > 0);
  const largest = (channel: ChannelName): number =>
    Math.max(...take.layers.map((layer) => peakIn(layer, channel)));
  return (
    <>
      <Chart
        label={`Layer ${index + 1}: ${used.map((channel) => peaksInWords(axes, channel)).join(", ") || "still"}`}
        x={take.layerTimes}
        lines={used.flatMap((scale) =>
          moving(axes, scale).map((axis) => ({
            values: axes[axis],
            colour: AXIS_COLOURS[axis],
            scale,
          })),
        )}
        ranges={{
          x: [0, plan.duration],
          ...Object.fromEntries(
            used.map((channel) => [channel, [-largest(channel), largest(channel)]]),
          ),
        }}
      />
      <span className="peaks" aria-hidden>
        {used
          .map(
            (channel) =>
              `${channel} ${withUnit(peakIn(axes, channel), CHANNEL_LOOKS[channel].unit)}`,
          )
          .join(" · ")}
      </span>
    </>
  );
}

/** The spectrum shows amplitudes down to this share of the largest. */
const SPECTRUM_FLOOR = 1 / 300;

export function SpectrumGraph({ preview: { spectrum, plan }, channel }: GraphProps): ReactElement {
  const axes = moving(spectrum.axes, channel);
  const peak = peakIn(spectrum.axes, channel);
  const strongest =
    spectrum.hertz[
      Math.max(-1, ...axes.map((axis) => spectrum.axes[axis].findIndex((value) => value === peak)))
    ];
  const aliased = Math.log(HIGHEST_HERTZ / (plan.fps / 2)) / Math.log(HIGHEST_HERTZ / LOWEST_HERTZ);
  return (
    <div className="spectrum">
      <Chart
        label={`Spectrum: ${axes.length ? `strongest at ${withUnit(strongest, "Hz")}` : "still"}`}
        x={spectrum.hertz}
        lines={axes.map((axis) => ({ values: spectrum.axes[axis], colour: AXIS_COLOURS[axis] }))}
        ranges={{
          x: [LOWEST_HERTZ, HIGHEST_HERTZ],
          y: [SPECTRUM_FLOOR * roomFor(peak), roomFor(peak)],
        }}
        units={["", ""]}
        logarithmic
      />
      <div className="plot-area">
        {aliased > 0 && (
          <div className="aliased" style={{ width: `${100 * aliased}%` }}>
            {aliased > 0.2 && "aliases"}
          </div>
        )}
      </div>
    </div>
  );
}
