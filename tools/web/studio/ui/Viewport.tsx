// What the camera sees at the play head.
import { type ReactElement, useCallback } from "react";
import { Vector3 } from "three";
import { frameAt } from "../model/clock.js";
import { characterAt } from "../model/performance.js";
import type { Preview } from "../model/preview.js";
import type { Plan, Viewpoint } from "../model/stage.js";
import { setStage, useStudio } from "../model/store.js";
import { type Take, VIEW_WIDTH } from "../model/take.js";
import type { Look, Screen } from "../view/screen.js";
import { FLAT_FLOOR } from "../view/sets.js";
import { useScreen } from "../view/useScreen.js";
import { SegmentedControl } from "./steady.js";

const VIEWPOINTS = [
  { value: "first", label: "First person" },
  { value: "third", label: "Third person" },
  { value: "2d", label: "2D" },
];

function lookAt(take: Take, frame: number, plan: Plan): Look {
  const view = take.views.subarray(frame * VIEW_WIDTH);
  const space = plan.viewpoint === "2d" ? "2d" : "gltf";
  return {
    space,
    position: view.subarray(0, 3),
    rotation: view.subarray(3, 7),
    fov: view[7],
    zoom: view[8],
  };
}

/** The figure is the character, but in first person someone ahead of it. */
function figureAt(plan: Plan, time: number): Vector3 {
  const { along, height } = characterAt(plan, time);
  if (plan.viewpoint === "2d") return new Vector3(along, FLAT_FLOOR + height, -1);
  return plan.viewpoint === "third"
    ? new Vector3(0, height, -along)
    : new Vector3(0.8, 0, -along - plan.distance);
}

export function Viewport({ preview }: { preview: Preview }): ReactElement {
  const viewpoint = useStudio((state) => state.stage.viewpoint);
  const paint = useCallback(
    (screen: Screen, time: number): void => {
      const { take, ghost, plan } = preview;
      const frame = frameAt(preview, time);
      const extras = {
        figure: figureAt(plan, take.times[frame]),
        ghost: ghost ? lookAt(ghost, frame, plan) : undefined,
      };
      if (canvas.current) screen.draw(canvas.current, lookAt(take, frame, plan), extras);
    },
    [preview],
  );
  const canvas = useScreen(paint);
  return (
    <section className="viewport" aria-label="View">
      <canvas ref={canvas} role="img" aria-label="What the shaken camera sees" />
      <svg className="reticle" viewBox="-10 -10 20 20" aria-hidden>
        <path d="M-9 0h6M3 0h6M0 -9v6M0 3v6" />
      </svg>
      <SegmentedControl
        className="viewpoints"
        aria-label="Viewpoint"
        data={VIEWPOINTS}
        value={viewpoint}
        onChange={(value) => setStage({ viewpoint: value as Viewpoint })}
      />
      {preview.ghost && <div className="own-frame" />}
      {preview.ghost && <span className="ghost-note">The pink frame is the saved version's</span>}
      <div className="silence" role="status">
        {preview.silence && (
          <p>
            <b>Nothing shows.</b> {preview.silence}
          </p>
        )}
      </div>
    </section>
  );
}
