// Turns mouse and touch input into camera movements.
import { distance } from './geometry.js';

/** @typedef {import('./geometry.js').Point} Point */
/** @typedef {{move: (pixel: Point) => void, end: () => void}} DragHandler Handles a drag in place of panning. */

const ZOOM_PER_WHEEL_PIXEL = 0.002;
const PIXELS_PER_WHEEL_LINE = 30;

/** @param {MouseEvent} event */
export const pixelOf = (event) => [event.offsetX, event.offsetY];

/**
 * Drag to pan, wheel or pinch to zoom, double-click to fit.
 * @param {HTMLElement} canvas
 * @param {import('./camera.js').Camera} camera
 * @param {() => void} onMove
 * @param {(event: MouseEvent) => (() => DragHandler) | undefined} [findDragHandler] Called on a press. It may return a function that starts its own drag.
 */
export function attachGestures(canvas, camera, onMove, findDragHandler) {
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  /** @type {DragHandler | undefined} */
  let handler;
  const endDrag = () => {
    handler?.end();
    handler = undefined;
  };
  canvas.addEventListener('pointerdown', (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pixelOf(event));
    endDrag();
    if (pointers.size === 1) handler = findDragHandler?.(event)?.();
  });
  canvas.addEventListener('lostpointercapture', (event) => {
    pointers.delete(event.pointerId);
    endDrag();
  });
  canvas.addEventListener('pointermove', (event) => {
    const from = pointers.get(event.pointerId);
    if (!from) return;
    if (handler) handler.move(pixelOf(event));
    else drag(camera, from, pixelOf(event), [...pointers.values()].find((pixel) => pixel !== from));
    pointers.set(event.pointerId, pixelOf(event));
    onMove();
  });
  canvas.addEventListener('wheel', (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_WHEEL_LINE);
    camera.zoomBy(Math.exp(-pixels * ZOOM_PER_WHEEL_PIXEL), pixelOf(event));
    onMove();
  }, { passive: false });
  canvas.addEventListener('dblclick', (event) => {
    if (findDragHandler?.(event)) return;
    camera.fit();
    onMove();
  });
}

/**
 * @param {import('./camera.js').Camera} camera
 * @param {Point} from
 * @param {Point} to
 * @param {Point | undefined} otherPointer
 */
function drag(camera, from, to, otherPointer) {
  const fraction = otherPointer ? 0.5 : 1;
  camera.pan(fraction * (to[0] - from[0]), fraction * (to[1] - from[1]));
  if (!otherPointer) return;
  const gap = (/** @type {Point} */ pointer) => Math.max(distance(pointer, otherPointer), 1);
  camera.zoomBy(gap(to) / gap(from), [(to[0] + otherPointer[0]) / 2, (to[1] + otherPointer[1]) / 2]);
}
