// The fields of an arm: its joints, links and limits, and its start and goal as angles.
import { byId } from '../../lib/dom.js';
import { readNumber } from '../../lib/format.js';
import { armOf, MAX_JOINTS, withinLimits } from '../arm.js';
import { suggestAngles } from '../arm_collisions.js';
import { runAndShowError } from '../errors.js';
import { Fields, readList } from '../fields.js';

/** @typedef {import('../arm.js').Arm} Arm */
/** @typedef {import('../setup.js').Setup} Setup */

const RADIANS_PER_DEGREE = Math.PI / 180;
/** @type {import('../fields.js').Field[]} */
const FIELDS = [
  { name: 'joints', label: 'Joints' },
  { name: 'width', label: 'Width (m)' },
  { name: 'links', label: 'Links (m)', list: true },
  { name: 'base', label: 'Base x and y', list: true },
  { name: 'limits', label: 'Limits (°)', list: true, help: 'The lowest and the highest angle: one pair for all joints, or a pair for each. Empty for none.' },
  { name: 'start', label: 'Start (°)', list: true },
  { name: 'goal', label: 'Goal (°)', list: true },
];

/**
 * The changes to a setup after the user has typed in one of the arm's fields. It throws if the text does not fit.
 * @param {Setup} setup
 * @param {import('../../draw/geometry.js').World} world
 * @param {string} name
 * @param {string} text
 * @returns {Partial<Setup>}
 */
export function changeArm(setup, world, name, text) {
  const [arm, numbers] = [/** @type {Arm} */ (armOf(setup)), readList(text)];
  const joints = arm.links.length;
  const radians = numbers.map((degrees) => Number((degrees * RADIANS_PER_DEGREE).toFixed(4)));
  /** @type {(holds: boolean, advice: string) => void} */
  const demand = (holds, advice) => {
    if (!holds) throw new Error(advice);
  };
  /** @type {(changes: Partial<Arm>) => Partial<Setup>} */
  const withArm = (changes) => {
    const vehicle = { ...arm, ...changes };
    const { start, goal } = vehicle.links.length === joints ? setup : suggestAngles(world, vehicle);
    return { vehicle, start: withinLimits(vehicle, start), goal: withinLimits(vehicle, goal) };
  };
  // A new joint gets the limits of the last one.
  const withLinks = (/** @type {number[]} */ links) => withArm({ links, limits: arm.limits && links.map((_, joint) => arm.limits?.[Math.min(joint, joints - 1)] ?? null) });

  if (name === 'limits') {
    demand([0, 2, 2 * joints].includes(numbers.length), `Give the limits as one pair of angles, such as -90 90, or as ${joints} pairs.`);
    const limits = arm.links.map((_, joint) => (numbers.length === 2 ? radians : radians.slice(2 * joint, 2 * joint + 2)));
    demand(limits.every(([low, high]) => !(low >= high)), 'In each pair of limits, the lower angle comes first.');
    return withArm({ limits: numbers.length > 0 ? limits : undefined });
  }
  if (numbers.length === 0) return {};
  if (name === 'joints') {
    const [count] = numbers;
    demand(numbers.length === 1 && Number.isInteger(count) && count >= 1 && count <= MAX_JOINTS, `An arm has 1 to ${MAX_JOINTS} joints.`);
    return withLinks(Array(count).fill(Number((arm.links.reduce((sum, length) => sum + length) / count).toPrecision(4))));
  }
  if (name === 'links') {
    demand(numbers.length <= MAX_JOINTS && numbers.every((length) => length > 0), `Give 1 to ${MAX_JOINTS} lengths, each above 0.`);
    return withLinks(numbers);
  }
  if (name === 'width') {
    const width = readNumber(text);
    demand(typeof width === 'number' && width > 0, 'The width is one number above 0.');
    return withArm({ width: Number(width) });
  }
  if (name === 'base') {
    demand(numbers.length === 2, 'Give the base as two numbers, x and y.');
    return withArm({ base: numbers });
  }
  demand(numbers.length === joints, `The arm has ${joints} joints, so give ${joints} angles.`);
  return { [name]: radians };
}

/** @param {import('../state.js').WorkbenchState} state */
export function setUpArm(state) {
  const fields = new Fields('vehicle', (name, value) => runAndShowError(() => state.loaded && state.change(changeArm(state.setup, state.loaded.world, name, String(value ?? '')))));
  byId('arm').append(fields.element);
  state.addEventListener('change', () => {
    const arm = armOf(state.setup);
    byId('arm').hidden = !arm;
    if (!arm) return;
    const degrees = (/** @type {number[]} */ angles) => angles.map((angle) => Number((angle / RADIANS_PER_DEGREE).toFixed(1))).join(' ');
    const pairs = (arm.limits ?? []).map((limit) => degrees(limit ?? [-Math.PI, Math.PI]));
    fields.show(FIELDS, {
      joints: arm.links.length, width: arm.width, links: arm.links.join(' '), base: arm.base.join(' '),
      limits: new Set(pairs).size === 1 ? pairs[0] : pairs.join(', '), start: degrees(state.setup.start), goal: degrees(state.setup.goal),
    });
  });
}
