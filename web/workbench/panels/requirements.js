// The panel for what is asked of every planner: a margin, how to arrive, and waypoints.
import { distance, interpolatePoses } from '../../draw/geometry.js';
import { byId, element } from '../../lib/dom.js';
import { withField } from '../../lib/forms.js';
import { setIcon } from '../../lib/icons.js';
import { TOLERANCE } from '../../lib/tolerance.js';
import { armOf } from '../arm.js';
import { runAndShowError } from '../errors.js';
import { Fields } from '../fields.js';
import { MAX_WAYPOINTS } from '../link.js';
import { hasVehicle } from '../setup.js';
import { poseFields, shownPose, withCoordinate } from './pose.js';

/** @typedef {import('../state.js').WorkbenchState} WorkbenchState */

const MARGIN = { name: 'margin', label: 'Margin (m)', help: 'Keep this far from every obstacle. For a soft wish, set a planner’s wished clearance.' };
const ANY_HEADING = { name: 'anyHeading', label: 'Any heading at the goal', flag: true };
const ARRIVE = { name: 'arrive', label: 'Stop anywhere within tolerance', flag: true };
const TOLERANCES = [{ name: 'tolerance/position', label: 'Goal within (m)' }, { name: 'tolerance/heading', label: 'Heading within (rad)' }];

/** @param {WorkbenchState} state */
export function setUpRequirements(state) {
  const fields = new Fields('', (name, value) => {
    const [key] = name.split('/');
    const changed = withField(state.setup, name, name === 'arrive' && value ? 'within_tolerance' : value)[key];
    const isEmpty = !changed || (key === 'tolerance' && Object.keys(changed).length === 0);
    state.change({ [key]: isEmpty ? undefined : changed });
  });
  byId('requirement-fields').append(fields.element);
  state.addEventListener('change', () => {
    const { setup } = state;
    const offered = armOf(setup) ? [{ ...MARGIN, help: undefined }] : [MARGIN, ANY_HEADING, ARRIVE, ...TOLERANCES];
    fields.element.hidden = !setup.sources.some((_, pane) => hasVehicle(setup, pane));
    fields.show(offered, setup, { margin: 0, tolerance: TOLERANCE });
  });
  setUpWaypoints(state);
}

/** @param {WorkbenchState} state */
function setUpWaypoints(state) {
  const add = byId('add-waypoint', HTMLButtonElement);
  /** @type {ReturnType<typeof waypointRow>[]} */
  const rows = [];
  add.addEventListener('click', () => state.loaded && state.change({ waypoints: [...(state.setup.waypoints ?? []), nextWaypoint(state)] }));
  state.addEventListener('change', () => {
    const { waypoints = [] } = state.setup;
    for (const { row } of rows.splice(waypoints.length)) row.remove();
    waypoints.forEach((waypoint, index) => {
      rows[index] ??= waypointRow(state, index);
      if (!rows[index].row.isConnected) byId('waypoints').append(rows[index].row);
      rows[index].fields.show(poseFields(`Waypoint ${index + 1}`), shownPose(waypoint), { 2: 'any' });
    });
    add.hidden = Boolean(armOf(state.setup));
    add.disabled = waypoints.length >= MAX_WAYPOINTS;
  });
}

/**
 * A new waypoint lies halfway along the last leg of the path, where the robot fits. Without a path, it lies halfway to the goal.
 * @param {WorkbenchState} state
 */
function nextWaypoint({ setup: { start, goal, waypoints = [] }, results }) {
  const last = waypoints.at(-1) ?? start;
  const trajectory = results[0]?.trajectory;
  let middle = interpolatePoses(last, goal, 0.5);
  if (trajectory) {
    const poses = Array.from({ length: 201 }, (_, index) => trajectory.poseAt((trajectory.seconds * index) / 200));
    const distances = poses.map((pose) => distance(pose, last));
    middle = poses[(distances.indexOf(Math.min(...distances)) + poses.length) >> 1];
  }
  return middle.slice(0, 2).map((coordinate) => Number(coordinate.toFixed(3)));
}

/**
 * @param {WorkbenchState} state
 * @param {number} index
 */
function waypointRow(state, index) {
  const fields = new Fields(`waypoints/${index}`, (name, value) => runAndShowError(() => {
    const { waypoints = [] } = state.setup;
    const waypoint = name === '2' && value === undefined ? waypoints[index].slice(0, 2) : withCoordinate(waypoints[index], name, value);
    state.change({ waypoints: waypoints.with(index, waypoint) });
  }));
  const remove = element('button', { class: 'quiet square', 'aria-label': `Remove waypoint ${index + 1}`, title: 'Remove' });
  setIcon(remove, 'close');
  remove.addEventListener('click', (event) => {
    // After the first click of a double click, the next waypoint is in this row.
    if (event.detail > 1) return;
    const rest = (state.setup.waypoints ?? []).toSpliced(index, 1);
    state.change({ waypoints: rest.length > 0 ? rest : undefined });
  });
  return { fields, row: element('div', { class: 'with-button' }, fields.element, remove) };
}
