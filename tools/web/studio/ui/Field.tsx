// The control for one key, chosen by its shape in the schema.
import { JsonInput, Textarea } from "@mantine/core";
import { Plus, Trash2 } from "lucide-react";
import type { ReactElement } from "react";
import type { Key as Point } from "../../generated/shake.js";
import { CHANNELS, type Fields, type Path } from "../model/edits.js";
import { engine } from "../model/engine.js";
import type { Key, NumberShape } from "../model/schema.js";
import { setKey } from "../model/store.js";
import { Amount, IconButton, Row } from "./controls.js";
import { Curves } from "./Curves.js";
import { applies, defaultOf, reachOf, type Surroundings, unitOf } from "./hints.js";
import { AXIS_COLOURS, axisName, CHANNEL_LOOKS } from "./look.js";
import { Autocomplete, Button, NativeSelect, Switch, TextInput } from "./steady.js";

interface FieldProps {
  spec: Key;
  /** Of the object that holds the key. */
  path: Path;
  around: Surroundings;
}

const LONG_TEXT = 256;
const BUILT_IN_EVENTS = ["footstep", "land", "jump", "crouch", "stand", "jolt", "whip_pan"];
const spaced = (name: string): string => name.replaceAll("_", " ");

/** A name that tells the control from others on the page, such as "tilt speed" or "drivers 1 signal". */
function fullName(path: Path, last: string): string {
  const inner = path[0] === "layers" ? path.slice(2) : path;
  return [...inner.map((step) => (typeof step === "number" ? step + 1 : step)), spaced(last)].join(
    " ",
  );
}

let groupNames: string[] | undefined;

function suggestionsFor(spec: Key): string[] | undefined {
  if (spec.shape.control === "signal") return [...engine.signals, "value.input"];
  if (spec.name === "event") return BUILT_IN_EVENTS;
  if (spec.name !== "group") return undefined;
  return (groupNames ??= engine
    .createWorld()
    .mixer()
    .groups?.map(({ name = "" }) => name));
}

function limits(
  spec: Key,
  { min, max, whole }: NumberShape,
  around: Surroundings,
): Omit<Parameters<typeof Amount>[0], "name" | "value" | "onChange"> {
  const fallback = defaultOf(spec, around);
  const placeholder = String(fallback ?? "auto");
  return {
    min,
    max,
    whole,
    fallback,
    placeholder,
    help: spec.help,
    unit: unitOf(spec, around),
    reach: reachOf(spec, max, around),
  };
}

function Control({ spec, path, around }: FieldProps): ReactElement {
  const { shape } = spec;
  const value = around.owner[spec.name];
  const name = fullName(path, spec.name);
  const common = { className: "wide", "aria-label": name, "aria-description": spec.help };
  const set = (next: unknown): void => setKey([...path, spec.name], next);
  const setText = (text: string): void => set(text || (spec.required ? "" : undefined));
  const text = String(value ?? "");
  const suggestions = suggestionsFor(spec);

  if (shape.control === "number")
    return (
      <Amount
        name={name}
        value={value as number | undefined}
        onChange={set}
        {...limits(spec, shape, around)}
      />
    );
  if (shape.control === "switch")
    return (
      <Switch
        {...common}
        checked={Boolean(value ?? spec.fallback)}
        onChange={({ target }) =>
          set(target.checked === spec.fallback ? undefined : target.checked)
        }
      />
    );
  if (shape.control === "choice") {
    const data = shape.choices.map((choice) => ({ value: choice, label: spaced(choice) }));
    return (
      <NativeSelect
        {...common}
        data={data}
        value={String(value ?? spec.fallback)}
        onChange={({ target }) => set(target.value === spec.fallback ? undefined : target.value)}
      />
    );
  }
  if (suggestions) {
    // A whole name shows every choice, so that another can be picked without clearing the box.
    const filter = suggestions.includes(text)
      ? ({ options }: { options: never[] }) => options
      : undefined;
    return (
      <Autocomplete
        {...common}
        data={suggestions}
        filter={filter as never}
        value={text}
        onChange={setText}
      />
    );
  }
  if (shape.control === "text" && shape.longest > LONG_TEXT)
    return (
      <Textarea
        {...common}
        autosize
        minRows={2}
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
    );
  if (shape.control === "text")
    return <TextInput {...common} value={text} onChange={({ target }) => setText(target.value)} />;

  const setJson = (json: string): void => {
    try {
      set(json ? JSON.parse(json) : undefined);
    } catch {
      // The box marks text that is not JSON, and the key keeps its value.
    }
  };
  return (
    <JsonInput
      {...common}
      key={JSON.stringify(value)}
      validationError="Not JSON"
      defaultValue={JSON.stringify(value)}
      onBlur={({ target }) => setJson(target.value)}
    />
  );
}

