// The panel for the vehicle: its preset, its dimensions, and the start and goal as numbers.
import { GENERATORS } from '../../games/games.js';
import { byId } from '../../lib/dom.js';
import { capitalise } from '../../lib/format.js';
import { withField } from '../../lib/forms.js';
import { VEHICLE_NAMES } from '../../lib/labels.js';
import { armOf } from '../arm.js';
import { runAndShowError } from '../errors.js';
import { Fields, showMenu } from '../fields.js';
import { generatorParamsOf, hasVehicle } from '../setup.js';
import { regenerate } from './world.js';

/** @typedef {import('../state.js').WorkbenchState} WorkbenchState */

/** @param {Record<string, string>} labels The label of each field, by name. */
const numbers = (labels) => Object.entries(labels).map(([name, label]) => ({ name, label }));

const BODY = { length: 'Length (m)', width: 'Width (m)' };
const CAR = { ...BODY, rear_overhang: 'Rear overhang (m)', turning_radius: 'Turning radius (m)', speed: 'Speed (m/s)' };
const CAN_REVERSE = { name: 'reverse', label: 'Can reverse', flag: true, help: 'A car that cannot reverse follows Dubins curves.' };
/** @type {Record<string, import('../fields.js').Field[]>} The fields for each type of vehicle. */
const DIMENSIONS = {
  point: numbers({ radius: 'Radius (m)', speed: 'Speed (m/s)' }),
  diff_drive: [...numbers({ ...BODY, speed: 'Speed (m/s)', turn_rate: 'Turn rate (rad/s)' }), CAN_REVERSE],
  car: [...numbers(CAR), CAN_REVERSE],
  trailer: [...numbers({
    ...CAR,
    'trailer/max_fold': 'Largest hitch angle (rad)',
    'trailer/length': 'Trailer length (m)',
    'trailer/width': 'Trailer width (m)',
    'trailer/rear_overhang': 'Trailer overhang (m)',
    'trailer/hitch_to_axle': 'Hitch to axle (m)',
    'trailer/hitch_offset': 'Hitch offset (m)',
  }), CAN_REVERSE],
};

/** @param {WorkbenchState} state */
export function setUpVehicle(state) {
  const menu = byId('vehicle', HTMLSelectElement);
  const dimensions = new Fields('vehicle', (name, value) => resize(state, name, value));
  byId('dimensions').append(dimensions.element);
  menu.addEventListener('change', () => choosePreset(state, menu.value));
  state.addEventListener('change', () => {
    const { setup, vehicle } = state;
    const given = typeof setup.vehicle === 'string' ? { preset: setup.vehicle } : setup.vehicle;
    const isArm = Boolean(armOf(setup));
    const custom = typeof setup.vehicle === 'string' || isArm ? [] : [['', `${VEHICLE_NAMES[given.preset ?? given.type] ?? 'Vehicle'}, ${given.reverse === false ? 'forward only' : 'custom'}`]];
    showMenu(menu, [...Object.entries(VEHICLE_NAMES), ['arm', 'Arm'], ...custom], isArm ? 'arm' : custom.length > 0 ? '' : given.preset);
    menu.disabled = !setup.sources.some((_, pane) => hasVehicle(setup, pane));
    byId('dimensions').hidden = menu.disabled || isArm;
    byId('poses').hidden = isArm;
    dimensions.show(DIMENSIONS[vehicle?.type ?? ''] ?? DIMENSIONS.car, given, { ...vehicle, reverse: true });
  });
  setUpPose(state, 'start');
  setUpPose(state, 'goal');
}

/**
 * A generated world with a parking slot is generated again for the new vehicle, unless it was painted.
 * A start or goal that the user has moved stays where it is.
 * @param {WorkbenchState} state
 * @param {string} vehicle
 */
function choosePreset(state, vehicle) {
  if (vehicle === 'arm' || armOf(state.setup)) state.changeKindOfRobot(vehicle);
  if (vehicle === 'arm') return;
  const params = state.setup.base ? undefined : generatorParamsOf(state.setup);
  if (params && GENERATORS[params.generator].slots) regenerate(state, params, { vehicle, ...state.userEndpoints });
  else state.change({ vehicle });
}

/**
 * @param {WorkbenchState} state
 * @param {string} name
 * @param {unknown} value
 */
function resize(state, name, value) {
  const { vehicle } = state.setup;
  const given = typeof vehicle === 'string' ? { preset: vehicle } : vehicle;
  // `wheelbase` and `max_steer` also define the turning radius, and the daemon accepts only one of the two ways.
  const base = name === 'turning_radius' ? { ...given, wheelbase: undefined, max_steer: undefined } : given;
  state.change({ vehicle: withField(base, name, value) });
}

/**
 * @param {WorkbenchState} state
 * @param {"start" | "goal"} endpoint
 */
function setUpPose(state, endpoint) {
  const parts = numbers({ 0: `${capitalise(endpoint)} x`, 1: `${capitalise(endpoint)} y`, 2: 'Heading (°)' });
  const fields = new Fields(endpoint, (name, value) => runAndShowError(() => {
    // If the field was emptied, show the old number again.
    if (value === undefined) return state.change({});
    if (typeof value !== 'number') throw new Error(`“${value}” is not a number.`);
    state.change({ [endpoint]: name === '2' ? [...state.setup[endpoint].slice(0, 2), (value * Math.PI) / 180] : state.setup[endpoint].with(Number(name), value) });
  }));
  byId('poses').append(fields.element);
  state.addEventListener('change', () => {
    if (armOf(state.setup)) return;
    const [x, y, heading] = state.setup[endpoint];
    const shown = [x.toFixed(4), y.toFixed(4), ((heading * 180) / Math.PI).toFixed(1)].map(Number);
    fields.show(parts, shown, shown);
  });
}
