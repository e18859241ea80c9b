// A surface that records what is drawn on it as an SVG file.
import { MAX_BLENDED_PIXELS, scaleOf } from './surface.js';

/** @typedef {import('./surface.js').Surface} Surface */
/** @typedef {import('./surface.js').Matrix} Matrix */

/** @param {number[]} values */
const numbers = (...values) => values.map((value) => Number(value.toPrecision(6))).join(' ');

/** Has the methods of Path2D, and records the calls as SVG path data. */
class SvgPath {
  constructor(data = '') {
    this.data = data;
  }

  /** @type {Path2D["moveTo"]} */
  moveTo(x, y) {
    this.data += `M${numbers(x, y)}`;
  }

  /** @type {Path2D["lineTo"]} */
  lineTo(x, y) {
    this.data += `L${numbers(x, y)}`;
  }

  closePath() {
    this.data += 'Z';
  }

  /** @type {Path2D["rect"]} */
  rect(x, y, width, height) {
    this.data += `M${numbers(x, y)}h${numbers(width)}v${numbers(height)}h${numbers(-width)}Z`;
  }

  /** @type {Path2D["arc"]} Always a whole circle. */
  arc(x, y, radius) {
    const half = (/** @type {number} */ dx) => `a${numbers(radius, radius, 0, 1, 0, dx, 0)}`;
    this.data += `M${numbers(x - radius, y)}${half(2 * radius)}${half(-2 * radius)}Z`;
  }
}

/**
 * Only numbers and the theme's colours are written, so nothing needs escaping.
 * @param {string} name
 * @param {Record<string, string | number | false | undefined>} attributes Those without a value are left out.
 * @param {string} [content]
 */
function tag(name, attributes, content) {
  const written = Object.entries(attributes).map(([key, value]) => (value ? ` ${key}="${value}"` : '')).join('');
  return content === undefined ? `<${name}${written}/>` : `<${name}${written}>\n${content}\n</${name}>`;
}

/** @implements {Surface} */
export class SvgSurface {
  /** @type {string[]} */
  #parts = [];
  #clipCount = 0;

  /** @param {import('../lib/theme.js').Palette} palette */
  constructor(palette) {
    this.palette = palette;
  }

  /** @param {string} [pathData] */
  shape(pathData) {
    return new SvgPath(pathData);
  }

  /**
   * @param {SvgPath} pathData
   * @param {import('./surface.js').Style} style
   * @param {Matrix} [matrix]
   */
  paint({ data }, { fill, stroke, width = 1, dash = [], alpha = 1 }, matrix) {
    if (!data) return;
    const unscaled = (/** @type {number[]} */ lengths) => numbers(...lengths.map((length) => length / scaleOf(matrix)));
    this.#parts.push(tag('path', {
      d: data,
      transform: matrix && `matrix(${numbers(...matrix)})`,
      fill: fill ? this.palette(fill) : 'none',
      stroke: stroke && this.palette(stroke),
      'stroke-width': stroke && unscaled([width]),
      'stroke-dasharray': unscaled(dash),
      opacity: alpha < 1 && alpha,
    }));
  }

  /**
   * @param {HTMLCanvasElement} bitmap
   * @param {Matrix} matrix
   */
  image(bitmap, matrix) {
    this.#parts.push(tag('image', {
      width: bitmap.width,
      height: bitmap.height,
      transform: `matrix(${numbers(...matrix)})`,
      style: scaleOf(matrix) >= MAX_BLENDED_PIXELS && 'image-rendering:pixelated',
      href: bitmap.toDataURL(),
    }));
  }

  /** @type {Surface["number"]} */
  number([x, y], text, size) {
    const font = { 'font-family': 'sans-serif', 'font-size': numbers(size), 'text-anchor': 'middle', 'dominant-baseline': 'central' };
    this.#parts.push(tag('text', { x: numbers(x), y: numbers(y), ...font, fill: this.palette('text') }, text));
  }

  /**
   * @param {SvgPath} pathData
   * @param {() => void} draw
   */
  clip({ data }, draw) {
    const id = `clip${this.#clipCount++}`;
    this.#parts.push(tag('clipPath', { id }, tag('path', { d: data })), `<g clip-path="url(#${id})">`);
    draw();
    this.#parts.push('</g>');
  }

  /** @param {{width: number, height: number}} size */
  file({ width, height }) {
    const frame = { xmlns: 'http://www.w3.org/2000/svg', width, height, viewBox: `0 0 ${width} ${height}` };
    return `${tag('svg', { ...frame, 'stroke-linecap': 'round', 'stroke-linejoin': 'round' }, this.#parts.join('\n'))}\n`;
  }
}
