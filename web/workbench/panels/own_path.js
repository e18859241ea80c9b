// The panel for the user's own path: the frame in which it is read, and the referee's result for each criterion.
import { byId, element, setContent } from '../../lib/dom.js';
import { withField } from '../../lib/forms.js';
import { Fields } from '../fields.js';
import { criteriaTable } from '../report.js';

const FRAME = [
  { name: 'y', label: 'y points', options: ['up', 'down'] },
  { name: 'angles', label: 'Angles', options: ['radians', 'degrees'] },
  { name: 'reference', label: 'Poses are of the', options: ['rear_axle', 'centre'] },
  { name: 'scale', label: 'Metres per unit' },
];

/** @param {import('../state.js').WorkbenchState} state */
export function setUpOwnPath(state) {
  const frame = new Fields('path_frame', (name, value) => state.setSource(1, withField(state.setup.sources[1], `path_frame/${name}`, value)));
  byId('frame').append(frame.element);
  byId('use-path-ends').addEventListener('click', () => {
    const poses = state.results[1]?.trajectory?.poses;
    const full = (/** @type {number[]} */ [x, y, heading = 0, ...trailer]) => [x, y, heading, ...trailer];
    if (poses) state.change({ start: full(poses[0]), goal: full(poses[poses.length - 1]) });
  });
  state.addEventListener('change', () => {
    const [source, criteria] = [state.setup.sources[1], state.results[1]?.answer?.criteria];
    byId('verdict').hidden = !source || Boolean(source.planner);
    byId('frame').hidden = !source?.path;
    frame.show(FRAME, source?.path_frame, { scale: 1 });
    setContent(byId('criteria'), criteria ? criteriaTable(criteria) : element('div'));
  });
}