function Axes({
  spec,
  path,
  around,
  count,
  each,
}: FieldProps & { count: number; each: NumberShape }): ReactElement[] {
  const fallback = defaultOf(spec, around) ?? 0;
  const values =
    (around.owner[spec.name] as number[] | undefined) ?? Array<number>(count).fill(fallback);
  return values.map((value, i) => {
    const axis = around.channel && CHANNEL_LOOKS[around.channel].axes[i];
    const axisLabel = axis === undefined ? String(i + 1) : axisName(axis);
    const label = spec.name === "amount" ? axisLabel : `${axisLabel} ${spaced(spec.name)}`;
    const colour = axis === undefined ? undefined : AXIS_COLOURS[axis];
    const set = (next: number): void => setKey([...path, spec.name], values.with(i, next));
    return (
      <Row
        key={i}
        label={label}
        help={spec.help}
        colour={colour}
        onReset={value === fallback ? undefined : () => set(fallback)}
      >
        <Amount
          name={fullName(path, label)}
          value={value}
          colour={colour}
          onChange={set}
          {...limits(spec, each, around)}
        />
      </Row>
    );
  });
}

function List({
  spec,
  path,
  around,
  keys,
  most,
}: FieldProps & { keys: Key[]; most: number }): ReactElement {
  const items = (around.owner[spec.name] ?? []) as Fields[];
  const at = [...path, spec.name];
  const noun = spaced(spec.name).replace(/s$/, "");
  const needed = keys.filter((key) => key.required);
  const fresh = Object.fromEntries(
    needed.map((key) => [
      key.name,
      key.shape.control === "signal" ? "value.input" : (key.fallback ?? ""),
    ]),
  );
  return (
    <>
      {items.map((item, i) => (
        <div className="item" key={i}>
          <header>
            {noun} {i + 1}
            <IconButton
              label={`Remove ${noun} ${i + 1}`}
              icon={Trash2}
              size="sm"
              onClick={() => setKey([...at, i], undefined)}
            />
          </header>
          <FieldList keys={keys} path={[...at, i]} around={{ ...around, owner: item }} />
        </div>
      ))}
      <Button
        icon={Plus}
        disabled={items.length >= most}
        onClick={() => setKey([...at, items.length], fresh)}
      >
        Add {noun}
      </Button>
    </>
  );
}

function ChannelCurves({
  spec,
  path,
  around,
  count,
}: FieldProps & { count: number }): ReactElement {
  const { owner, channel = "lens" } = around;
  // A channel with one axis has its keys and its amount alone, and not in lists.
  const listed = <T,>(value: unknown, missing: T): T[] =>
    (count === 1 ? [value ?? missing] : (value ?? Array(count).fill(missing))) as T[];
  const stored = <T,>(values: T[]): T | T[] => (count === 1 ? values[0] : values);
  const curves = listed<Point[]>(owner[spec.name], []);
  const set = (next: Point[][]): void => {
    // A new curve on an axis whose amount is 0 would show nothing.
    const amounts = listed(owner.amount, 1).map((amount, i) =>
      !amount && next[i].length && !curves[i].length ? 1 : amount,
    );
    setKey(path, {
      ...owner,
      ...("amount" in owner && { amount: stored(amounts) }),
      [spec.name]: stored(next),
    });
  };
  return <Curves channel={channel} curves={curves} onChange={set} />;
}

export function Field(props: FieldProps): ReactElement {
  const { spec, path, around } = props;
  const { shape } = spec;
  const value = around.owner[spec.name];
  const at = [...path, spec.name];
  switch (shape.control) {
    case "axes":
      return <Axes {...props} {...shape} />;
    case "list":
      return <List {...props} {...shape} />;
    case "object": {
      const channel = CHANNELS.find((name) => name === spec.name);
      return (
        <FieldList
          keys={shape.keys}
          path={at}
          around={{ ...around, channel, owner: (value ?? {}) as Fields }}
        />
      );
    }
    case "curves":
      return <ChannelCurves {...props} count={shape.count} />;
    default:
      return (
        <Row
          label={spaced(spec.name)}
          help={spec.help}
          onReset={value === undefined || spec.required ? undefined : () => setKey(at, undefined)}
        >
          <Control {...props} />
        </Row>
      );
  }
}

export function FieldList({
  keys,
  ...rest
}: Omit<FieldProps, "spec"> & { keys: Key[] }): ReactElement[] {
  return keys
    .filter((key) => applies(key, rest.around))
    .map((key) => <Field key={key.name} spec={key} {...rest} />);
}
