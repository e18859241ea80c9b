// What an agent's order asks to have drawn.

/** @typedef {import('./geometry.js').Point} Point */
/** @typedef {{color: string, points?: Point[], line?: Point[], lines?: Point[][], label?: string, at?: Point}} Drawing */

const DOT_PIXELS = 6;

/**
 * @param {import('./painter.js').Painter} painter
 * @param {Drawing[]} drawings
 */
export function drawDrawings(painter, drawings) {
  for (const { color, points = [], line = [], lines = [], label, at } of drawings) {
    const colour = `pen-${color}`;
    painter.lines([line, ...lines], { stroke: colour, width: 1.5 });
    // A stroke of next to no length is a dot, and thousands of them are one shape.
    painter.lines(points.map(([x, y]) => [[x, y], [x + 0.01 / painter.camera.scale, y]]), { stroke: colour, width: DOT_PIXELS });
    if (label && at) painter.label(at, label, colour);
  }
}
