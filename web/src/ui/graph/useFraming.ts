import { useLayoutEffect, useRef } from "react";
import { useStore } from "zustand";
import { useReveal } from "../../dock/viewContext";
import { type CameraStore, centred, fitted, holds, middle, overlap, sight } from "./camera";
import { nearest, type Scene } from "./scene";

/** The first fit leaves the text readable. */
const LEAST_FIRST_ZOOM = 0.8;

/** Moves the camera as scenes and selections change. Only the first scene sets the zoom. */
export function useFraming(store: CameraStore, scene: Scene, ready: boolean, cursor: string | null) {
  const measured = useStore(store, ({ width, height }) => width > 0 && height > 0);
  const framed = useRef<Scene>(null);
  const targets = scene.marked.map(({ box }) => box);

  useLayoutEffect(() => {
    const before = framed.current;
    if (!measured || before === scene) return;
    framed.current = scene;
    const camera = store.getState();
    if (before === null) return store.setState(fitted(camera, scene.bounds, targets, LEAST_FIRST_ZOOM));

    const now = new Map(before.subject === scene.subject ? scene.items.map(({ id, box }) => [id, box]) : []);
    const window = sight(camera);
    const eye = middle(window);
    const acted = before.items.find(({ id }) => id === cursor);
    const kept = nearest(
      before.items.filter(({ id, box }) => now.has(id) && overlap(box, window)),
      ({ x, y }, { id }) => (id === (acted?.anchor ?? cursor) ? 0 : 1 + Math.hypot(x - eye.x, y - eye.y)),
    );
    const moved = kept && now.get(kept.id);
    if (moved) {
      const { x, y, zoom } = camera;
      store.setState({ x: x + (kept.box.x - moved.x) * zoom, y: y + (kept.box.y - moved.y) * zoom });
    } else if (before.subject !== scene.subject || JSON.stringify(before.bounds) !== JSON.stringify(scene.bounds)) {
      store.setState(centred(camera, scene.bounds, targets));
    }
  });

  useReveal(ready && measured, () => {
    const camera = store.getState();
    const inSight = targets.some((box) => holds(sight(camera), middle(box)));
    if (!inSight) store.setState(centred(camera, scene.bounds, targets));
  });
}
