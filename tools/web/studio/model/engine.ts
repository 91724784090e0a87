// The library, which is loaded before anything else in the studio runs.
import { type Library, load } from "../../package/index.js";

export let engine: Library;

export async function startEngine(): Promise<void> {
  engine = await load();
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
