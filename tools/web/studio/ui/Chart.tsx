import { useElementSize } from "@mantine/hooks";
import { type ReactElement, useEffect, useRef } from "react";
import uPlot from "uplot";

export interface Line {
  values: ArrayLike<number>;
  colour: string;
  style?: "ghost";
  /** Lines on one scale share a range. */
  scale?: string;
}

export interface Band {
  low: ArrayLike<number>;
  high: ArrayLike<number>;
  colour: string;
}

interface ChartProps {
  /** What the chart shows, in words. */
  label: string;
  x: Float64Array;
  lines: Line[];
  bands?: Band[];
  /** The range of "x", and of each scale; "y" is the usual one. */
  ranges: Record<string, [number, number]>;
  /** The units of x and y. Without them, there are no axes. */
  units?: [string, string];
  logarithmic?: boolean;
}

/** Pixels to the left of every plot and to its right, so that those over time line up. */
const GUTTERS = [46, 14];

const AXIS: uPlot.Axis = {
  stroke: "#939cb0",
  font: "10px Inter, system-ui, sans-serif",
  grid: { stroke: "#ffffff12", width: 1 },
  ticks: { show: false },
  gap: 3,
};

function optionsFor(
  { lines, bands = [], ranges, units, logarithmic }: ChartProps,
  range: (scale: string) => [number, number],
): Omit<uPlot.Options, "width" | "height"> {
  const labelled =
    (unit: string): uPlot.Axis.Values =>
    (_, ticks) =>
      ticks.map((tick) => `${Number(tick.toPrecision(4))}${unit}`);
  const marks = (ticks: number[]): uPlot.Axis =>
    logarithmic
      ? {
          splits: (_, __, min, max) => ticks.filter((tick) => tick >= min && tick <= max),
          filter: (_, splits) => splits,
        }
      : {};
  const edge = { stroke: "transparent", points: { show: false } };
  return {
    legend: { show: false },
    cursor: { show: false },
    padding: [units ? 8 : 3, GUTTERS[1], units ? 0 : 3, units ? 0 : GUTTERS[0]],
    scales: Object.fromEntries(
      Object.keys(ranges).map((scale) => [
        scale,
        { time: false, distr: logarithmic ? 3 : 1, range: () => range(scale) },
      ]),
    ),
    axes: [
      {
        ...AXIS,
        ...marks([0.3, 1, 3, 10, 30, 100]),
        show: !!units,
        size: 20,
        values: labelled(units?.[0] ?? ""),
      },
      {
        ...AXIS,
        ...marks([1e-4, 0.001, 0.01, 0.1, 1, 10, 100]),
        show: !!units,
        size: GUTTERS[0],
        space: 24,
        values: labelled(units?.[1] ?? ""),
      },
    ],
    series: [
      {},
      ...bands.flatMap(() => [edge, edge]),
      ...lines.map(({ colour, style, scale = "y" }) => ({
        scale,
        stroke: style ? `${colour}b0` : colour,
        width: style ? 1 : 1.5,
        dash: style && [4, 4],
        points: { show: false },
      })),
    ],
    bands: bands.map(({ colour }, i) => ({ series: [2 * i + 1, 2 * i + 2], fill: `${colour}26` })),
  };
}

export function Chart(props: ChartProps): ReactElement {
  const { label, x, lines, bands = [], ranges, units } = props;
  const { ref, width, height } = useElementSize<HTMLDivElement>();
  const holder = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot>(null);
  const latest = useRef(ranges);
  latest.current = ranges;
  const data = [
    x,
    ...bands.flatMap(({ low, high }) => [high, low]),
    ...lines.map((line) => line.values),
  ] as uPlot.AlignedData;
  const makeUp = JSON.stringify([
    lines.map(({ colour, style, scale }) => [colour, style, scale]),
    bands.map((band) => band.colour),
    Object.keys(ranges),
    units,
  ]);

  useEffect(() => {
    if (!holder.current || !width || !height) return;
    const made = new uPlot(
      { ...optionsFor(props, (scale) => latest.current[scale]), width, height },
      data,
      holder.current,
    );
    plot.current = made;
    return () => {
      plot.current = null;
      made.destroy();
    };
  }, [makeUp, width, height]);
  useEffect(() => plot.current?.setData(data), [x, JSON.stringify(ranges)]);

  return (
    <div ref={ref} className="chart" role="img" aria-label={label}>
      <div ref={holder} />
    </div>
  );
}
