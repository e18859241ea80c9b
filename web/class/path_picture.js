// Draws a problem and a submitted path with the workbench's code, and makes links to the workbench.
import { CanvasView } from '../draw/canvas_view.js';
import { worldBounds } from '../draw/geometry.js';
import { attachGestures } from '../draw/gestures.js';
import { UserError } from '../lib/actions.js';
import { request } from '../lib/api.js';
import { armOf } from '../workbench/arm.js';
import { setupOfCheck } from '../workbench/check_setup.js';
import { toFragment } from '../workbench/link.js';
import { backgrounds, drawForeground } from '../workbench/scene.js';
import { hasVehicle, queryOf, resultOf } from '../workbench/setup.js';
import { postWorld } from '../workbench/state.js';

/**
 * @param {Record<string, any>} request The body of a plan or check request.
 * @param {string} [planner] It is shown if it serves the robot.
 */
export async function workbenchLink(request, planner) {
  const fragment = await toFragment(await setupOfCheck(request, planner)).catch((cause) => {
    throw new UserError('This problem and its answer are too large to open in the workbench.', { cause });
  });
  return `/workbench#${fragment}`;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Record<string, any>} check
 */
export async function showPicture(canvas, check) {
  const setup = await setupOfCheck(check);
  const query = queryOf(setup, 1);
  const { world } = await postWorld('?keep=false', check.world);
  // The answer has the poses along the path only if a trace is requested.
  const answer = await request('POST', query.route, { ...query.body, options: { trace: true } });
  const arm = armOf(setup);
  const vehicle = hasVehicle(setup, 1) && !arm ? answer.vehicle : undefined;
  const scene = { world, setup, vehicle, arm, result: resultOf(query, { answer }), layers: setup.layers, searchFraction: 1, seconds: Infinity };
  const canvasView = new CanvasView(canvas, () => {
    canvasView.paint((painter) => drawForeground(painter, scene), backgrounds(scene));
    return false;
  });
  canvasView.camera.fit(worldBounds(world));
  attachGestures(canvas, canvasView.camera, () => canvasView.invalidate());
}
