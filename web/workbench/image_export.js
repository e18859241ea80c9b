// Exports a pane as PNG or SVG for a report: in the light theme, with the whole axle trail and the body's outlines.
import { Camera } from '../draw/camera.js';
import { worldBounds } from '../draw/geometry.js';
import { Painter } from '../draw/painter.js';
import { CanvasSurface } from '../draw/surface.js';
import { SvgSurface } from '../draw/svg.js';
import { element } from '../lib/dom.js';
import { themePalette } from '../lib/theme.js';
import { backgrounds, drawForeground } from './scene.js';

/** @typedef {import('./scene.js').Scene} Scene */

const LONGEST_SIDE = 720;
const MARGIN = 12;
const PNG_DENSITY = 2;

/**
 * A camera for the whole world or, if the user has zoomed in, for the part that is in view.
 * @param {Scene} scene
 * @param {Camera} view
 */
function exportCamera({ world }, view) {
  const inView = [...view.toWorld([0, view.height]), ...view.toWorld([view.width, 0])];
  const [x0, y0, x1, y1] = worldBounds(world).map((side, index) => (view.zoom === 1 ? side : (index < 2 ? Math.max : Math.min)(side, inView[index])));
  const pixels = (/** @type {number} */ metres) => Math.ceil((LONGEST_SIDE * metres) / Math.max(x1 - x0, y1 - y0)) + MARGIN;
  const camera = Object.assign(new Camera(), { width: pixels(x1 - x0), height: pixels(y1 - y0) });
  camera.fit([x0, y0, x1, y1]);
  return camera;
}

/**
 * @param {Painter} painter
 * @param {Scene} scene
 */
function drawWholeScene(painter, scene) {
  const whole = { ...scene, layers: [...scene.layers, 'trace', 'outlines'], searchFraction: 1, seconds: Infinity };
  for (const { draw } of backgrounds(whole)) draw(painter);
  drawForeground(painter, whole);
}

/**
 * @param {Scene} scene
 * @param {Camera} view
 */
export async function svgImage(scene, view) {
  const [surface, camera] = [new SvgSurface(themePalette('light')), exportCamera(scene, view)];
  drawWholeScene(new Painter(surface, camera), scene);
  return new Blob([surface.file(camera)], { type: 'image/svg+xml' });
}

/**
 * @param {Scene} scene
 * @param {Camera} view
 * @returns {Promise<Blob>}
 */
export function pngImage(scene, view) {
  const camera = exportCamera(scene, view);
  const canvas = Object.assign(element('canvas'), { width: PNG_DENSITY * camera.width, height: PNG_DENSITY * camera.height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  context.scale(PNG_DENSITY, PNG_DENSITY);
  context.fillStyle = 'white';
  context.fillRect(0, 0, camera.width, camera.height);
  drawWholeScene(new Painter(new CanvasSurface(context, themePalette('light')), camera), scene);
  return new Promise((resolve, reject) => canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error('The browser could not make the picture.')))));
}
