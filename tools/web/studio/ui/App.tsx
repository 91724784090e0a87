import { Notification } from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import { type ReactElement, useEffect } from "react";
import { togglePlaying } from "../model/clock.js";
import { openFiles } from "../model/files.js";
import { usePreview } from "../model/preview.js";
import { endGesture, useStudio } from "../model/store.js";
import { Header } from "./Header.js";
import { Inspector } from "./Inspector.js";
import { Sidebar } from "./Sidebar.js";
import { Timeline } from "./Timeline.js";
import { Transport } from "./Transport.js";
import { Viewport } from "./Viewport.js";
import { Wall } from "./Wall.js";

/** Milliseconds for which good news shows. An error stays until it is dismissed. */
const NOTICE_LASTS = 4000;

function Notice(): ReactElement | null {
  const notice = useStudio((state) => state.notice);
  const dismiss = (): void => useStudio.setState({ notice: null });
  useEffect(() => {
    const timer = notice && !notice.isError ? setTimeout(dismiss, NOTICE_LASTS) : undefined;
    return () => clearTimeout(timer);
  }, [notice]);
  return (
    notice && (
      <Notification
        className="notice"
        withBorder
        role={notice.isError ? "alert" : "status"}
        color={notice.isError ? "red" : "green"}
        closeButtonProps={{ "aria-label": "Dismiss" }}
        onClose={dismiss}
      >
        {notice.text}
      </Notification>
    )
  );
}

function Editor(): ReactElement {
  const preview = usePreview((state) => state.preview);
  return (
    <div className="editor">
      <Inspector />
      <main>
        {preview && <Viewport preview={preview} />}
        {preview && <Transport duration={preview.plan.duration} />}
        <Timeline preview={preview} />
      </main>
      {preview && <Sidebar preview={preview} />}
    </div>
  );
}

export function App(): ReactElement {
  const scene = useStudio((state) => state.scene);
  useWindowEvent("pointerdown", endGesture, { capture: true });
  useWindowEvent("focusin", endGesture);
  useWindowEvent("keydown", (event) => {
    const isOnControl = (event.target as Element).closest(
      "input:not([inputmode]), textarea, select, button",
    );
    if (event.key !== " " || isOnControl) return;
    event.preventDefault();
    togglePlaying();
  });
  useWindowEvent("dragover", (event) => event.preventDefault());
  useWindowEvent("drop", (event) => {
    event.preventDefault();
    void openFiles([...(event.dataTransfer?.files ?? [])]);
  });
  return (
    <>
      <Header />
      {scene ? (
        <Wall key={scene.name + scene.scene.cameraNames.length} scene={scene.scene} />
      ) : (
        <Editor />
      )}
      <Notice />
    </>
  );
}
