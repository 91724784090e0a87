// A channel's curves, edited by dragging their points or by keyboard.
import { Group, RangeSlider } from "@mantine/core";
import { Plus, Trash2 } from "lucide-react";
import {
  type KeyboardEvent,
  type MouseEvent,
  type ReactElement,
  useMemo,
  useRef,
  useState,
} from "react";
import type { Key as Point } from "../../generated/shake.js";
import { addPoint, movePoint, traceCurve } from "../model/curves.js";
import { type ChannelName, FIRST_CURVE } from "../model/edits.js";
import { type NumberShape, POINT_KEYS } from "../model/schema.js";
import { peakOf } from "../model/take.js";
import { AmountRow, IconButton, Row } from "./controls.js";
import { AXIS_COLOURS, axisName, CHANNEL_LOOKS, rounded } from "./look.js";
import { Button, NativeSelect, SegmentedControl } from "./steady.js";

const WIDTH = 290;
const HEIGHT = 130;
const MARGIN = 10;
/** With more points than this in view, as in an imported take, they show once it is zoomed. */
const MOST_HANDLES = 80;
const [TIME, VALUE, BLEND] = POINT_KEYS;

interface Bounds {
  start: number;
  end: number;
  height: number;
}

interface PlotProps {
  name: string;
  colour: string;
  points: Point[];
  selected: number;
  bounds: Bounds;
  onSelect(index: number): void;
  onChange(points: Point[]): void;
}

function Plot({
  name,
  colour,
  points,
  selected,
  bounds: fitted,
  onSelect,
  onChange,
}: PlotProps): ReactElement {
  const svg = useRef<SVGSVGElement>(null);
  // The axes hold still during a drag.
  const [dragBounds, setDragBounds] = useState<Bounds | null>(null);
  const { start, end, height } = dragBounds ?? fitted;
  const x = (time: number): number =>
    MARGIN + ((time - start) / (end - start)) * (WIDTH - 2 * MARGIN);
  const y = (value: number): number => HEIGHT / 2 - (value / height) * (HEIGHT / 2 - MARGIN);
  const trace = useMemo(() => traceCurve(points, start, end), [points, start, end]);
  const inView = [...points.keys()].filter((i) => points[i][0] >= start && points[i][0] <= end);

  const under = ({ clientX, clientY }: MouseEvent): [number, number] => {
    const at = new DOMPoint(clientX, clientY).matrixTransform(
      svg.current?.getScreenCTM()?.inverse(),
    );
    const time = start + ((at.x - MARGIN) / (WIDTH - 2 * MARGIN)) * (end - start);
    const value = ((HEIGHT / 2 - at.y) / (HEIGHT / 2 - MARGIN)) * height;
    return [
      Math.max(0, Number(time.toFixed(3))),
      Math.abs(value) < height / 40 ? 0 : rounded(value),
    ];
  };
  const add = (event: MouseEvent): void => {
    const added = addPoint(points, ...under(event));
    onChange(added.points);
    onSelect(added.index);
  };
  const nudge = (event: KeyboardEvent, index: number): void => {
    const steps: Record<string, number[] | undefined> = {
      ArrowLeft: [-1, 0],
      ArrowRight: [1, 0],
      ArrowUp: [0, 1],
      ArrowDown: [0, -1],
    };
    const step = steps[event.key]?.map((sign) => sign * (event.shiftKey ? 10 : 1));
    const [time, value] = points[index];
    if (step)
      onChange(
        movePoint(
          points,
          index,
          time + 0.01 * step[0],
          Number((value + 0.05 * step[1]).toFixed(6)),
        ),
      );
    else if (event.key === "Delete" || event.key === "Backspace")
      onChange(points.toSpliced(index, 1));
    else return;
    event.preventDefault();
  };

  return (
    <svg
      ref={svg}
      className="curve"
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      role="group"
      aria-label={`${name} curve`}
      onDoubleClick={add}
    >
      <line x1={0} x2={WIDTH} y1={y(0)} y2={y(0)} />
      <text x={4} y={11}>
        {rounded(height)}
      </text>
      <text x={WIDTH - 4} y={HEIGHT - 4} textAnchor="end">
        {rounded(end)} s
      </text>
      <polyline
        stroke={colour}
        points={trace
          .map((value, i) => `${x(start + ((end - start) * i) / (trace.length - 1))},${y(value)}`)
          .join(" ")}
      />
      {inView.length <= MOST_HANDLES &&
        inView.map((i) => (
          <circle
            key={i}
            cx={x(points[i][0])}
            cy={y(points[i][1])}
            r={5}
            fill={i === selected ? "white" : colour}
            tabIndex={0}
            role="button"
            aria-label={`${name} key ${i + 1}`}
            aria-description={`${points[i][1]} at ${points[i][0]} s. The arrow keys move it, and Delete removes it.`}
            onFocus={() => onSelect(i)}
            onKeyDown={(event) => nudge(event, i)}
            onDoubleClick={(event) => event.stopPropagation()}
            onPointerDown={(event) => {
              event.currentTarget.setPointerCapture(event.pointerId);
              setDragBounds(fitted);
            }}
            onPointerMove={(event) => dragBounds && onChange(movePoint(points, i, ...under(event)))}
            onLostPointerCapture={() => setDragBounds(null)}
          />
        ))}
    </svg>
  );
}

