import { distance } from './geometry.js';

/** @typedef {import('./geometry.js').Point} Point */
/** @typedef {{move: (pixel: Point) => void, end: () => void}} Grip A drag that does something other than pan. */

const ZOOM_PER_WHEEL_PIXEL = 0.002;
const PIXELS_PER_WHEEL_LINE = 30;

/** @param {MouseEvent} event */
export const pixelOf = (event) => [event.offsetX, event.offsetY];

/**
 * Drag to pan, wheel or pinch to zoom, double-click to fit.
 * @param {HTMLElement} surface
 * @param {import('./camera.js').Camera} camera
 * @param {() => void} onMove
 * @param {(event: MouseEvent) => (() => Grip) | undefined} [claim] Offered each first finger; may take hold of it.
 */
export function attachGestures(surface, camera, onMove, claim) {
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  /** @type {Grip | undefined} */
  let grip;
  const letGo = () => {
    grip?.end();
    grip = undefined;
  };
  surface.addEventListener('pointerdown', (event) => {
    if (event.button !== 0) return;
    surface.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pixelOf(event));
    letGo();
    if (pointers.size === 1) grip = claim?.(event)?.();
  });
  surface.addEventListener('lostpointercapture', (event) => {
    pointers.delete(event.pointerId);
    letGo();
  });
  surface.addEventListener('pointermove', (event) => {
    const from = pointers.get(event.pointerId);
    if (!from) return;
    if (grip) grip.move(pixelOf(event));
    else drag(camera, from, pixelOf(event), [...pointers.values()].find((pixel) => pixel !== from));
    pointers.set(event.pointerId, pixelOf(event));
    onMove();
  });
  surface.addEventListener('wheel', (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_WHEEL_LINE);
    camera.zoomBy(Math.exp(-pixels * ZOOM_PER_WHEEL_PIXEL), pixelOf(event));
    onMove();
  }, { passive: false });
  surface.addEventListener('dblclick', (event) => {
    if (claim?.(event)) return;
    camera.fit();
    onMove();
  });
}

/**
 * @param {import('./camera.js').Camera} camera
 * @param {Point} from
 * @param {Point} to
 * @param {Point | undefined} otherFinger
 */
function drag(camera, from, to, otherFinger) {
  const share = otherFinger ? 0.5 : 1;
  camera.pan(share * (to[0] - from[0]), share * (to[1] - from[1]));
  if (!otherFinger) return;
  const span = (/** @type {Point} */ finger) => Math.max(distance(finger, otherFinger), 1);
  camera.zoomBy(span(to) / span(from), [(to[0] + otherFinger[0]) / 2, (to[1] + otherFinger[1]) / 2]);
}
