// What follows from the work and the stage. It is made again after each change to either.
import { create } from "zustand";
import type { Shake, When } from "../../package/index.js";
import { openScene } from "../../package/scene.js";
import { engine, messageOf } from "./engine.js";
import { Performance } from "./performance.js";
import { type Plan, planStage } from "./stage.js";
import { heardShake, isHeard, layersOf, shakeOf, useStudio, type Work } from "./store.js";
import {
  type FullTake,
  fullTake,
  peakOf,
  plainTake,
  type Spectrum,
  spectrumOf,
  type Take,
} from "./take.js";

export interface Preview {
  /** The shake as it is heard, with muted layers off. */
  shake: Shake;
  plan: Plan;
  take: FullTake;
  /** The last saved version on the same stage, if that differs. */
  ghost: Take | null;
  spectrum: Spectrum;
  /** What starts each layer, with "auto" worked out. */
  whens: When[];
  /** Why nothing shows in the whole take; else empty. */
  silence: string;
}

interface State {
  /** The last that was valid, which stays up while an edit is not. */
  preview: Preview | null;
  /** The library's message about the shake as it is now; else empty. */
  error: string;
  /** Those of `shudder check`, or null while they are being worked out. */
  warnings: string[] | null;
}

export const usePreview = create<State>(() => ({ preview: null, error: "", warnings: null }));

const CHECK_DELAY = 250;

/** How long one play lasts, and what starts each layer. This throws if the shake is not valid. */
function timingOf(shake: Shake): { length: number; whens: When[] } {
  const world = engine.createWorld();
  try {
    world.onWarning = () => {};
    world.addShakes(shake, shake.name || "shake");
    const { plays, duration, layers } = world.shakeInfo(shake.name);
    return {
      length: plays === "once" ? duration : Infinity,
      whens: layers.map((layer) => layer.when),
    };
  } finally {
    world.dispose();
  }
}

function whySilent(work: Work, shake: Shake, plan: Plan): string {
  if (!layersOf(work).length) return "It has no layers yet. Add one below.";
  if (!layersOf(work).some((_, i) => isHeard(work, i))) return "Every layer is muted.";
  const performance = new Performance(shake, plan);
  const reasons = new Map<string, number>();
  while (performance.frame < performance.frameCount - 1) {
    performance.step();
    if (performance.frame % 4 !== 1 || !performance.camera.shaking) continue;
    const { reason, text } = performance.camera.explain(shake.name);
    const sentence = reason === "showing" ? "Its amounts or speeds are all 0." : text;
    reasons.set(sentence, (reasons.get(sentence) ?? 0) + 1);
  }
  performance.world.dispose();
  const [commonest] = [...reasons].sort((a, b) => b[1] - a[1]);
  return commonest
    ? withSignalNames(commonest[0], plan)
    : "It never runs: it has no length, or no cue plays it.";
}

/** The library's sentences name the values that stand in for signals. This names the signals again. */
export function withSignalNames(text: string, plan: Plan): string {
  return text.replace(
    /value\.slider (\d+)/g,
    (whole, index: string) => Object.keys(plan.signals)[Number(index)] ?? whole,
  );
}

function makePreview(): Preview {
  const { work, stage } = useStudio.getState();
  const { length, whens } = timingOf(shakeOf(work));
  const plan = planStage(stage, shakeOf(work), length);
  const shake = heardShake(work);
  const take = fullTake(shake, plan);
  const saved = work.saved[work.index];
  const differs = saved.layers?.length && JSON.stringify(saved) !== JSON.stringify(shakeOf(work));
  const moves = take.layers.some((axes) => peakOf(axes) > 0) && peakOf(take.sum) > 0;
  return {
    shake,
    plan,
    take,
    whens,
    ghost: differs ? plainTake(saved, plan) : null,
    spectrum: spectrumOf(shake, plan),
    silence: moves ? "" : whySilent(work, shake, plan),
  };
}

async function check(): Promise<void> {
  const { work, stage } = useStudio.getState();
  const input = "shake.json";
  let warnings: string[];
  try {
    const scene = await openScene(input, { files: { [input]: shakeOf(work) } });
    warnings = scene.check(stage.fps);
    scene.dispose();
  } catch (error) {
    warnings = [messageOf(error)];
  }
  const without = (text: string, prefix: string): string =>
    text.startsWith(prefix) ? text.slice(prefix.length) : text;
  usePreview.setState({
    warnings: warnings.map((text) =>
      without(without(text, `${input}: `), `${shakeOf(work).name}: `),
    ),
  });
}

function refresh(): void {
  try {
    usePreview.setState({ preview: makePreview(), error: "" });
  } catch (error) {
    usePreview.setState({ error: messageOf(error) });
  }
}

export function startPreview(): void {
  let pending = 0;
  let checking = 0;
  refresh();
  void check();
  useStudio.subscribe(({ work, stage }, before) => {
    const edited = shakeOf(work) !== shakeOf(before.work);
    if (edited || stage.fps !== before.stage.fps) {
      usePreview.setState({ warnings: null });
      clearTimeout(checking);
      checking = setTimeout(check, CHECK_DELAY);
    }
    if (
      edited ||
      stage !== before.stage ||
      work.marks !== before.work.marks ||
      work.saved !== before.work.saved
    ) {
      cancelAnimationFrame(pending);
      pending = requestAnimationFrame(refresh);
    }
  });
}
