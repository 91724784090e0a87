// Dragging one slider renders the whole page. These controls sit that out unless they have changed.
import * as Mantine from "@mantine/core";
import { type ComponentType, memo, type ReactElement, useRef } from "react";

type Props = Record<string, unknown>;

function sameProps(before: Props, after: Props): boolean {
  const same = (key: string): boolean =>
    before[key] === after[key] ||
    (key === "data" && JSON.stringify(before[key]) === JSON.stringify(after[key]));
  return Object.keys(before).length === Object.keys(after).length && Object.keys(after).every(same);
}

/** Like React's `memo`, but a new handler or an equal `data` list is no change. */
export function steady<P extends object>(Component: ComponentType<P>): (props: P) => ReactElement {
  const Memoized = memo(Component as ComponentType<Props>, sameProps);
  return function Steady(props) {
    const latest = useRef<Props>({});
    const relays = useRef<Props>({});
    latest.current = props as Props;
    const passed = { ...latest.current };
    for (const key in passed)
      if (/^on[A-Z]/.test(key) && passed[key])
        passed[key] = relays.current[key] ??= (...given: unknown[]) =>
          (latest.current[key] as (...given: unknown[]) => void)(...given);
    return <Memoized {...passed} />;
  };
}

export const Autocomplete = steady<Mantine.AutocompleteProps>(Mantine.Autocomplete);
export const MultiSelect = steady<Mantine.MultiSelectProps>(Mantine.MultiSelect);
export const NativeSelect = steady<Mantine.NativeSelectProps>(Mantine.NativeSelect);
export const SegmentedControl = steady<Mantine.SegmentedControlProps>(Mantine.SegmentedControl);
export const Switch = steady<Mantine.SwitchProps>(Mantine.Switch);
export const TextInput = steady<Mantine.TextInputProps>(Mantine.TextInput);

interface ButtonProps
  extends Mantine.ButtonProps, Mantine.ElementProps<"button", keyof Mantine.ButtonProps> {
  icon?: ComponentType<{ size: number }>;
}

export const Button = steady(({ icon: Icon, ...rest }: ButtonProps) => (
  <Mantine.Button leftSection={Icon && <Icon size={14} />} {...rest} />
));
