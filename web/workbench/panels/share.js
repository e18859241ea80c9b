// Taking work away: figures, code, a link, or a match.
import { GAMES } from '../../games/games.js';
import { pagePath, request } from '../../lib/api.js';
import { byId, element, setText } from '../../lib/dom.js';
import { download } from '../../lib/download.js';
import { setIcon } from '../../lib/icons.js';
import { isInClass } from '../../lib/session.js';
import { copyText } from '../../lib/shell.js';
import { curlCommand, pythonProgram } from '../../lib/snippets.js';
import { postWorld } from '../bench.js';
import { pngFigure, svgFigure } from '../figure.js';
import { toFragment } from '../link.js';
import { sceneOf } from '../scene.js';
import { isSmall, questionOf, sourceKey, sourceTitle } from '../setup.js';
import { attempt } from '../trouble.js';

/** @typedef {import('../bench.js').Bench} Bench */

/**
 * @param {Bench} bench
 * @param {string} label
 * @param {string} icon
 * @param {() => unknown} run Once the world can be named.
 */
function action(bench, label, icon, run) {
  const button = element('button', {}, label);
  setIcon(button, icon);
  button.addEventListener('click', () => attempt(() => bench.store().then(run)));
  return button;
}

/**
 * @param {Bench} bench
 * @param {import('../../draw/camera.js').Camera} camera
 */
export function setUpSharing(bench, camera) {
  byId('exports').append(exportsOf(bench, camera, 0), exportsOf(bench, camera, 1), action(bench, 'Copy a link', 'link', () => copyLink(bench)));
  for (const [name, { fromProblem }] of Object.entries(GAMES)) {
    const button = action(bench, fromProblem.label, 'play', () => startMatch(bench, name));
    byId('matches').append(button);
    bench.addEventListener('change', () => (button.disabled = !bench.chart || !fromProblem.fields(bench.setup, bench.chart.world)));
  }
}

/**
 * @param {Bench} bench
 * @param {import('../../draw/camera.js').Camera} camera
 * @param {number} pane
 */
function exportsOf(bench, camera, pane) {
  const figure = (/** @type {string} */ ending, /** @type {typeof pngFigure} */ make) => action(bench, ending.toUpperCase(), 'download', async () => {
    const scene = sceneOf(bench, pane, { searched: 1, seconds: Infinity });
    if (scene) download(await make(scene, camera), `${sourceKey(bench.setup.sources[pane])}.${ending}`);
  });
  const code = (/** @type {string} */ label, /** @type {(question: import('../setup.js').Question) => string} */ write) =>
    action(bench, label, 'copy', () => copyText(write(questionOf(bench.setup, pane)), `Copied the request as ${label}.`));
  const title = element('h2');
  const group = element('section', {}, title, element('div', { class: 'buttons' },
    figure('png', pngFigure),
    figure('svg', svgFigure),
    code('curl', ({ route, body }) => curlCommand(location.origin + route, body, isInClass())),
    code('Python', ({ method, body }) => pythonProgram(location.origin, method, body)),
  ));
  bench.addEventListener('change', () => {
    const source = bench.setup.sources[pane];
    group.hidden = !source;
    if (source) setText(title, sourceTitle(source));
  });
  return group;
}

/**
 * A small stored world is written out, so that the link outlasts the daemon's memory.
 * @param {Bench} bench
 */
async function copyLink({ setup, chart }) {
  const world = typeof setup.world === 'string' && chart && isSmall(chart.world) ? chart.world : setup.world;
  await copyText(`${location.origin}${location.pathname}#${await toFragment({ ...setup, world })}`, 'Copied a link to this setup.');
}

/**
 * @param {Bench} bench
 * @param {string} game
 */
async function startMatch({ setup, chart }, game) {
  if (!chart) return;
  const { speed, fromProblem } = GAMES[game];
  const isWrittenOut = typeof setup.world === 'object' && !setup.world?.generator;
  const world = isWrittenOut ? (await postWorld('?rows=false', { name: 'Painted', world: chart.world })).id : setup.world;
  const { id } = await request('POST', '/v1/matches', { game, speed, world, ...fromProblem.fields(setup, chart.world) });
  location.assign(pagePath('match', id));
}