interface CurvesProps {
  channel: ChannelName;
  curves: Point[][];
  onChange(curves: Point[][]): void;
}

export function Curves({ channel, curves, onChange }: CurvesProps): ReactElement {
  const [shown, show] = useState(
    Math.max(
      0,
      curves.findIndex((curve) => curve.length),
    ),
  );
  const [chosen, choose] = useState(0);
  const [zoom, setZoom] = useState<[number, number]>([0, 1]);
  const { axes } = CHANNEL_LOOKS[channel];
  const name = axisName(axes[shown]);
  const points = curves[shown];
  const selected = Math.min(chosen, points.length - 1);
  const point = points[selected] as Point | undefined;
  const length = 1.15 * (points.at(-1)?.[0] || 1);
  const bounds = {
    start: zoom[0] * length,
    end: zoom[1] * length,
    height: 1.2 * (peakOf([points.map((each) => each[1])]) || 1),
  };
  const set = (next: Point[]): void => onChange(curves.with(shown, next));

  const addAfter = ([time, value]: Point): void => {
    const next = points[selected + 1] ?? [time + 0.4, -value];
    const added = addPoint(
      points,
      Number(((time + next[0]) / 2).toFixed(4)),
      rounded((value + next[1]) / 2),
    );
    set(added.points);
    choose(added.index);
  };

  return (
    <div className="item">
      <Group justify="space-between" gap={4} mb={4} wrap="nowrap">
        <SegmentedControl
          aria-label={`${channel} curve axis`}
          value={String(shown)}
          onChange={(value) => show(Number(value))}
          data={axes.map((axis, i) => ({ value: String(i), label: axisName(axis) }))}
        />
        {point ? (
          <Group gap={0}>
            <IconButton label={`Add a ${name} key`} icon={Plus} onClick={() => addAfter(point)} />
            <IconButton
              label={`Remove the ${name} key`}
              icon={Trash2}
              onClick={() => set(points.toSpliced(selected, 1))}
            />
          </Group>
        ) : (
          <Button onClick={() => set(FIRST_CURVE as Point[])}>Add {name} curve</Button>
        )}
      </Group>
      {point && (
        <>
          <Plot
            name={name}
            colour={AXIS_COLOURS[axes[shown]]}
            points={points}
            selected={selected}
            bounds={bounds}
            onSelect={choose}
            onChange={set}
          />
          {points.length > 12 && (
            <RangeSlider
              size="xs"
              m={8}
              min={0}
              max={1}
              step={0.001}
              minRange={0.001}
              label={null}
              thumbFromLabel="Zoom from"
              thumbToLabel="Zoom to"
              value={zoom}
              onChange={setZoom}
            />
          )}
          <AmountRow
            {...(TIME.shape as NumberShape)}
            name="key time"
            help={TIME.help}
            unit={TIME.unit}
            reach={3}
            value={point[0]}
            onChange={(time) => set(movePoint(points, selected, time, point[1]))}
          />
          <AmountRow
            {...(VALUE.shape as NumberShape)}
            name="key value"
            help={VALUE.help}
            reach={2}
            value={point[1]}
            onChange={(value) => set(movePoint(points, selected, point[0], value))}
          />
          <Row label="key blend" help={BLEND.help}>
            <NativeSelect
              className="wide"
              aria-label="key blend"
              data={BLEND.shape.control === "choice" ? BLEND.shape.choices : []}
              value={point[2] ?? String(BLEND.fallback)}
              onChange={({ target }) =>
                set(points.with(selected, [point[0], point[1], target.value] as Point))
              }
            />
          </Row>
        </>
      )}
    </div>
  );
}
