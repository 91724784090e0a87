import type { Camera } from "./camera.js";

/** Milliseconds: an effect outlasts a slow frame, and ends by itself if the game stops. */
const EFFECT_LENGTH = 100;

/** Gives a camera's rumble to a gamepad's two motors. */
export class GamepadRumble {
  private readonly effect = { duration: EFFECT_LENGTH, strongMagnitude: 0, weakMagnitude: 0 };

  /** This turns the camera's rumble on. `strength` is the player's slider. */
  constructor(
    private readonly camera: Camera,
    strength = 1,
  ) {
    camera.setRumbleStrength(strength);
  }

  /** Call it after each step. A pad with no motors is left alone. */
  update(gamepad: Gamepad | null | undefined): void {
    const { effect } = this;
    const { low, high } = this.camera.rumble;
    const wasRunning = effect.strongMagnitude + effect.weakMagnitude > 0;
    effect.strongMagnitude = low;
    effect.weakMagnitude = high;
    if (wasRunning || low + high > 0)
      gamepad?.vibrationActuator?.playEffect("dual-rumble", effect).catch(ignore);
  }
}

/** A browser refuses an effect while the page is hidden, which is no fault of the game's. */
function ignore(): void {}
