// A pane as a file for a report: always light, with the whole axle trace and outlines at intervals.
import { Camera } from '../draw/camera.js';
import { worldBounds } from '../draw/geometry.js';
import { Painter } from '../draw/painter.js';
import { themePalette } from '../draw/palette.js';
import { CanvasSurface } from '../draw/surface.js';
import { SvgSurface } from '../draw/svg.js';
import { element } from '../lib/dom.js';
import { backdrops, drawForeground } from './scene.js';

/** @typedef {import('./scene.js').Scene} Scene */

const LONGEST_SIDE = 720;
const MARGIN = 12;
const PNG_DENSITY = 2;

/**
 * The whole world or, once the student has zoomed in, what is in view.
 * @param {Scene} scene
 * @param {Camera} view
 */
function framing({ world }, view) {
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
function drawFigure(painter, scene) {
  const whole = { ...scene, layers: [...scene.layers, 'trace', 'outlines'], searched: 1, seconds: Infinity };
  for (const { draw } of backdrops(whole)) draw(painter);
  drawForeground(painter, whole);
}

/**
 * @param {Scene} scene
 * @param {Camera} view
 */
export async function svgFigure(scene, view) {
  const [surface, camera] = [new SvgSurface(themePalette('light')), framing(scene, view)];
  drawFigure(new Painter(surface, camera), scene);
  return new Blob([surface.file(camera)], { type: 'image/svg+xml' });
}

/**
 * @param {Scene} scene
 * @param {Camera} view
 * @returns {Promise<Blob>}
 */
export function pngFigure(scene, view) {
  const camera = framing(scene, view);
  const canvas = Object.assign(element('canvas'), { width: PNG_DENSITY * camera.width, height: PNG_DENSITY * camera.height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  context.scale(PNG_DENSITY, PNG_DENSITY);
  context.fillStyle = 'white';
  context.fillRect(0, 0, camera.width, camera.height);
  drawFigure(new Painter(new CanvasSurface(context, themePalette('light')), camera), scene);
  return new Promise((resolve, reject) => canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error('The browser could not make the picture.')))));
}
