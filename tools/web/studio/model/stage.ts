// What the game around a shake is doing while it is previewed. Whatever the designer has not chosen is
// worked out from the shake, so that any shake shows as soon as it is opened.
import type { Layer, Shake } from "../../package/index.js";

export type Viewpoint = "first" | "third" | "2d";
export type Gait = "stand" | "walk" | "sprint" | "ride";

export type Direction = "none" | "forward" | "back" | "left" | "right" | "up" | "down";

export interface Cue {
  at: number;
  does: "play" | "stop" | "jump" | "event" | "trauma";
  event?: string;
  strength?: number;
}

export interface SignalSetting {
  /** Live signals come from the character and the camera. A sweep goes from 0 to the value and back. */
  mode: "live" | "hold" | "sweep";
  value: number;
}

export interface Stage {
  viewpoint: Viewpoint;
  fov: number;
  /** Metres to the figure. */
  distance: number;
  fps: number;
  speed: number;
  strength: number;
  direction: Direction;
  burst: number;
  burstRate: number;
  eventStrength: number;
  eventDirection: Direction;
  /** Built-in shakes that run beside this one. */
  beside: string[];
  comfort: {
    shake: number;
    handheld: number;
    move: number;
    tilt: number;
    lens: number;
    levelHorizon: boolean;
  };
  signals: Record<string, SignalSetting>;
  gait?: Gait;
  cues?: Cue[];
  duration?: number;
}

/** A stage with nothing left to work out. */
export interface Plan extends Stage {
  gait: Gait;
  cues: Cue[];
  duration: number;
  signals: Record<string, SignalSetting & { min: number; max: number }>;
  /** Those that the shake listens to. */
  events: string[];
}

export const LONGEST_TAKE = 60;
/** Slow motion at a high rate shortens the take, so that a change never takes long to show. */
const MOST_FRAMES = 14400;
const ENDLESS_TAKE = 6;
const FIRST_CUE = 0.1;
const EVENT_GAP = 1.5;

/** The stage for a newly opened shake, which keeps how the designer likes to look. */
export function newStage(shake?: Shake, before?: Stage): Stage {
  const flat = shake?.name.startsWith("screen_");
  return {
    viewpoint: flat ? "2d" : before?.viewpoint === "third" ? "third" : "first",
    fov: before?.fov ?? 60,
    distance: before?.distance ?? 5,
    fps: before?.fps ?? 60,
    speed: 1,
    strength: 1,
    // A 2D view cannot show a push forward.
    direction: flat ? "right" : "none",
    burst: 1,
    burstRate: 8,
    eventStrength: 1,
    eventDirection: "none",
    beside: [],
    comfort: { shake: 1, handheld: 1, move: 1, tilt: 1, lens: 1, levelHorizon: false },
    signals: {},
  };
}

/** Signal names ignore letter case, but for the NAME of "value.NAME". */
export function signalName(name: string): string {
  return /^value\./i.test(name) ? `value.${name.slice(6)}` : name.toLowerCase();
}

interface Listener {
  signal: string;
  /** The values at which it is weakest and strongest. */
  weak: number;
  strong: number;
  follows: boolean;
}

function listenersOf(layer: Layer): Listener[] {
  const listeners = (layer.drivers ?? []).map((driver) => {
    const ends = [driver.starts_at ?? 0, driver.full_at ?? 1];
    const [weak, strong] =
      (driver.strength_at_full ?? 1) >= (driver.strength_at_start ?? 0) ? ends : ends.reverse();
    return { signal: signalName(driver.signal), weak, strong, follows: false };
  });
  if (!layer.follows) return listeners;
  return [
    ...listeners,
    { signal: signalName(layer.follows), weak: 0, strong: layer.full_at ?? 1, follows: true },
  ];
}

/** The signals that the stage's own character and camera give in a useful way. */
const ACTED =
  /^(age|event_strength|trauma|camera\.(fov|subject_distance)|character\.(speed|ground_speed|step_rate|foot|still_time|air_time|grounded|sprinting))$/;

const turnsUp = ({ weak, strong }: Listener): boolean => Math.abs(strong) > Math.abs(weak);

function planSignal(
  listeners: Listener[],
  endless: boolean,
  chosen?: SignalSetting,
): Plan["signals"][string] {
  const ends = listeners.flatMap(({ weak, strong, follows }) => [follows ? -strong : weak, strong]);
  const rising = listeners.filter(turnsUp).sort((a, b) => Math.abs(b.strong) - Math.abs(a.strong));
  const sweeps = listeners.some((each) => each.follows) || (endless && rising.length > 0);
  return {
    mode: ACTED.test(listeners[0].signal) ? "live" : sweeps ? "sweep" : "hold",
    value: (rising[0] ?? listeners[0]).strong,
    min: Math.min(0, ...ends),
    max: Math.max(1, ...ends),
    ...chosen,
  };
}

function planGait(layers: Layer[], listeners: Listener[]): Gait {
  const needs = (signal: RegExp): boolean =>
    listeners.some((each) => signal.test(each.signal) && turnsUp(each));
  if (layers.some((layer) => layer.every_cm)) return "ride";
  if (needs(/sprinting/)) return "sprint";
  const walks = layers.some((layer) => layer.kind === "stride" || layer.event === "footstep");
  return walks || needs(/^character\.(speed|ground_speed|step_rate|foot)$/) ? "walk" : "stand";
}

/** Events take turns. Footsteps come from the gait, and a jump brings its own landing. */
function planCues(events: string[], listeners: Listener[], endless: boolean): Cue[] {
  const cues: Omit<Cue, "at">[] = events
    .filter((event) => !["footstep", "jump", "land"].includes(event))
    .map((event) => ({ does: "event", event, strength: 1 }));
  const hears = (signal: string): boolean => listeners.some((each) => each.signal === signal);
  if (events.includes("jump") || events.includes("land") || hears("character.air_time"))
    cues.push({ does: "jump" });
  if (hears("trauma")) cues.push({ does: "trauma", strength: 1 });
  const timed = cues.map((cue, i) => ({ ...cue, at: endless ? 1 + i * EVENT_GAP : FIRST_CUE }));
  return [{ at: endless ? 0 : FIRST_CUE, does: "play" }, ...timed];
}

/** `length` is how long one play of the shake lasts, or Infinity. */
export function planStage(stage: Stage, shake: Shake, length: number): Plan {
  const layers = shake.layers ?? [];
  const listeners = layers.flatMap(listenersOf);
  const endless = length === Infinity;
  const events = [...new Set(layers.flatMap((layer) => (layer.event ? [layer.event] : [])))];
  const signals = Object.fromEntries(
    [...new Set(listeners.map((each) => each.signal))].map((name) => [
      name,
      planSignal(
        listeners.filter((each) => each.signal === name),
        endless,
        stage.signals[name],
      ),
    ]),
  );
  const cues = stage.cues ?? planCues(events, listeners, endless);
  const burst = (stage.burst - 1) / stage.burstRate;
  const ends = cues.map(
    ({ at, does }) => at + (does === "play" && !endless ? burst + length : EVENT_GAP),
  );
  const needed = Math.max(
    endless ? ENDLESS_TAKE : 1,
    ...ends.map((end) => Math.ceil(2 * end + 0.2) / 2),
  );
  const longest = Math.min(LONGEST_TAKE, (MOST_FRAMES * stage.speed) / stage.fps);
  const duration = Math.min(stage.duration ?? needed, longest);
  return {
    ...stage,
    gait: stage.gait ?? planGait(layers, listeners),
    cues,
    duration,
    signals,
    events,
  };
}
