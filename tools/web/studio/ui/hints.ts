// What the schema does not say about showing a key. A key that is not named here still gets a control.
import type { ChannelName, Fields } from "../model/edits.js";
import type { Key } from "../model/schema.js";
import { CHANNEL_LOOKS, signalReach, signalUnit } from "./look.js";

/** Where a key stands: the object that holds it, and any layer and channel around that. */
export interface Surroundings {
  owner: Fields;
  kind?: string;
  channel?: ChannelName;
  /** Whether that layer runs all the time, and so has no firings. */
  continuous?: boolean;
}

const SHORT_UNITS: Record<string, string> = { degrees: "°", "a second": "/s" };
const SPEED_UNITS: Record<string, string> = { noise: "Hz", wave: "Hz", settle: "Hz", jitter: "/s" };
const REACHES: Record<string, number> = { s: 3, cm: 30, "°": 10, Hz: 40, "/s": 60, turns: 1 };

function signalFor(key: Key, { owner }: Surroundings): string | undefined {
  return /^(starts|full)_at$/.test(key.name)
    ? String(owner.signal ?? owner.follows ?? "")
    : undefined;
}

export function unitOf(key: Key, around: Surroundings): string {
  if (around.channel && key.name === "amount") return CHANNEL_LOOKS[around.channel].unit;
  if (around.channel && key.name === "speed") return SPEED_UNITS[around.kind ?? ""] ?? "×";
  return SHORT_UNITS[key.unit] ?? (key.unit || signalUnit(signalFor(key, around) ?? ""));
}

/** How far from 0 a slider should go, or undefined if the key's whole range suits one. */
export function reachOf(key: Key, max: number, around: Surroundings): number | undefined {
  const signal = signalFor(key, around);
  if (signal !== undefined) return signalReach(signal);
  if (key.name === "every_cm") return 2000;
  return max <= 1 || (max <= 180 && key.unit !== "s")
    ? undefined
    : (REACHES[unitOf(key, around)] ?? 4);
}

/** The number that stands while a key is left out, as far as its help says. */
export function defaultOf(key: Key, { kind, channel }: Surroundings): number | undefined {
  if (typeof key.fallback === "number") return key.fallback;
  if (key.name === "amount") return kind === "curve" ? 1 : 0;
  if (key.name === "phase") return 0;
  if (channel && key.name === "speed") return kind === "settle" ? 14 : kind === "jitter" ? 60 : 1;
  const stated =
    new RegExp(`([\\d.]+) for ${kind}\\b`).exec(key.help) ?? /: (\d[\d.]*)/.exec(key.help);
  return stated && kind !== "jitter" ? Number(stated[1]) : undefined;
}

/** A key that could have no effect is hidden, unless it is set. */
export function applies(key: Key, { owner, kind, continuous }: Surroundings): boolean {
  if (key.name in owner) return true;
  if (key.name === "directional") return "event" in owner;
  const endsByItself = kind === "curve" && !owner.loop;
  if (/^(duration|fade_in|fade_out)$/.test(key.name) && !owner.walk)
    return !continuous && !endsByItself;
  const when = key.name === "every_cm" ? "repeat" : /with when: (\w+)/.exec(key.help)?.[1];
  return !when || owner.when === when;
}

export const KIND_NOTES: Record<string, string | undefined> = {
  noise: "Smooth wander",
  kick: "One push and a spring back",
  settle: "A knock that rings down",
  wave: "A steady rhythm",
  curve: "Keyframes",
  stride: "Locked to the footfalls",
  response: "A signal followed through a spring",
  jitter: "A new random offset at each pick",
};
