// The vehicle, its dimensions, and its start and goal in numbers.
import { GAMES } from '../../games/games.js';
import { byId } from '../../lib/dom.js';
import { capitalise } from '../../lib/format.js';
import { withField } from '../../lib/nested.js';
import { VEHICLE_NAMES } from '../../lib/vehicles.js';
import { Fields, showMenu } from '../fields.js';
import { hasVehicle, recipeOf } from '../setup.js';
import { attempt } from '../trouble.js';
import { regenerate } from './world.js';

/** @typedef {import('../bench.js').Bench} Bench */

/** @param {Record<string, string>} labels By name. */
const numbers = (labels) => Object.entries(labels).map(([name, label]) => ({ name, label }));

const BODY = { length: 'Length (m)', width: 'Width (m)' };
const CAR = { ...BODY, rear_overhang: 'Rear overhang (m)', turning_radius: 'Turning radius (m)', speed: 'Speed (m/s)' };
/** @type {Record<string, import('../fields.js').Field[]>} By type. */
const DIMENSIONS = {
  point: numbers({ radius: 'Radius (m)', speed: 'Speed (m/s)' }),
  diff_drive: numbers({ ...BODY, speed: 'Speed (m/s)', turn_rate: 'Turn rate (rad/s)' }),
  car: numbers(CAR),
  trailer: numbers({
    ...CAR,
    'trailer/max_fold': 'Largest fold (rad)',
    'trailer/length': 'Trailer length (m)',
    'trailer/width': 'Trailer width (m)',
    'trailer/rear_overhang': 'Trailer overhang (m)',
    'trailer/hitch_to_axle': 'Hitch to axle (m)',
    'trailer/hitch_offset': 'Hitch offset (m)',
  }),
};

/** @param {Bench} bench */
export function setUpVehicle(bench) {
  const menu = byId('vehicle', HTMLSelectElement);
  const dimensions = new Fields('vehicle', (name, value) => resize(bench, name, value));
  byId('dimensions').append(dimensions.element);
  menu.addEventListener('change', () => choosePreset(bench, menu.value));
  bench.addEventListener('change', () => {
    const { setup, vehicle } = bench;
    const given = typeof setup.vehicle === 'string' ? { preset: setup.vehicle } : setup.vehicle;
    const custom = typeof setup.vehicle === 'string' ? [] : [['', `${VEHICLE_NAMES[given.preset ?? given.type] ?? 'Vehicle'}, custom`]];
    showMenu(menu, [...Object.entries(VEHICLE_NAMES), ...custom], custom.length > 0 ? '' : given.preset);
    menu.disabled = byId('dimensions').hidden = !setup.sources.some((_, pane) => hasVehicle(setup, pane));
    dimensions.show(DIMENSIONS[vehicle?.type ?? ''] ?? DIMENSIONS.car, given, vehicle);
  });
  setUpPose(bench, 'start');
  setUpPose(bench, 'goal');
}

/**
 * A lot is laid out anew for the vehicle, unless it is painted. A start or goal that was moved stays where it is.
 * @param {Bench} bench
 * @param {string} vehicle
 */
function choosePreset(bench, vehicle) {
  const recipe = bench.setup.base ? undefined : recipeOf(bench.setup);
  if (recipe && GAMES[recipe.generator].generator.slots) regenerate(bench, recipe, { vehicle, ...bench.chosenEnds });
  else bench.change({ vehicle });
}

/**
 * @param {Bench} bench
 * @param {string} name
 * @param {unknown} value
 */
function resize(bench, name, value) {
  const { vehicle } = bench.setup;
  const given = typeof vehicle === 'string' ? { preset: vehicle } : vehicle;
  // These two are another way to give the radius, and the daemon takes only one.
  const base = name === 'turning_radius' ? { ...given, wheelbase: undefined, max_steer: undefined } : given;
  bench.change({ vehicle: withField(base, name, value) });
}

/**
 * @param {Bench} bench
 * @param {"start" | "goal"} end
 */
function setUpPose(bench, end) {
  const parts = numbers({ 0: `${capitalise(end)} x`, 1: `${capitalise(end)} y`, 2: 'Heading (°)' });
  const fields = new Fields(end, (name, value) => attempt(() => {
    // An empty field keeps its number, and shows it again.
    if (value === undefined) return bench.change({});
    if (typeof value !== 'number') throw new Error(`“${value}” is not a number.`);
    bench.change({ [end]: name === '2' ? [...bench.setup[end].slice(0, 2), (value * Math.PI) / 180] : bench.setup[end].with(Number(name), value) });
  }));
  byId('poses').append(fields.element);
  bench.addEventListener('change', () => {
    const [x, y, heading] = bench.setup[end];
    const shown = [x.toFixed(4), y.toFixed(4), ((heading * 180) / Math.PI).toFixed(1)].map(Number);
    fields.show(parts, shown, shown);
  });
}
