// The keys of the selected layer, or of the shake itself.
import { Accordion, Alert, Tabs, Text } from "@mantine/core";
import type { ReactElement } from "react";
import type { Layer } from "../../package/index.js";
import { CHANNELS, type Fields, layerLabel } from "../model/edits.js";
import { usePreview } from "../model/preview.js";
import { isCommon, type Key, LAYER_KEYS, SHAKE_KEYS } from "../model/schema.js";
import { adjust, layersOf, shakeOf, useStudio } from "../model/store.js";
import { useHelp } from "./controls.js";
import { Field, FieldList } from "./Field.js";
import { applies } from "./hints.js";

const isSection = ({ shape }: Key): boolean =>
  shape.control === "object" || shape.control === "list";
const isIdentity = ({ name }: Key): boolean => name === "kind" || name === "name";

function LayerKeys({ layer, index }: { layer: Layer; index: number }): ReactElement {
  const continuous = usePreview((state) => state.preview?.whens[index] === "continuous");
  const keys = LAYER_KEYS.get(layer.kind) ?? [];
  const place = {
    path: ["layers", index],
    around: { owner: layer as unknown as Fields, kind: layer.kind, continuous },
  };
  const plain = keys.filter((key) => !isSection(key) && !isIdentity(key));
  const ownKeys = plain.filter((key) => !isCommon(key.name));
  const timing = plain.filter((key) => isCommon(key.name));
  const section = (spec: Key): Section => ({
    title: spec.name,
    help: spec.help,
    used: spec.name in layer,
    body: <Field spec={spec} {...place} />,
  });
  const isChannel = (key: Key): boolean => CHANNELS.some((name) => name === key.name);

  const sections: Section[] = [
    {
      title: `${layer.kind} shape`,
      used: true,
      isEmpty: !ownKeys.some((key) => applies(key, place.around)),
      body: <FieldList keys={ownKeys} {...place} />,
    },
    ...keys.filter(isChannel).map(section),
    {
      title: "timing and group",
      used: timing.some((key) => key.name in layer),
      body: <FieldList keys={timing} {...place} />,
    },
    ...keys.filter((key) => isSection(key) && !isChannel(key)).map(section),
  ];
  return (
    <>
      <div className="fields">
        <FieldList keys={keys.filter(isIdentity)} {...place} />
      </div>
      <Accordion
        multiple
        keepMounted={false}
        chevronPosition="left"
        transitionDuration={0}
        defaultValue={sections.filter((each) => each.used).map((each) => each.title)}
      >
        {sections
          .filter((each) => !each.isEmpty)
          .map(({ title, help, used, body }) => (
            <Accordion.Item key={title} value={title} data-used={used || undefined}>
              <Accordion.Control title={help}>{title}</Accordion.Control>
              <Accordion.Panel>{body}</Accordion.Panel>
            </Accordion.Item>
          ))}
      </Accordion>
    </>
  );
}

interface Section {
  title: string;
  help?: string;
  /** Sections that the layer uses start open. */
  used: boolean;
  isEmpty?: boolean;
  body: ReactElement;
}

function Help(): ReactElement {
  const { title, text } = useHelp();
  return (
    <footer className="help">
      {title ? (
        <>
          <b>{title}</b> {text}
        </>
      ) : (
        "Point at a control, or focus it, for its help."
      )}
    </footer>
  );
}

/** A work's `layer` is this while the shake's own keys are shown. */
export const SHAKE_ITSELF = -1;

export function Inspector(): ReactElement {
  const work = useStudio((state) => state.work);
  const error = usePreview((state) => state.error);
  const layers = layersOf(work);
  const layer = layers[work.layer] as Layer | undefined;
  return (
    <aside className="inspector" aria-label="Inspector">
      <Tabs
        className="tabs"
        keepMounted={false}
        value={layer ? "layer" : "shake"}
        onChange={(tab) => adjust({ layer: tab === "shake" ? SHAKE_ITSELF : 0 })}
      >
        <Tabs.List grow>
          <Tabs.Tab value="shake">Shake</Tabs.Tab>
          <Tabs.Tab value="layer" disabled={!layers.length}>
            <Text span inherit truncate maw={190} display="block">
              {layer ? `Layer: ${layerLabel(layer, work.layer)}` : "Layer"}
            </Text>
          </Tabs.Tab>
        </Tabs.List>
        <Tabs.Panel value="shake" className="fields">
          <FieldList
            key={work.id}
            keys={SHAKE_KEYS}
            path={[]}
            around={{ owner: shakeOf(work) as unknown as Fields }}
          />
        </Tabs.Panel>
        <Tabs.Panel value="layer" key={[work.id, work.layer].join()}>
          {layer && (
            <LayerKeys
              key={[work.id, work.index, work.layer, layers.length, layer.kind].join()}
              layer={layer}
              index={work.layer}
            />
          )}
        </Tabs.Panel>
      </Tabs>
      {error && (
        <Alert
          color="red"
          radius={0}
          p="xs"
          title="The preview is of the last valid version"
          className="problem"
        >
          {error}
        </Alert>
      )}
      <Help />
    </aside>
  );
}
