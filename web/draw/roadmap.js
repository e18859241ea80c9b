/** @typedef {{nodes: number[][], edges: {path: number[][]}[]}} Roadmap */

const NODE_PIXELS = 1.6;

/**
 * @param {import('./painter.js').Painter} painter
 * @param {Roadmap} roadmap
 */
export function drawRoadmap(painter, { nodes, edges }) {
  // A stroke for each edge: one path that crosses itself thousands of times is far slower to fill.
  for (const edge of edges) painter.lines([edge.path], { stroke: 'roadmap', alpha: 0.22 });
  for (const node of nodes) painter.circle(node, NODE_PIXELS / painter.camera.scale, { fill: 'roadmap' });
}
