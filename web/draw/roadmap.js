// Draws the nodes and edges of a roadmap.

/** @typedef {{nodes: number[][], edges: {path: number[][]}[]}} Roadmap */

const NODE_PIXELS = 1.6;
/** A roadmap with more nodes is drawn paler, because its edges overlap. */
const DENSE_ROADMAP_NODES = 300;

/**
 * @param {import('./painter.js').Painter} painter
 * @param {Roadmap} roadmap
 */
export function drawRoadmap(painter, { nodes, edges }) {
  const alpha = nodes.length < DENSE_ROADMAP_NODES ? 0.55 : 0.22;
  // Each edge is its own shape. One shape that crosses itself thousands of times is far slower to draw.
  for (const edge of edges) painter.lines([edge.path], { stroke: 'roadmap', alpha });
  for (const node of nodes) painter.circle(node, NODE_PIXELS / painter.camera.scale, { fill: 'roadmap' });
}
