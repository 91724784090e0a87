// How axes and numbers are shown.
import { POSE_AXES } from "../../package/index.js";
import type { ChannelName } from "../model/edits.js";

/** A colour for each of POSE_AXES: cool for moving, and warm for turning. */
export const AXIS_COLOURS = [
  "#4dabf7",
  "#38d9a9",
  "#c0eb75",
  "#ff6b6b",
  "#ffd43b",
  "#f7a8d8",
  "#b197fc",
];

export const CHANNEL_LOOKS: Record<ChannelName, { axes: number[]; unit: string }> = {
  move: { axes: [0, 1, 2], unit: "cm" },
  tilt: { axes: [3, 4, 5], unit: "°" },
  lens: { axes: [6], unit: "°" },
};

export const axisName = (axis: number): string => POSE_AXES[axis];

/** To three significant digits. */
export const rounded = (value: number): number => Number(value.toPrecision(3));

/** Under this, a peak is only what rounding left behind as a shake was turned. */
export const FAINTEST = 1e-5;

export const withUnit = (value: number, unit: string): string =>
  `${Math.abs(value) < FAINTEST ? 0 : Number(value.toPrecision(2))}${unit === "°" ? "" : " "}${unit}`;

export function signalUnit(signal: string): string {
  if (/step_rate/.test(signal)) return "/s";
  if (/acceleration/.test(signal)) return "cm/s²";
  if (/speed$/.test(signal)) return "cm/s";
  if (/_rate$/.test(signal)) return "°/s";
  if (/^camera\.(fov|pitch)$/.test(signal)) return "°";
  if (/distance$/.test(signal)) return "cm";
  return /^age$|_time$/.test(signal) ? "s" : "";
}

/** A likely largest value of a signal, for the end of a slider. */
export function signalReach(signal: string): number {
  const reaches: Record<string, number> = {
    "/s": 5,
    "cm/s²": 5000,
    "cm/s": 2000,
    "°/s": 360,
    "°": 120,
    cm: 5000,
    s: 10,
  };
  return reaches[signalUnit(signal)] ?? 1;
}
