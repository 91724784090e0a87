import { Tabs } from "@mantine/core";
import { Check, TriangleAlert } from "lucide-react";
import { memo, type ReactElement } from "react";
import { type Preview, usePreview } from "../model/preview.js";
import { useChannel } from "./channel.js";
import { Panel } from "./controls.js";
import { SpectrumGraph } from "./Graphs.js";
import { Comfort, Meters, Motors } from "./Mixer.js";
import { useReadings } from "./readings.js";
import { Signals } from "./Signals.js";
import { StagePanel } from "./StagePanel.js";

function Checks({ fps }: { fps: number }): ReactElement {
  const warnings = usePreview((state) => state.warnings);
  return (
    <ul className="checks" aria-label="Checks" aria-busy={!warnings}>
      {!warnings && <li>Checking…</li>}
      {warnings?.length === 0 && (
        <li>
          <Check size={14} color="#69db7c" /> No warnings at {fps} fps.
        </li>
      )}
      {warnings?.map((text, i) => (
        <li key={i} className="warning">
          <TriangleAlert size={14} /> {text}
        </li>
      ))}
    </ul>
  );
}

const Analysis = memo(function Analysis({ preview }: { preview: Preview }): ReactElement {
  const channel = useChannel(preview);
  return (
    <Panel
      title={`Spectrum of ${channel}`}
      aside={<small>{channel === "move" ? "cm" : "degrees"} by Hz</small>}
    >
      <SpectrumGraph preview={preview} channel={channel} />
      <Checks fps={preview.plan.fps} />
    </Panel>
  );
});

export function Sidebar({ preview }: { preview: Preview }): ReactElement {
  const readings = useReadings(preview);
  return (
    <aside className="sidebar" aria-label="Stage and mixer">
      <Tabs className="tabs" defaultValue="stage" keepMounted={false}>
        <Tabs.List grow>
          <Tabs.Tab value="stage">Stage</Tabs.Tab>
          <Tabs.Tab value="mixer">Mixer</Tabs.Tab>
        </Tabs.List>
        <Tabs.Panel value="stage">
          <Signals plan={preview.plan} now={readings?.signals ?? {}} />
          <StagePanel plan={preview.plan} />
        </Tabs.Panel>
        <Tabs.Panel value="mixer">
          <Meters groups={readings?.groups ?? []} />
          <Motors rumble={readings?.rumble} />
          <Comfort />
          <Panel title="At the play head">
            <p className="explanation">{readings?.explanation}</p>
          </Panel>
        </Tabs.Panel>
      </Tabs>
      <Analysis preview={preview} />
    </aside>
  );
}
