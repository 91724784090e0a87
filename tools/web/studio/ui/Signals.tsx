// A slider for each signal that the shake listens to.
import type { ReactElement } from "react";
import type { Plan, SignalSetting } from "../model/stage.js";
import { setStage, useStudio } from "../model/store.js";
import { Amount, Panel, Row } from "./controls.js";
import { rounded, signalUnit } from "./look.js";
import { SegmentedControl } from "./steady.js";

const LARGEST = 1e9;
const HELP =
  "Live follows the stage's character and camera. Hold keeps the signal at the slider, and sweep takes it there from 0 and back.";

export function Signals({
  plan,
  now,
}: {
  plan: Plan;
  now: Record<string, number | undefined>;
}): ReactElement | null {
  const chosen = useStudio((state) => state.stage.signals);
  const names = Object.keys(plan.signals);
  if (!names.length) return null;
  return (
    <Panel title="Signals">
      {names.map((name) => {
        const { mode, value, min, max } = { ...plan.signals[name], ...chosen[name] };
        const set = (setting: Partial<SignalSetting>): void =>
          setStage({ signals: { ...chosen, [name]: { mode, value, ...setting } } });
        const current = now[name] === undefined ? undefined : rounded(now[name]);
        const modes = name.startsWith("value.") ? ["hold", "sweep"] : ["live", "hold", "sweep"];
        return (
          <div key={name} className="signal">
            <header>
              <span title={name}>{name}</span>
              <SegmentedControl
                aria-label={`${name} mode`}
                data={modes}
                value={mode}
                onChange={(next) => set({ mode: next as SignalSetting["mode"] })}
              />
            </header>
            <Row
              label={mode === "sweep" ? `now ${current ?? 0}` : mode === "live" ? "now" : "held at"}
              help={HELP}
            >
              <Amount
                name={name}
                unit={signalUnit(name)}
                min={min < 0 ? -LARGEST : 0}
                max={LARGEST}
                reach={Math.max(-min, max)}
                value={mode === "live" ? current : value}
                onChange={(next) => set({ mode: mode === "live" ? "hold" : mode, value: next })}
              />
            </Row>
          </div>
        );
      })}
    </Panel>
  );
}
