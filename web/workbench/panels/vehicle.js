// The panel for the vehicle: its preset, its dimensions, and the start and goal as numbers.
import { bodyBounds } from '../../draw/vehicle.js';
import { GENERATORS } from '../../games/games.js';
import { byId } from '../../lib/dom.js';
import { capitalise } from '../../lib/format.js';
import { withField } from '../../lib/forms.js';
import { VEHICLE_NAMES } from '../../lib/labels.js';
import { armOf } from '../arm.js';
import { runAndShowError } from '../errors.js';
import { Fields, showMenu } from '../fields.js';
import { generatorParamsOf, hasVehicle } from '../setup.js';
import { bodyFields, footprintText, readFootprint, shapeOf, withShape } from './body.js';
import { poseFields, shownPose, withCoordinate } from './pose.js';
import { regenerate } from './world.js';

/** @typedef {import('../state.js').WorkbenchState} WorkbenchState */

/** @param {Record<string, string>} labels The label of each field, by name. */
const numbers = (labels) => Object.entries(labels).map(([name, label]) => ({ name, label }));

const CAR = { turning_radius: 'Turning radius (m)', speed: 'Speed (m/s)' };
const CAN_REVERSE = { name: 'reverse', label: 'Can reverse', flag: true, help: 'A car that cannot reverse follows Dubins curves.' };
/** @type {Record<string, import('../fields.js').Field[]>} The fields for each type of vehicle, after those of its body. */
const DIMENSIONS = {
  point: numbers({ radius: 'Radius (m)', speed: 'Speed (m/s)' }),
  diff_drive: [...numbers({ speed: 'Speed (m/s)', turn_rate: 'Turn rate (rad/s)' }), CAN_REVERSE],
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
  const dimensions = new Fields('vehicle', (name, value) => runAndShowError(() => resize(state, name, value)));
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
    const fields = [...(vehicle?.type === 'point' ? [] : bodyFields(given)), ...(DIMENSIONS[vehicle?.type ?? ''] ?? DIMENSIONS.car)];
    const rear_overhang = vehicle && -bodyBounds(vehicle)[0];
    dimensions.show(fields, { ...given, shape: shapeOf(given), footprint: footprintText(given.footprint) }, { ...vehicle, rear_overhang, reverse: true });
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
  if (params && GENERATORS[params.generator].slots) regenerate(state, params, { vehicle, waypoints: state.setup.waypoints, ...state.userEndpoints });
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
  if (name === 'shape') return state.change(state.vehicle ? { vehicle: withShape(given, state.vehicle, String(value)) } : {});
  // `wheelbase` and `max_steer` also define the turning radius, and the daemon accepts only one of the two ways.
  const base = name === 'turning_radius' ? { ...given, wheelbase: undefined, max_steer: undefined } : given;
  state.change({ vehicle: withField(base, name, name === 'footprint' ? readFootprint(String(value)) : value) });
}

/**
 * @param {WorkbenchState} state
 * @param {"start" | "goal"} endpoint
 */
function setUpPose(state, endpoint) {
  const fields = new Fields(endpoint, (name, value) => runAndShowError(() => {
    const givesHeading = endpoint === 'goal' && name === '2' && value !== undefined;
    state.change({ [endpoint]: withCoordinate(state.setup[endpoint], name, value), ...(givesHeading && { anyHeading: undefined }) });
  }));
  byId('poses').append(fields.element);
  state.addEventListener('change', () => {
    if (armOf(state.setup)) return;
    const shown = shownPose(state.setup[endpoint].slice(0, endpoint === 'goal' && state.setup.anyHeading ? 2 : 3));
    fields.show(poseFields(capitalise(endpoint)), shown, { 2: 'any', ...shown });
  });
}
