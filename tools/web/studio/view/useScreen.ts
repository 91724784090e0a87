import { type RefObject, useEffect, useRef } from "react";
import { useClock } from "../model/clock.js";
import { messageOf } from "../model/engine.js";
import { notify } from "../model/store.js";
import { Screen } from "./screen.js";

/** Gives a ref for a canvas, and calls `paint` whenever it, the play head or the canvas's size changes. */
export function useScreen(
  paint: (screen: Screen, time: number) => void,
): RefObject<HTMLCanvasElement | null> {
  const canvas = useRef<HTMLCanvasElement>(null);
  const screen = useRef<Screen>(null);

  useEffect(() => {
    try {
      screen.current = canvas.current && new Screen(canvas.current);
    } catch (error) {
      notify(`The view needs WebGL, though the graphs do not. ${messageOf(error)}`, true);
    }
    return () => screen.current?.dispose();
  }, []);

  useEffect(() => {
    const repaint = (): void => {
      if (!screen.current) return;
      screen.current.clear();
      paint(screen.current, useClock.getState().time);
    };
    // Observing paints at once, and then at each change of size.
    const observer = new ResizeObserver(repaint);
    if (canvas.current) observer.observe(canvas.current);
    const unsubscribe = useClock.subscribe(repaint);
    return () => {
      observer.disconnect();
      unsubscribe();
    };
  }, [paint]);

  return canvas;
}
