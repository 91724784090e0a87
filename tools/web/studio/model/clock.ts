// The play head, which loops over the take or the scene.
import { create } from "zustand";
import { type Preview, usePreview } from "./preview.js";
import type { Cue } from "./stage.js";
import { setStage, useStudio } from "./store.js";

const prefersStill = matchMedia("(prefers-reduced-motion: reduce)");

export const useClock = create(() => ({ time: 0, playing: !prefersStill.matches }));

/** After the tab has been hidden, the head carries on from where it was. */
const LONGEST_STEP = 0.25;

export function togglePlaying(): void {
  useClock.setState(({ playing }) => ({ playing: !playing }));
}

export function scrub(time: number): void {
  useClock.setState({ time, playing: false });
}

/** The frame of the take that shows at this time. */
export function frameAt({ take, plan }: Preview, time: number): number {
  return Math.min(take.times.length - 1, Math.floor((time * plan.fps) / plan.speed + 1e-6));
}

/** Adds a cue at the play head. It then happens on every loop, so that it can be tuned against. */
export function addCue(cue: Omit<Cue, "at">): void {
  const planned = useStudio.getState().stage.cues ?? usePreview.getState().preview?.plan.cues ?? [];
  const at = Math.ceil(useClock.getState().time * 100) / 100;
  setStage({ cues: [...planned, { ...cue, at }].sort((a, b) => a.at - b.at) });
}

export function startClock(): void {
  let last = performance.now();
  const tick = (now: number): void => {
    const { time, playing } = useClock.getState();
    const { scene, stage } = useStudio.getState();
    const duration = scene?.scene.duration ?? usePreview.getState().preview?.plan.duration ?? 0;
    const next = time + Math.min(Math.max(now - last, 0) / 1000, LONGEST_STEP) * stage.speed;
    if (playing) useClock.setState({ time: next <= duration ? next : 0 });
    else if (time > duration) useClock.setState({ time: duration });
    last = now;
    requestAnimationFrame(tick);
  };
  requestAnimationFrame(tick);
  prefersStill.addEventListener(
    "change",
    ({ matches }) => matches && useClock.setState({ playing: false }),
  );
  useStudio.subscribe(({ work, scene }, before) => {
    if (work.id !== before.work.id || scene !== before.scene) useClock.setState({ time: 0 });
  });
}
