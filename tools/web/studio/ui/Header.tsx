// The name of the work, and all that opens, saves and shares it.
import { CopyButton, FileButton, Group, Modal, Popover, Text } from "@mantine/core";
import { useHotkeys } from "@mantine/hooks";
import {
  Activity,
  Download,
  FilePlus,
  FolderOpen,
  Library,
  Link,
  Redo2,
  Undo2,
} from "lucide-react";
import { type ReactElement, useRef, useState } from "react";
import { fileNameOf, linkTo, openFiles, save } from "../model/files.js";
import { usePreview } from "../model/preview.js";
import {
  adjust,
  isUnsaved,
  newWork,
  redo,
  shakeOf,
  showScene,
  startWork,
  undo,
  useStudio,
  type Work,
} from "../model/store.js";
import { IconButton } from "./controls.js";
import { LibraryDialog } from "./LibraryDialog.js";
import { Button, NativeSelect, TextInput } from "./steady.js";

function LinkBox({ work }: { work: Work }): ReactElement {
  const error = usePreview((state) => state.error);
  if (error)
    return (
      <Text size="xs" maw={320}>
        The link would not open. {error}
      </Text>
    );
  const link = linkTo(work);
  return (
    <Group gap={6} align="end">
      <TextInput
        w={280}
        readOnly
        label="This link carries the whole shake"
        value={link}
        onFocus={({ target }) => target.select()}
      />
      <CopyButton value={link}>
        {({ copied, copy }) => (
          <Button h={30} onClick={copy}>
            {copied ? "Copied" : "Copy"}
          </Button>
        )}
      </CopyButton>
    </Group>
  );
}

function Title({ work }: { work: Work }): ReactElement {
  const { name, about } = shakeOf(work);
  const names = work.shakes.map((shake, i) => ({ value: String(i), label: shake.name }));
  return (
    <div className="title">
      {work.shakes.length > 1 ? (
        <NativeSelect
          aria-label="Shake in the file"
          data={names}
          value={String(work.index)}
          onChange={({ target }) => adjust({ index: Number(target.value), marks: [], layer: 0 })}
        />
      ) : (
        <h1>{name}</h1>
      )}
      {isUnsaved(work) && <span className="unsaved">unsaved</span>}
      <p title={about ?? ""}>{about}</p>
    </div>
  );
}

export function Header(): ReactElement {
  const { work, past, future, scene } = useStudio();
  const [dialog, setDialog] = useState<"library" | "comments" | null>(null);
  const resetPicker = useRef<() => void>(null);
  const close = (): void => setDialog(null);
  const askAndSave = (): void => (work.hasComments ? setDialog("comments") : save());
  const pick = (files: File[]): void => {
    void openFiles(files);
    resetPicker.current?.();
  };
  const saveAnyway = (): void => {
    close();
    save();
  };
  useHotkeys(
    scene || dialog
      ? []
      : [
          ["mod+Z", undo],
          ["mod+shift+Z", redo],
          ["mod+Y", redo],
          ["mod+S", askAndSave],
        ],
    [],
  );

  return (
    <header className="header">
      <span className="brand">
        <Activity size={18} /> Shudder
      </span>
      {scene ? (
        <div className="title">
          <h1>{scene.name}</h1>
          <p>{scene.scene.warnings.join(" ")}</p>
        </div>
      ) : (
        <Title work={work} />
      )}
      {!scene && (
        <Group gap={0} wrap="nowrap">
          <IconButton label="Undo" icon={Undo2} disabled={!past.length} onClick={undo} />
          <IconButton label="Redo" icon={Redo2} disabled={!future.length} onClick={redo} />
        </Group>
      )}
      <Button icon={Library} onClick={() => setDialog("library")}>
        Library
      </Button>
      <Button icon={FilePlus} onClick={() => startWork(newWork([{ name: "untitled" }]))}>
        New
      </Button>
      <FileButton multiple resetRef={resetPicker} onChange={pick}>
        {(props) => (
          <Button
            {...props}
            icon={FolderOpen}
            title="A shake file, a scene with its includes, or a recording"
          >
            Open
          </Button>
        )}
      </FileButton>
      {scene ? (
        <Button variant="filled" onClick={() => showScene(null)}>
          Back to the shake
        </Button>
      ) : (
        <>
          <Popover trapFocus returnFocus position="bottom-end" shadow="md">
            <Popover.Target>
              <Button icon={Link}>Link</Button>
            </Popover.Target>
            <Popover.Dropdown>
              <LinkBox work={work} />
            </Popover.Dropdown>
          </Popover>
          <Button variant="filled" icon={Download} onClick={askAndSave}>
            Save
          </Button>
        </>
      )}

      {dialog === "library" && <LibraryDialog onClose={close} />}
      <Modal
        opened={dialog === "comments"}
        onClose={close}
        title="Saving drops the file's comments"
        withCloseButton={false}
      >
        <Text size="sm">
          {fileNameOf(work)} has comments, and the saved copy will not. What you want to keep can go
          in the shake's “about”.
        </Text>
        <Group justify="end" gap="xs" mt="md">
          <Button data-autofocus onClick={close}>
            Cancel
          </Button>
          <Button variant="filled" onClick={saveAnyway}>
            Save without comments
          </Button>
        </Group>
      </Modal>
    </header>
  );
}
