// Plays a shake on a stage, a frame at a time, as a game would.
import type { Camera, Crowd, Shake, World } from "../../package/index.js";
import { engine } from "./engine.js";
import { type Cue, type Direction, type Gait, type Plan, signalName } from "./stage.js";

// Metres and seconds.
const SPEEDS: Record<Gait, number> = { stand: 0, walk: 1.6, sprint: 6, ride: 20 };
const JUMP_SPEED = 5.5;
const GRAVITY = 14;
const EYE_HEIGHT = 1.7;
const CHEST_HEIGHT = 1.3;
const PIXELS_A_METRE = 100;

/** In the "gltf" space. */
export const DIRECTIONS: Record<Direction, number[]> = {
  none: [0, 0, 0],
  forward: [0, 0, -1],
  back: [0, 0, 1],
  left: [-1, 0, 0],
  right: [1, 0, 0],
  up: [0, 1, 0],
  down: [0, -1, 0],
};

/** Where the character's feet are at a time: how far along, how high, and how fast they rise. */
export function characterAt(
  plan: Plan,
  time: number,
): { along: number; height: number; rise: number; airborne: boolean } {
  const flight = (2 * JUMP_SPEED) / GRAVITY;
  let takeOff = -Infinity;
  for (const cue of plan.cues)
    if (cue.does === "jump" && cue.at <= time && cue.at >= takeOff + flight) takeOff = cue.at;
  const airborne = time - takeOff < flight;
  const aloft = airborne ? time - takeOff : 0;
  return {
    along: SPEEDS[plan.gait] * time,
    height: aloft * (JUMP_SPEED - (GRAVITY * aloft) / 2),
    rise: airborne ? JUMP_SPEED - GRAVITY * aloft : 0,
    airborne,
  };
}

/** The value of a held or swept signal. A sweep rests at each end. */
export function signalAt(plan: Plan, name: string, time: number): number {
  const { mode, value } = plan.signals[name];
  const part = time / plan.duration;
  return mode === "sweep"
    ? value * Math.max(0, Math.min(1, (part - 0.05) / 0.3, (0.9 - part) / 0.25))
    : value;
}

/** Few signals can be set, so the preview's copy of a shake hears a value in place of each that is not live. */
function rewired(shake: Shake, plan: Plan): Shake {
  const source = (signal: string): string => {
    const index = Object.keys(plan.signals).indexOf(signalName(signal));
    return index < 0 || plan.signals[signalName(signal)].mode === "live"
      ? signal
      : `value.${sliderName(index)}`;
  };
  const layers = shake.layers?.map((layer) => ({
    ...layer,
    follows: layer.follows ? source(layer.follows) : undefined,
    drivers: layer.drivers?.map((driver) => ({ ...driver, signal: source(driver.signal) })),
  }));
  return { ...shake, layers };
}

const sliderName = (index: number): string => `slider ${index}`;

/** Each press of Play is a burst. */
function withBursts({ cues, burst, burstRate }: Plan): Cue[] {
  const shots = (cue: Cue): Cue[] =>
    Array.from({ length: burst }, (_, i) => ({ ...cue, at: cue.at + i / burstRate }));
  return cues
    .flatMap((cue) => (cue.does === "play" ? shots(cue) : cue))
    .sort((a, b) => a.at - b.at);
}

export class Performance {
  readonly world: World;
  /** Cameras that differ only in their seeds, and the first of them. */
  readonly crowd: Crowd;
  readonly camera: Camera;
  /** The seconds of world time in a frame, and the frames of the whole take. */
  readonly interval: number;
  readonly frameCount: number;
  /** The frame that the world shows. */
  frame = -1;

  private readonly waiting: Cue[];
  private readonly rotation: Float32Array;

  constructor(
    private readonly shake: Shake,
    private readonly plan: Plan,
    { cameras = 1, holdPeaks = true, rumble = false } = {},
  ) {
    this.world = engine.createWorld({ space: plan.viewpoint === "2d" ? "2d" : "gltf", holdPeaks });
    this.world.onWarning = () => {}; // The list of checks has them.
    this.world.addShakes(rewired(shake, plan));
    this.world.setTimeScale(plan.speed);
    this.crowd = this.world.addCameras(cameras);
    this.camera = this.crowd.at(0);
    this.crowd.setComfort({ ...plan.comfort, atOnce: true });
    if (rumble) this.crowd.setRumbleStrength(1);
    this.crowd.setBody(plan.beside.filter((name) => name !== shake.name));
    this.interval = plan.speed / plan.fps;
    this.frameCount = Math.round(plan.duration / this.interval) + 1;
    this.waiting = withBursts(plan);
    const lookDown = plan.viewpoint === "third" ? (Math.atan(0.15) * 180) / Math.PI : 0;
    this.rotation = engine.rotationFromAngles("gltf", -lookDown, 0, 0);
  }

  step(): void {
    const { plan, crowd, waiting } = this;
    const start = Math.max(this.frame, 0) * this.interval;
    const end = ++this.frame * this.interval;
    Object.entries(plan.signals).forEach(([name, { mode }], index) => {
      if (mode !== "live") crowd.setValue(sliderName(index), signalAt(plan, name, end));
    });
    this.place(end);
    while (waiting.length && waiting[0].at < end - 1e-9) this.issue(waiting.shift() as Cue, start);
    this.world.step(this.frame ? 1 / plan.fps : 0);
  }

  private issue({ at, does, event = "", strength }: Cue, now: number): void {
    const { crowd, shake, plan } = this;
    const [x, y, z] = DIRECTIONS[does === "event" ? plan.eventDirection : plan.direction];
    const direction = plan.viewpoint === "2d" ? [x, -y, -z] : [x, y, z];
    const delay = Math.max(0, at - now);
    if (does === "play") crowd.play(shake.name, { strength: plan.strength, direction, delay });
    if (does === "stop") crowd.stopShake(shake.name);
    if (does === "event") crowd.sendEvent(event, strength, delay, direction);
    if (does === "trauma") crowd.addTrauma(strength ?? 1);
  }

  private place(time: number): void {
    const { plan, crowd, rotation } = this;
    const { along, height, rise, airborne } = characterAt(plan, time);
    const speed = SPEEDS[plan.gait];
    const flat = plan.viewpoint === "2d";
    const velocity = flat ? [speed * PIXELS_A_METRE, -rise * PIXELS_A_METRE, 0] : [0, rise, -speed];
    const character = { velocity, grounded: !airborne, sprinting: plan.gait === "sprint" };
    crowd.setCharacter(plan.gait === "ride" ? null : character);

    const { fov, distance } = plan;
    if (flat) crowd.setShot({ position: [along * PIXELS_A_METRE, 0, 0] });
    if (plan.viewpoint === "first")
      crowd.setShot({ position: [0, EYE_HEIGHT + height, -along], fov });
    if (plan.viewpoint === "third") {
      const subject = [0, CHEST_HEIGHT + height, -along];
      crowd.setShot({
        position: [0, subject[1] + 0.15 * distance, distance - along],
        rotation,
        fov,
        subject,
      });
    }
  }
}
