// A scene or a recording, with a viewport for each camera.
import { Pagination } from "@mantine/core";
import { type ReactElement, useCallback, useRef, useState } from "react";
import { Vector3 } from "three";
import type { Scene } from "../../package/scene.js";
import { useClock } from "../model/clock.js";
import { messageOf } from "../model/engine.js";
import { notify, useStudio } from "../model/store.js";
import type { Screen } from "../view/screen.js";
import { toPosition } from "../view/spaces.js";
import { useScreen } from "../view/useScreen.js";
import { Transport } from "./Transport.js";

const PER_PAGE = 12;
// Metres.
const EYE_HEIGHT = 1.7;
const LOWEST_CAMERA = 0.3;

/** Draws the cameras from `first` on into these cells, and says in each what is playing on it. */
function paintCells(
  screen: Screen,
  scene: Scene,
  cells: Element[],
  first: number,
  time: number,
): void {
  const { fps, speed } = useStudio.getState().stage;
  const { space } = scene.info();
  const frame = Math.min(
    Math.floor((time * fps) / speed + 1e-6),
    scene.countFrames({ fps, speed }) - 1,
  );
  const shots = scene.frame("shot", frame, { fps, speed });
  const views = scene.frame("view", frame, { fps, speed });
  cells.forEach((cell, offset) => {
    const i = first + offset;
    const camera = scene.camera(scene.cameraNames[i]);
    const playing = new Set(camera?.plays().map((play) => play.shake));
    (cell.querySelector("small") as Element).textContent = camera
      ? [...playing].join(", ")
      : "not in the world now";
    if (!camera) return;
    // A scene has no scenery of its own, so a camera that was given no height gets the ground under it.
    const height = toPosition(space, shots.position.subarray(3 * i), new Vector3()).y;
    const floor = space === "2d" ? height : height < LOWEST_CAMERA ? height - EYE_HEIGHT : 0;
    const position = views.position.subarray(3 * i, 3 * i + 3);
    const rotation = views.rotation.subarray(4 * i, 4 * i + 4);
    screen.draw(
      cell,
      { space, position, rotation, fov: views.fov[i], zoom: views.zoom[i] },
      { floor },
    );
  });
}

export function Wall({ scene }: { scene: Scene }): ReactElement {
  const [page, setPage] = useState(1);
  const stage = useStudio((state) => state.stage);
  const grid = useRef<HTMLUListElement>(null);
  const first = (page - 1) * PER_PAGE;
  const names = scene.cameraNames.slice(first, first + PER_PAGE);
  const pages = Math.ceil(scene.cameraNames.length / PER_PAGE);

  const paint = useCallback(
    (screen: Screen, time: number): void => {
      if (useStudio.getState().scene?.scene !== scene) return;
      try {
        paintCells(screen, scene, [...(grid.current?.children ?? [])], first, time);
      } catch (error) {
        notify(messageOf(error), true);
        if (useClock.getState().playing) useClock.setState({ playing: false });
      }
    },
    [scene, first, stage],
  );
  const canvas = useScreen(paint);

  return (
    <main className="wall">
      <div className="screens">
        <canvas ref={canvas} aria-hidden />
        <ul
          ref={grid}
          aria-label="Cameras"
          style={{ gridTemplateColumns: `repeat(${Math.ceil(Math.sqrt(names.length))}, 1fr)` }}
        >
          {names.map((name, i) => (
            <li key={first + i}>
              <b>{name}</b>
              <small />
            </li>
          ))}
        </ul>
      </div>
      {pages > 1 && (
        <Pagination
          size="sm"
          m={6}
          total={pages}
          value={page}
          onChange={setPage}
          withControls={false}
        />
      )}
      <Transport duration={scene.duration} />
    </main>
  );
}
