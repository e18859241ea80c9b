// Taking work away: figures, code or a link.
import { runOnce } from '../../lib/actions.js';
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
import { isSmall, isWrittenOut, questionOf, sourceKey, sourceTitle } from '../setup.js';
import { attempt } from '../trouble.js';

/** @typedef {import('../bench.js').Bench} Bench */

/**
 * @param {string} label
 * @param {string} icon
 * @param {() => unknown} action
 */
export function actionButton(label, icon, action) {
  const button = element('button', {}, label);
  setIcon(button, icon);
  button.addEventListener('click', () => attempt(() => runOnce(button, action, button)));
  return button;
}

/**
 * Gives the id of a world that was changed on this page.
 * @param {import('../bench.js').Chart} chart
 */
export async function storeWorld({ name, world }) {
  return (await postWorld('?rows=false', { name: name ? `${name}, changed` : 'Painted', world })).id;
}

/**
 * The setup, with a large world by its id. Only sharing stores a changed world, and no stroke does.
 * @param {Bench} bench
 */
async function briefSetup({ setup, chart }) {
  return chart && isWrittenOut(setup) && !isSmall(chart.world) ? { ...setup, world: await storeWorld(chart) } : setup;
}

/**
 * @param {Bench} bench
 * @param {import('../../draw/camera.js').Camera} camera
 */
export function setUpSharing(bench, camera) {
  byId('exports').append(exportsOf(bench, camera, 0), exportsOf(bench, camera, 1), actionButton('Copy a link', 'link', () => copyLink(bench)));
}

/**
 * @param {Bench} bench
 * @param {import('../../draw/camera.js').Camera} camera
 * @param {number} pane
 */
function exportsOf(bench, camera, pane) {
  const figure = (/** @type {string} */ ending, /** @type {typeof pngFigure} */ make) => actionButton(ending.toUpperCase(), 'download', async () => {
    const scene = sceneOf(bench, pane, { searched: 1, seconds: Infinity });
    if (scene) download(await make(scene, camera), `${sourceKey(bench.setup.sources[pane])}.${ending}`);
  });
  const code = (/** @type {string} */ label, /** @type {(question: import('../setup.js').Question) => string} */ write) =>
    actionButton(label, 'copy', async () => copyText(write(questionOf(await briefSetup(bench), pane)), `Copied the request as ${label}.`));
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
 * A small stored world is also written out, so that the link works where that world is not stored.
 * @param {Bench} bench
 */
async function copyLink(bench) {
  const [{ chart }, setup] = [bench, await briefSetup(bench)];
  const isCopied = typeof setup.world === 'string' && chart && isSmall(chart.world);
  const copy = isCopied ? { world: chart.world, base: setup.base ?? setup.world ?? undefined } : {};
  const fragment = await toFragment({ ...setup, ...copy, name: chart?.name ?? undefined });
  await copyText(`${location.origin}${location.pathname}#${fragment}`, 'Copied a link to this setup.');
}
