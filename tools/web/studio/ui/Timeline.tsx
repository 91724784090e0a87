// The sum and the layers over time, under one play head.
import { ActionIcon, Button, Menu, Text, UnstyledButton } from "@mantine/core";
import { ArrowDown, ArrowUp, Copy, Plus, Trash2 } from "lucide-react";
import { type PointerEvent, type ReactElement, useEffect, useRef } from "react";
import type { Layer } from "../../package/index.js";
import { scrub, useClock } from "../model/clock.js";
import { type ChannelName, CHANNELS, layerLabel, newLayer } from "../model/edits.js";
import type { Preview } from "../model/preview.js";
import { KINDS, MOST_LAYERS } from "../model/schema.js";
import {
  adjust,
  insertLayer,
  isHeard,
  layersOf,
  type Mark,
  moveLayer,
  removeLayer,
  toggleMark,
  useStudio,
} from "../model/store.js";
import { peakOf } from "../model/take.js";
import { chooseChannel, useChannel } from "./channel.js";
import { IconButton } from "./controls.js";
import { LayerGraph, SumGraph } from "./Graphs.js";
import { KIND_NOTES } from "./hints.js";
import { AXIS_COLOURS, axisName, CHANNEL_LOOKS, withUnit } from "./look.js";
import { SegmentedControl } from "./steady.js";

function PlayHead({ duration }: { duration: number }): ReactElement {
  const head = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const move = ({ time }: { time: number }): void =>
      head.current?.style.setProperty(
        "translate",
        `${(100 * Math.min(time, duration)) / duration}%`,
      );
    move(useClock.getState());
    return useClock.subscribe(move);
  }, [duration]);
  return <div ref={head} className="play-head" />;
}

function Sum({ preview }: { preview: Preview }): ReactElement {
  const channel = useChannel(preview);
  const { take, plan, ghost } = preview;
  const { axes, unit } = CHANNEL_LOOKS[channel];
  const drag = (event: PointerEvent<HTMLElement>): void => {
    if (!event.buttons) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    const { left, width } = event.currentTarget.getBoundingClientRect();
    scrub(plan.duration * Math.min(1, Math.max(0, (event.clientX - left) / width)));
  };
  return (
    <div className="lane sum">
      <div className="lane-head">
        <SegmentedControl
          fullWidth
          aria-label="Graphed channel"
          data={[...CHANNELS]}
          value={channel}
          onChange={(name) => chooseChannel(name as ChannelName)}
        />
        <dl className="legend">
          {axes.map((axis) => (
            <div key={axis} style={{ color: AXIS_COLOURS[axis] }}>
              <dt>{axisName(axis)}</dt>
              <dd>{withUnit(peakOf([take.sum[axis]]), unit)}</dd>
            </div>
          ))}
        </dl>
        <div className="key">
          <span className="band">variation</span>
          {ghost && <span className="ghost">saved</span>}
        </div>
      </div>
      <div className="lane-body">
        <SumGraph preview={preview} channel={channel} />
        <div className="plot-area scrubbed" onPointerDown={drag} onPointerMove={drag}>
          {plan.cues
            .filter((cue) => cue.at <= plan.duration)
            .map((cue, i) => (
              <span key={i} className="cue" style={{ left: `${(100 * cue.at) / plan.duration}%` }}>
                {cue.event ?? cue.does}
              </span>
            ))}
          <PlayHead duration={plan.duration} />
        </div>
      </div>
    </div>
  );
}

function Lane({
  preview,
  layer,
  index,
}: {
  preview: Preview | null;
  layer: Layer;
  index: number;
}): ReactElement {
  const work = useStudio((state) => state.work);
  const label = layerLabel(layer, index);
  const select = (): void => adjust({ layer: index });
  const toggle = (key: keyof Mark, verb: string, colour: string): ReactElement => {
    const on = !!work.marks[index]?.[key];
    return (
      <ActionIcon
        size="sm"
        fz={10}
        fw={700}
        variant={on ? "filled" : "default"}
        color={colour}
        title={verb}
        aria-label={`${verb} ${label}`}
        aria-pressed={on}
        onClick={() => toggleMark(index, key)}
      >
        {verb[0]}
      </ActionIcon>
    );
  };
  return (
    <li
      className="lane layer"
      data-selected={index === work.layer || undefined}
      data-silent={!isHeard(work, index) || undefined}
    >
      <div className="lane-head">
        <UnstyledButton
          className="name"
          aria-label={`Edit ${label}`}
          aria-current={index === work.layer}
          onClick={select}
        >
          <b>{label}</b>
          <small>
            {[layer.kind, layer.event ? `on ${layer.event}` : preview?.whens[index]]
              .filter(Boolean)
              .join(" · ")}
          </small>
        </UnstyledButton>
        {toggle("muted", "Mute", "red")}
        {toggle("solo", "Solo", "yellow")}
      </div>
      <div className="lane-body" onClick={select}>
        {preview && <LayerGraph preview={preview} index={index} />}
        <div className="plot-area">{preview && <PlayHead duration={preview.plan.duration} />}</div>
      </div>
    </li>
  );
}

function LayerTools(): ReactElement {
  const work = useStudio((state) => state.work);
  const layers = layersOf(work);
  const at = work.layer;
  const none = !layers[at];
  const full = layers.length >= MOST_LAYERS;
  const copy = (): void =>
    insertLayer(at + 1, {
      ...layers[at],
      ...(layers[at].name && { name: `${layers[at].name} copy` }),
    });
  return (
    <div className="layer-tools" role="toolbar" aria-label="Layer tools">
      <Menu position="top-start">
        <Menu.Target>
          <Button
            leftSection={<Plus size={14} />}
            variant={layers.length ? "default" : "filled"}
            disabled={full}
            mr={6}
          >
            Add layer
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          {KINDS.map((kind) => (
            <Menu.Item key={kind} py={4} onClick={() => insertLayer(layers.length, newLayer(kind))}>
              {kind}{" "}
              <Text span c="dimmed" size="xs" ml={6}>
                {KIND_NOTES[kind]}
              </Text>
            </Menu.Item>
          ))}
        </Menu.Dropdown>
      </Menu>
      <IconButton label="Copy layer" icon={Copy} disabled={none || full} onClick={copy} />
      <IconButton
        label="Move layer up"
        icon={ArrowUp}
        disabled={none || at === 0}
        onClick={() => moveLayer(at, at - 1)}
      />
      <IconButton
        label="Move layer down"
        icon={ArrowDown}
        disabled={none || at === layers.length - 1}
        onClick={() => moveLayer(at, at + 1)}
      />
      <IconButton
        label="Remove layer"
        icon={Trash2}
        disabled={none}
        onClick={() => removeLayer(at)}
      />
    </div>
  );
}

export function Timeline({ preview }: { preview: Preview | null }): ReactElement {
  const work = useStudio((state) => state.work);
  const list = useRef<HTMLUListElement>(null);
  useEffect(
    () => void list.current?.children[work.layer]?.scrollIntoView({ block: "nearest" }),
    [work.layer],
  );
  return (
    <section className="timeline" aria-label="Timeline">
      {preview && <Sum preview={preview} />}
      <ul ref={list} className="layers" aria-label="Layers">
        {layersOf(work).map((layer, index) => (
          <Lane key={index} preview={preview} layer={layer} index={index} />
        ))}
      </ul>
      <LayerTools />
    </section>
  );
}
