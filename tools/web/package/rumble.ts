import type { Camera } from "./camera.js";

export interface RumbleOptions {
  /** The speed of the camera's movement that runs the heavy motor flat out: 150 cm a second. */
  fullMove?: number;
  /** And of its tilt, for the light motor: 60 degrees a second. */
  fullTilt?: number;
}

/** Under this, a motor would not turn; it keeps breathing and sway out of the player's hands. */
const WEAKEST = 0.05;
/** Milliseconds: an effect outlasts a slow frame, and ends by itself if the game stops. */
const EFFECT_LENGTH = 100;

/** Feels a camera's shake in a gamepad: how fast it moves in one motor, and turns in the other. */
export class Rumble {
  private readonly before = new Float64Array(6);
  private readonly effect = { duration: EFFECT_LENGTH, strongMagnitude: 0, weakMagnitude: 0 };
  private readonly fullMove: number;
  private readonly fullTilt: number;

  constructor(
    private readonly camera: Camera,
    { fullMove = 150, fullTilt = 60 }: RumbleOptions = {},
  ) {
    this.fullMove = fullMove;
    this.fullTilt = fullTilt;
    this.remember();
  }

  /** Call it after each step, with the step's length. A pad with no motors is left alone. */
  update(gamepad: Gamepad | null | undefined, seconds: number): void {
    if (!(seconds > 0)) return;
    const { effect, before } = this;
    const { forward, right, up, pitch, yaw, roll } = this.camera.pose;
    const move = Math.sqrt(
      (forward - before[0]) ** 2 + (right - before[1]) ** 2 + (up - before[2]) ** 2,
    );
    const tilt = Math.sqrt(
      (pitch - before[3]) ** 2 + (yaw - before[4]) ** 2 + (roll - before[5]) ** 2,
    );
    this.remember();

    const wasRunning = effect.strongMagnitude + effect.weakMagnitude > 0;
    const strong = Math.min(1, move / seconds / this.fullMove);
    const weak = Math.min(1, tilt / seconds / this.fullTilt);
    effect.strongMagnitude = strong < WEAKEST ? 0 : strong;
    effect.weakMagnitude = weak < WEAKEST ? 0 : weak;
    if (wasRunning || effect.strongMagnitude + effect.weakMagnitude > 0)
      gamepad?.vibrationActuator?.playEffect("dual-rumble", effect).catch(ignore);
  }

  private remember(): void {
    const { before } = this;
    const pose = this.camera.pose;
    before[0] = pose.forward;
    before[1] = pose.right;
    before[2] = pose.up;
    before[3] = pose.pitch;
    before[4] = pose.yaw;
    before[5] = pose.roll;
  }
}

/** A browser refuses an effect while the page is hidden, which is no fault of the game's. */
function ignore(): void {}
