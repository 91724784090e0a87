// The few controls that every panel is made of.
import { ActionIcon, type ActionIconProps, NumberInput, Slider, Tooltip } from "@mantine/core";
import { type LucideIcon, RotateCcw } from "lucide-react";
import { type ReactElement, type ReactNode, useRef, useState } from "react";
import { create } from "zustand";
import { rounded } from "./look.js";
import { steady } from "./steady.js";

/** The help for the row that was last pointed at or focused. */
export const useHelp = create(() => ({ title: "", text: "" }));

interface IconButtonProps extends ActionIconProps {
  label: string;
  icon: LucideIcon;
  onClick(): void;
}

export const IconButton = steady(function IconButton({
  label,
  icon: Icon,
  ...rest
}: IconButtonProps): ReactElement {
  return (
    <Tooltip label={label}>
      <ActionIcon aria-label={label} variant="subtle" color="gray" size="md" {...rest}>
        <Icon size={15} />
      </ActionIcon>
    </Tooltip>
  );
});

export function Panel({
  title,
  aside,
  children,
}: {
  title: string;
  aside?: ReactNode;
  children: ReactNode;
}): ReactElement {
  return (
    <section className="panel" aria-label={title}>
      <header>
        <h2>{title}</h2>
        {aside}
      </header>
      {children}
    </section>
  );
}

const Reset = steady(({ label, onClick }: { label: string; onClick(): void }) => (
  <ActionIcon
    className="reset"
    aria-label={`Reset ${label}`}
    title="Reset"
    variant="subtle"
    color="gray"
    size="xs"
    onClick={onClick}
  >
    <RotateCcw size={11} />
  </ActionIcon>
));

interface RowProps {
  label: string;
  help?: string;
  colour?: string;
  /** Given while the value is not the default. */
  onReset?: () => void;
  children: ReactNode;
}

export function Row({ label, help, colour, onReset, children }: RowProps): ReactElement {
  const explain = (): void => useHelp.setState({ title: help ? label : "", text: help ?? "" });
  return (
    <div
      className="row"
      data-set={onReset ? "" : undefined}
      onPointerEnter={explain}
      onFocus={explain}
    >
      <span className="label" title={help} style={{ color: colour }}>
        {label}
      </span>
      {children}
      {onReset && <Reset label={label} onClick={onReset} />}
    </div>
  );
}

export interface AmountProps {
  name: string;
  help?: string;
  /** Undefined leaves the box empty, with the slider at `fallback`. */
  value: number | undefined;
  fallback?: number;
  placeholder?: string;
  unit?: string;
  min: number;
  max: number;
  /** How far the slider goes from 0 where the range is too wide to drag. Typing goes further. */
  reach?: number;
  whole?: boolean;
  colour?: string;
  onChange(value: number): void;
}

/** A slider and a box for one number. A slider with a `reach` is finest near 0. */
export const Amount = steady(function Amount(props: AmountProps): ReactElement {
  const { name, help, value, fallback = 0, unit, min, max, whole, onChange } = props;
  const [typed, setTyped] = useState<string | number | null>(null);
  // The reach only grows, or the slider would slip under the pointer.
  const furthest = useRef(0);
  furthest.current = Math.max(furthest.current, props.reach ?? Infinity, Math.abs(value ?? 0));
  const power = props.reach && !whole ? 2 : 1;
  const bent = (x: number, exponent: number): number => Math.sign(x) * Math.abs(x) ** exponent;
  const [low, high] = [Math.max(min, -furthest.current), Math.min(max, furthest.current)].map(
    (end) => bent(end, 1 / power),
  );
  const place = (x: number): number =>
    whole ? x : (100 * (bent(x, 1 / power) - low)) / (high - low);
  const valueAt = (at: number): number =>
    whole ? at : rounded(bent(low + ((high - low) * at) / 100, power));
  const within = (x: number): number => Math.min(max, Math.max(min, x));
  const shown = value ?? fallback;

  return (
    <>
      <Slider
        className="slider"
        size="xs"
        thumbSize={11}
        color={props.colour}
        label={null}
        thumbLabel={`${name} slider`}
        thumbValueText={`${shown} ${unit ?? ""}`}
        min={whole ? low : 0}
        max={whole ? high : 100}
        startPointValue={low < 0 ? place(0) : undefined}
        value={place(shown)}
        onChange={(at) => onChange(within(valueAt(at)))}
      />
      <NumberInput
        className="number"
        aria-label={name}
        aria-description={help}
        hideControls
        allowDecimal={!whole}
        allowedDecimalSeparators={[".", ","]}
        step={whole ? 1 : 10 ** (Math.floor(Math.log10(Math.abs(shown) || 1)) - 1)}
        placeholder={props.placeholder}
        rightSection={unit}
        rightSectionWidth={unit ? 8 + 6 * unit.length : 0}
        value={typed ?? (value === undefined ? "" : Number(value.toPrecision(6)))}
        onValueChange={({ floatValue, value: text }, { source }) => {
          if (source === "prop") return;
          setTyped(text);
          if (floatValue !== undefined) onChange(within(floatValue));
        }}
        onBlur={() => setTyped(null)}
        onKeyDown={({ key, ctrlKey, metaKey }) =>
          (key === "Enter" || ctrlKey || metaKey) && setTyped(null)
        }
      />
    </>
  );
});

/** A labelled Amount. */
export function AmountRow(props: AmountProps): ReactElement {
  return (
    <Row label={props.name} help={props.help}>
      <Amount {...props} />
    </Row>
  );
}
