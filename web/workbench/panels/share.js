// The "Download and share" panel: images, the request as code, and a link.
import { goTo, runOnce } from '../../lib/actions.js';
import { copyText } from '../../lib/clipboard.js';
import { byId, element, setText } from '../../lib/dom.js';
import { download } from '../../lib/files.js';
import { setIcon } from '../../lib/icons.js';
import { wheelUrl } from '../../lib/python_client.js';
import { isInClass } from '../../lib/session.js';
import { currentShell, followShell, shellMenu } from '../../lib/shell.js';
import { pythonProgram, requestCommand } from '../../lib/snippets.js';
import { runAndShowError } from '../errors.js';
import { pngImage, svgImage } from '../image_export.js';
import { toFragment } from '../link.js';
import { sourceKey, sourceTitle } from '../planners.js';
import { sceneOf } from '../scene.js';
import { hasVehicle, isInlineWorld, isSmall, optionsOf, queryOf } from '../setup.js';
import { postWorld } from '../state.js';

/** @typedef {import('../state.js').WorkbenchState} WorkbenchState */

/**
 * @param {string} label
 * @param {string} icon
 * @param {() => unknown} action
 */
export function actionButton(label, icon, action) {
  const button = element('button', {}, label);
  setIcon(button, icon);
  button.addEventListener('click', () => runAndShowError(() => runOnce(button, action, button)));
  return button;
}

/**
 * Stores a world that was changed on this page, and returns its id.
 * @param {import('../state.js').LoadedWorld} loaded
 */
export async function storeWorld({ name, world }) {
  return (await postWorld('?rows=false', { name: name ? `${name}, changed` : 'Painted', world })).id;
}

/**
 * The setup for a link or a snippet. A large changed world is stored first, and referred to by its id.
 * @param {WorkbenchState} state
 */
async function shareableSetup({ setup, loaded }) {
  return loaded && isInlineWorld(setup) && !isSmall(loaded.world) ? { ...setup, world: await storeWorld(loaded) } : setup;
}

/**
 * @param {WorkbenchState} state
 * @param {import('../../draw/camera.js').Camera} camera
 */
export function setUpSharing(state, camera) {
  const shell = element('div', { class: 'split-row' }, element('p', { class: 'muted' }, 'Commands are for'), shellMenu());
  byId('exports').append(exportsOf(state, camera, 0), exportsOf(state, camera, 1), shell, actionButton('Copy a link', 'link', () => copyLink(state)),
    actionButton('Run it over many seeds', 'dice', () => openExperiment(state)));
}

/** @param {WorkbenchState} state Opens the page of experiments with its problem and planners. */
async function openExperiment(state) {
  const setup = await shareableSetup(state);
  const request = { ...queryOf(setup, 0).body, planner: undefined, options: undefined };
  const planners = setup.sources.flatMap(({ planner }, pane) => (planner && hasVehicle(setup, pane) === hasVehicle(setup, 0) ? [{ planner, options: optionsOf(setup, pane) }] : []));
  goTo(`/experiments#${await toFragment({ request, planners })}`);
}

/**
 * @param {WorkbenchState} state
 * @param {import('../../draw/camera.js').Camera} camera
 * @param {number} pane
 */
function exportsOf(state, camera, pane) {
  const imageButton = (/** @type {string} */ extension, /** @type {typeof pngImage} */ make) => actionButton(extension.toUpperCase(), 'download', async () => {
    const scene = sceneOf(state, pane, { searchFraction: 1, seconds: Infinity });
    if (scene) download(await make(scene, camera), `${sourceKey(state.setup.sources[pane])}.${extension}`);
  });
  const codeButton = (/** @type {string} */ label, /** @type {(query: import('../setup.js').Query) => string | Promise<string>} */ write) => {
    const button = actionButton(label, 'copy', async () => copyText(await write(queryOf(await shareableSetup(state), pane)), `Copied the request as ${button.textContent}.`));
    return button;
  };
  const command = codeButton('curl', ({ route, body }) => requestCommand(currentShell(), { url: location.origin + route, body, token: isInClass() }));
  followShell((shell) => command.lastChild?.replaceWith(shell === 'posix' ? 'curl' : 'PowerShell'));
  const title = element('h2');
  const group = element('section', {}, title, element('div', { class: 'buttons' },
    imageButton('png', pngImage),
    imageButton('svg', svgImage),
    command,
    codeButton('Python', async ({ method, body }) => pythonProgram(location.origin, await wheelUrl(), method, body)),
  ));
  state.addEventListener('change', () => {
    const source = state.setup.sources[pane];
    group.hidden = !source;
    if (source) setText(title, sourceTitle(source));
  });
  return group;
}

/**
 * A small stored world is copied into the link, so that the link also works on a daemon that does not have it.
 * @param {WorkbenchState} state
 */
async function copyLink(state) {
  const [{ loaded }, setup] = [state, await shareableSetup(state)];
  const isCopied = typeof setup.world === 'string' && loaded && isSmall(loaded.world);
  const copy = isCopied ? { world: loaded.world, base: setup.base ?? setup.world ?? undefined } : {};
  const fragment = await toFragment({ ...setup, ...copy, name: loaded?.name ?? undefined });
  await copyText(`${location.origin}${location.pathname}#${fragment}`, 'Copied a link to this setup.');
}
