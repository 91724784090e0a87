// Which channel the sum and the spectrum show.
import { create } from "zustand";
import { type ChannelName, CHANNELS } from "../model/edits.js";
import type { Preview } from "../model/preview.js";
import { useStudio } from "../model/store.js";
import { peakIn } from "./Graphs.js";

const useChoice = create<{ channel?: ChannelName; workId?: string }>(() => ({}));

export function chooseChannel(channel: ChannelName): void {
  useChoice.setState({ channel, workId: useStudio.getState().work.id });
}

/** The designer's choice for this work, or else one that moves: tilt shows most in 3D, and move in 2D. */
export function useChannel({ take, plan }: Preview): ChannelName {
  const { channel, workId } = useChoice();
  const id = useStudio((state) => state.work.id);
  const likeliest = plan.viewpoint === "2d" ? "move" : "tilt";
  if (channel && workId === id) return channel;
  return (
    [likeliest, ...CHANNELS].find(
      (name): name is ChannelName => peakIn(take.sum, name as ChannelName) > 0,
    ) ?? likeliest
  );
}
