// The mixer's meters and ducks, a gamepad's motors, and the player's comfort.
import { memo, type ReactElement } from "react";
import { CHANNELS } from "../model/edits.js";
import type { Stage } from "../model/stage.js";
import { setStage, useStudio } from "../model/store.js";
import { AmountRow, Panel, Row } from "./controls.js";
import { AXIS_COLOURS, CHANNEL_LOOKS, rounded } from "./look.js";
import type { Readings } from "./readings.js";
import { Switch } from "./steady.js";

/** A meter runs to the group's limit, with a mark at its knee. Its square root keeps small motion in sight. */
function Meter({
  group,
  index,
}: {
  group: Readings["groups"][number];
  index: number;
}): ReactElement {
  const channel = CHANNELS[index];
  const share = (value: number): string =>
    `${100 * Math.sqrt(Math.min(1, value / (group.limit[index] || 1)))}%`;
  const value = group.meter[index];
  const background =
    value > group.knee[index] ? "white" : AXIS_COLOURS[CHANNEL_LOOKS[channel].axes[0]];
  return (
    <div
      className="meter"
      role="meter"
      aria-label={`${group.name} ${channel}`}
      aria-valuenow={rounded(value)}
      aria-valuemax={group.limit[index]}
    >
      <div style={{ width: share(value), background }} />
      <i style={{ left: share(group.knee[index]) }} />
    </div>
  );
}

export function Meters({ groups }: Pick<Readings, "groups">): ReactElement {
  return (
    <Panel title="Mixer">
      <table className="meters">
        <thead>
          <tr>
            {["group", ...CHANNELS, "duck"].map((title) => (
              <th key={title}>{title}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {groups.map((group) => (
            <tr key={group.name} data-active={group.meter.some(Boolean) || undefined}>
              <th scope="row">{group.name}</th>
              {CHANNELS.map((channel, index) => (
                <td key={channel}>
                  <Meter group={group} index={index} />
                </td>
              ))}
              <td className="duck" aria-label={`${group.name} duck`}>
                {group.duck < 0.995 && `−${Math.round(100 * (1 - group.duck))}%`}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </Panel>
  );
}

export function Motors({ rumble }: Partial<Pick<Readings, "rumble">>): ReactElement {
  return (
    <Panel title="A gamepad's motors">
      <table className="meters">
        <tbody>
          {(["low", "high"] as const).map((motor) => (
            <tr key={motor}>
              <th scope="row">{motor}</th>
              <td>
                <div
                  className="meter"
                  role="meter"
                  aria-label={`${motor} motor`}
                  aria-valuenow={rounded(rumble?.[motor] ?? 0)}
                  aria-valuemax={1}
                >
                  <div
                    style={{
                      width: `${100 * (rumble?.[motor] ?? 0)}%`,
                      background: "var(--accent)",
                    }}
                  />
                </div>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </Panel>
  );
}

const SLIDERS = [
  ["shake", "The player's slider for impacts, blasts and tremors."],
  ["handheld", "The player's slider for sway, bob and lean."],
  ["move", "The player's slider for all movement."],
  ["tilt", "The player's slider for all turning, which a game in VR sets to 0."],
  ["lens", "The player's slider for all changes to the field of view."],
] as const;

export const Comfort = memo(function Comfort(): ReactElement {
  const comfort = useStudio((state) => state.stage.comfort);
  const set = (setting: Partial<Stage["comfort"]>): void =>
    setStage({ comfort: { ...comfort, ...setting } });
  return (
    <Panel title="The player's comfort">
      {SLIDERS.map(([name, help]) => (
        <AmountRow
          key={name}
          name={name}
          help={help}
          min={0}
          max={1}
          value={comfort[name]}
          onChange={(value) => set({ [name]: value })}
        />
      ))}
      <Row label="level horizon" help="Takes the roll away.">
        <Switch
          className="wide"
          aria-label="level horizon"
          checked={comfort.levelHorizon}
          onChange={({ target }) => set({ levelHorizon: target.checked })}
        />
      </Row>
    </Panel>
  );
});
