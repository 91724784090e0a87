// The mixer's meters and ducks, and the player's comfort.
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

export const Comfort = memo(function Comfort(): ReactElement {
  const comfort = useStudio((state) => state.stage.comfort);
  const set = (setting: Partial<Stage["comfort"]>): void =>
    setStage({ comfort: { ...comfort, ...setting } });
  return (
    <Panel title="The player's comfort">
      <AmountRow
        name="shake"
        help="The player's slider for impacts, blasts and rumble."
        min={0}
        max={1}
        value={comfort.shake}
        onChange={(shake) => set({ shake })}
      />
      <AmountRow
        name="handheld"
        help="The player's slider for sway, bob and lean."
        min={0}
        max={1}
        value={comfort.handheld}
        onChange={(handheld) => set({ handheld })}
      />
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
