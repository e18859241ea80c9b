// A problem and a path on it, drawn by the workbench's own code.
import { worldBounds } from '../draw/geometry.js';
import { attachGestures } from '../draw/gestures.js';
import { Stage } from '../draw/stage.js';
import { request } from '../lib/api.js';
import { postWorld } from '../workbench/bench.js';
import { toFragment } from '../workbench/link.js';
import { resultOf } from '../workbench/result.js';
import { backdrops, drawForeground } from '../workbench/scene.js';
import { plannerSource, questionOf } from '../workbench/setup.js';

/**
 * @param {Record<string, any>} request For a plan or a check.
 * @returns {import('../workbench/setup.js').Setup}
 */
function setupOf({ world, vehicle, start, goal, tolerance, path, segments, path_frame }) {
  const own = path || segments ? [{ path, segments, path_frame }] : [];
  return { world, vehicle, start, goal, tolerance, sources: [plannerSource('hybrid_astar'), ...own], layers: ['trace', 'swept'] };
}

/** @param {Record<string, any>} request For a plan or a check. */
export async function workbenchLink(request) {
  return `/workbench#${await toFragment(setupOf(request))}`;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Record<string, any>} check
 */
export async function showPicture(canvas, check) {
  const setup = setupOf(check);
  const question = questionOf(setup, 1);
  const { world } = await postWorld('?keep=false', check.world);
  // Only a trace has the poses along the path.
  const answer = await request('POST', question.route, { ...question.body, options: { trace: true } });
  const scene = { world, setup, vehicle: answer.vehicle, result: resultOf(question, { answer }), layers: setup.layers, searched: 1, seconds: Infinity };
  const stage = new Stage(canvas, () => {
    stage.paint((painter) => drawForeground(painter, scene), backdrops(scene));
    return false;
  });
  stage.camera.fit(worldBounds(world));
  attachGestures(canvas, stage.camera, () => stage.invalidate());
}
