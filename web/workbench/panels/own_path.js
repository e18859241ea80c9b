// The panel for the user's own path: the frame in which it is read, and the referee's result for each criterion.
import { isGrid } from '../../draw/geometry.js';
import { byId, element, setContent, setText } from '../../lib/dom.js';
import { withField } from '../../lib/forms.js';
import { armOf } from '../arm.js';
import { explainInWorkbenchTerms } from '../errors.js';
import { Fields } from '../fields.js';
import { criteriaTable, treeNoteOf } from '../report.js';

const FRAME = [
  { name: 'units', label: 'x and y are', options: ['lengths', 'cells'] },
  { name: 'scale', label: 'Metres per unit', help: 'A number, or a fraction such as 1/30.' },
  { name: 'y', label: 'y points', options: ['up', 'down'] },
  { name: 'order', label: 'Order', options: ['xy', 'yx'], help: 'yx gives y, or the row, first.' },
  { name: 'angles', label: 'Angles', options: ['radians', 'degrees'] },
  { name: 'headings', label: 'Headings grow', options: ['towards_y', 'anticlockwise', 'clockwise'], help: 'As seen on the map.' },
  { name: 'origin', label: 'Origin', options: ['map', 'corner'], help: 'The map’s own origin, or its corner as in an image.' },
  { name: 'reference', label: 'Poses are of the', options: ['rear_axle', 'centre'] },
];

/** @param {import('../state.js').WorkbenchState} state */
export function setUpOwnPath(state) {
  const frame = new Fields('path_frame', (name, value) => state.setSource(1, withField(state.setup.sources[1], `path_frame/${name}`, value)));
  byId('frame').append(frame.element);
  byId('use-path-ends').addEventListener('click', () => {
    const poses = state.results[1]?.trajectory?.poses;
    const full = (/** @type {number[]} */ [x, y, heading = 0, ...trailer]) => [x, y, heading, ...trailer];
    const path = poses && armOf(state.setup) && state.setup.sources[1]?.path;
    if (path) state.change({ start: /** @type {number[]} */ (path[0]), goal: /** @type {number[]} */ (path[path.length - 1]) });
    else if (poses) state.change({ start: full(poses[0]), goal: full(poses[poses.length - 1]) });
  });
  state.addEventListener('change', () => {
    const [source, world] = [state.setup.sources[1], state.loaded?.world];
    const { criteria, tree, notes = [] } = state.results[1]?.answer ?? {};
    byId('verdict').hidden = !source || Boolean(source.planner);
    setText(byId('reading'), [source?.reading, treeNoteOf(tree), ...notes.map(explainInWorkbenchTerms)].filter(Boolean).join(' '));
    byId('frame').hidden = !source?.path || Boolean(armOf(state.setup));
    const scale = source?.path_frame?.units === 'cells' && world && isGrid(world) ? world.cell_size : 1;
    frame.show(FRAME, source?.path_frame, { scale });
    setContent(byId('criteria'), criteria ? criteriaTable(criteria) : element('div'));
  });
}
