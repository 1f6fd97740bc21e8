import { useLayoutEffect, useState } from "react";
import { useStore } from "zustand";
import { useReveal } from "../../dock/viewContext";
import { type Camera, type CameraStore, centred, fitted, holds, middle, overlap, sight } from "./camera";
import { nearest, type Scene } from "./scene";

/** The first fit leaves the text readable. */
const LEAST_FIRST_ZOOM = 0.8;

const targetsOf = (scene: Scene) => scene.marked.map(({ box }) => box);

/**
 * Moves the camera as scenes and selections change. Only the first scene sets the zoom. It gives a new scene's camera
 * before the store has it, so that the scene is drawn once, and only where it will be seen.
 */
export function useFraming(store: CameraStore, scene: Scene, ready: boolean, cursor: string | null): Camera {
  const stored = useStore(store);
  const measured = stored.width > 0 && stored.height > 0;
  const [framed, setFramed] = useState<Scene | null>(null);
  const isNew = measured && framed !== scene;
  const camera = isNew ? reframed(stored, framed, scene, cursor) : stored;
  useLayoutEffect(() => {
    if (!isNew) return;
    setFramed(scene);
    store.setState(camera);
  });

  useReveal(ready && measured, () => {
    const now = store.getState();
    const inSight = targetsOf(scene).some((box) => holds(sight(now), middle(box)));
    if (!inSight) store.setState(centred(now, scene.bounds, targetsOf(scene)));
  });
  return camera;
}

function reframed(camera: Camera, before: Scene | null, scene: Scene, cursor: string | null): Camera {
  if (before === null) return fitted(camera, scene.bounds, targetsOf(scene), LEAST_FIRST_ZOOM);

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
    return { ...camera, x: x + (kept.box.x - moved.x) * zoom, y: y + (kept.box.y - moved.y) * zoom };
  }
  const isSame = before.subject === scene.subject && JSON.stringify(before.bounds) === JSON.stringify(scene.bounds);
  return isSame ? camera : centred(camera, scene.bounds, targetsOf(scene));
}
