/** @typedef {{nodes: number[][], edges: {path: number[][]}[]}} Roadmap */

const NODE_PIXELS = 1.6;
/** The edges of a smaller roadmap seldom overlap, so they may be darker. */
const CROWDED_NODES = 300;

/**
 * @param {import('./painter.js').Painter} painter
 * @param {Roadmap} roadmap
 */
export function drawRoadmap(painter, { nodes, edges }) {
  const alpha = nodes.length < CROWDED_NODES ? 0.55 : 0.22;
  // A stroke for each edge: one path that crosses itself thousands of times is far slower to fill.
  for (const edge of edges) painter.lines([edge.path], { stroke: 'roadmap', alpha });
  for (const node of nodes) painter.circle(node, NODE_PIXELS / painter.camera.scale, { fill: 'roadmap' });
}
