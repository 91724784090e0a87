// The module that a game loads.
import gameModule from "game.wasm";
import type { WorldDef } from "../generated/api.js";
import { instantiate } from "./heap.js";
import { Library } from "./library.js";
import type { World } from "./world.js";

export type * from "../generated/api.js";
export type { Shake, Layer, Channel, Lens, Driver, Variation } from "../generated/shake.js";
export type { Camera, GroupReading, PlayReading } from "./camera.js";
export type { Cameras, Fired } from "./cameras.js";
export type { Crowd } from "./crowd.js";
export type {
  CharacterInput,
  Column,
  Flags,
  GroundInput,
  MoveLimitInput,
  ShotInput,
} from "./inputs.js";
export type { ShakeSource } from "./json.js";
export type { Sampled, Shots, View, Views } from "./outputs.js";
export type { Playback } from "./playback.js";
export type { Recorder } from "./recorder.js";
export type { Volume } from "./volume.js";
export type { StepListener, World } from "./world.js";
export type { Library };
export { AUTO } from "../generated/api.js";
export { ShudderError } from "./heap.js";
export { POSE_AXES } from "./outputs.js";
export { GamepadRumble } from "./gamepad.js";

/** A game's module has no files and no clock, so every system call finds a bad descriptor. */
const BAD_DESCRIPTOR = 8;
const noSystem = new Proxy({}, { get: () => () => BAD_DESCRIPTOR });

let loading: Promise<Library> | undefined;

/** Starts the WebAssembly module, once however often it is called. */
export function load(): Promise<Library> {
  loading ??= instantiate(gameModule, noSystem).then((heap) => new Library(heap));
  return loading;
}

export async function createWorld(options?: WorldDef): Promise<World> {
  return (await load()).createWorld(options);
}
