// The menu of rules for moves between cells.
import { byId } from '../../lib/dom.js';
import { showMenu } from '../fields.js';
import { hasGridPlanner } from '../setup.js';

/** @type {Record<string, {title: string, moves?: import('../setup.js').Json}>} */
const RULES = {
  four: { title: '4 neighbours', moves: { neighbours: 4 } },
  eight: { title: '8 neighbours' },
  cut: { title: '8, and may cut a corner', moves: { neighbours: 8, cut_corners: true } },
  squeeze: { title: '8, and may squeeze between corners', moves: { neighbours: 8, cut_corners: true, squeeze: true } },
};

/** @param {import('../state.js').WorkbenchState} state */
export function setUpMoves(state) {
  const menu = byId('moves', HTMLSelectElement);
  menu.addEventListener('change', () => state.change({ moves: RULES[menu.value].moves }));
  state.addEventListener('change', () => {
    const { neighbours, cut_corners, squeeze } = state.setup.moves ?? {};
    byId('moves-field').hidden = !hasGridPlanner(state.setup);
    showMenu(menu, Object.entries(RULES).map(([key, { title }]) => [key, title]), neighbours === 4 ? 'four' : squeeze ? 'squeeze' : cut_corners ? 'cut' : 'eight');
  });
}
