// How the student's path is read, and how it fares on each criterion.
import { byId, element, setContent } from '../../lib/dom.js';
import { withField } from '../../lib/nested.js';
import { Fields } from '../fields.js';
import { criteriaTable } from '../report.js';

const FRAME = [
  { name: 'y', label: 'y points', options: ['up', 'down'] },
  { name: 'angles', label: 'Angles', options: ['radians', 'degrees'] },
  { name: 'reference', label: 'Poses are of the', options: ['rear_axle', 'centre'] },
  { name: 'scale', label: 'Metres per unit' },
];

/** @param {import('../bench.js').Bench} bench */
export function setUpVerdict(bench) {
  const frame = new Fields('path_frame', (name, value) => bench.setSource(1, withField(bench.setup.sources[1], `path_frame/${name}`, value)));
  byId('frame').append(frame.element);
  byId('adopt').addEventListener('click', () => {
    const poses = bench.results[1]?.track?.poses;
    const full = (/** @type {number[]} */ [x, y, heading = 0, ...trailer]) => [x, y, heading, ...trailer];
    if (poses) bench.change({ start: full(poses[0]), goal: full(poses[poses.length - 1]) });
  });
  bench.addEventListener('change', () => {
    const [source, criteria] = [bench.setup.sources[1], bench.results[1]?.answer?.criteria];
    byId('verdict').hidden = !source || Boolean(source.planner);
    byId('frame').hidden = !source?.path;
    frame.show(FRAME, source?.path_frame, { scale: 1 });
    setContent(byId('criteria'), criteria ? criteriaTable(criteria) : element('div'));
  });
}
