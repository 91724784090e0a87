// Where work starts: a built-in shake, or a draft that was never saved.
import { Modal, Text, UnstyledButton } from "@mantine/core";
import { Search, Trash2 } from "lucide-react";
import { type ReactElement, useMemo, useState } from "react";
import type { Shake } from "../../package/index.js";
import { engine } from "../model/engine.js";
import { drafts, dropDraft } from "../model/storage.js";
import { newWork, shakeOf, startWork, useStudio, type Work } from "../model/store.js";
import { IconButton } from "./controls.js";
import { TextInput } from "./steady.js";

function Card({ shake, onClick }: { shake: Shake; onClick(): void }): ReactElement {
  return (
    <UnstyledButton className="card" onClick={onClick}>
      <b>{shake.name}</b>
      <span>{shake.about}</span>
      <small>{shake.layers?.map((layer) => layer.kind).join(" · ")}</small>
    </UnstyledButton>
  );
}

export function LibraryDialog({ onClose }: { onClose(): void }): ReactElement {
  const library = useMemo(() => engine.shakes.map((name) => engine.shake(name)), []);
  const [search, setSearch] = useState("");
  const [left, setLeft] = useState(() =>
    drafts().filter(({ id }) => id !== useStudio.getState().work.id),
  );
  const words = search.toLowerCase().split(/\s+/);
  const matches = ({ name, about }: Shake): boolean =>
    words.every((word) => `${name} ${about}`.toLowerCase().includes(word));
  const found = library.filter(matches);
  const familyOf = (shake: Shake): string => shake.name.split("_")[0];
  const start = (work: Work): void => {
    startWork(work);
    onClose();
  };
  const drop = (draft: Work): void => {
    dropDraft(draft.id);
    setLeft(left.filter((other) => other !== draft));
  };

  return (
    <Modal
      opened
      onClose={onClose}
      title="Start from a shake"
      size="min(1040px, 94vw)"
      closeButtonProps={{ "aria-label": "Close" }}
    >
      <TextInput
        data-autofocus
        size="sm"
        aria-label="Search the library"
        placeholder="Search names and notes"
        leftSection={<Search size={14} />}
        value={search}
        onChange={({ target }) => setSearch(target.value)}
        onKeyUp={({ key }) =>
          key === "Enter" &&
          search &&
          found.length &&
          start(newWork([found.find((shake) => shake.name.includes(search)) ?? found[0]]))
        }
      />
      {left.length > 0 && <h3 className="family">Your unsaved drafts</h3>}
      <div className="cards">
        {left
          .filter((draft) => matches(shakeOf(draft)))
          .map((draft) => (
            <div key={draft.id} className="draft">
              <Card shake={shakeOf(draft)} onClick={() => start(draft)} />
              <IconButton
                label={`Discard ${shakeOf(draft).name}`}
                icon={Trash2}
                onClick={() => drop(draft)}
              />
            </div>
          ))}
      </div>
      {[...new Set(found.map(familyOf))].map((family) => (
        <section key={family}>
          <h3 className="family">{family}</h3>
          <div className="cards">
            {found
              .filter((shake) => familyOf(shake) === family)
              .map((shake) => (
                <Card key={shake.name} shake={shake} onClick={() => start(newWork([shake]))} />
              ))}
          </div>
        </section>
      ))}
      {!found.length && (
        <Text c="dimmed" size="sm" mt="md">
          No built-in shake has those words.
        </Text>
      )}
    </Modal>
  );
}
