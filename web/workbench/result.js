// A reply from the daemon, made ready to draw.
import { arcTo, Track } from '../draw/track.js';

/** @typedef {import('../draw/geometry.js').Pose} Pose */

/**
 * @typedef {object} Result
 * @property {import('./setup.js').Question} question
 * @property {import('./setup.js').Json} [answer] A Plan or a Verdict of openapi.yaml.
 * @property {Error & {pointer?: string}} [error]
 * @property {Track} [track]
 * @property {Track} [rawTrack] Before smoothing.
 * @property {Pose[][]} branches For each state of a tree search, the way from its parent.
 */

/**
 * @param {import('./setup.js').Question} question
 * @param {{answer?: any, error?: Error}} reply
 * @returns {Result}
 */
export function resultOf(question, { answer, error }) {
  const { trace = {}, path = trace.path } = answer ?? {};
  const vehicle = question.body.vehicle && answer?.vehicle;
  const [track, rawTrack] = [path, trace.raw_path].map((poses) => (poses?.length > 0 ? new Track(poses, vehicle) : undefined));
  return { question, answer, error, track, rawTrack, branches: branchesOf(trace, vehicle?.turning_radius > 0) };
}

/**
 * @param {{expanded?: Pose[], parents?: number[]}} trace
 * @param {boolean} curved
 */
function branchesOf({ expanded = [], parents = [] }, curved) {
  return parents.map((parent, index) => {
    const [from, to] = [expanded[parent], expanded[index]];
    if (!from) return [];
    return [from, ...(curved ? arcTo(from, to) : [to])];
  });
}
