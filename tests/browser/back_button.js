// Tests the Back button in the lobby. After going back, the page is driven by scripts, since Playwright loses track of a page that Firefox has cached.
import assert from 'node:assert/strict';
import { eventually } from '../support/daemon.js';

/** Calls `read` in the page until it returns a value. It may fail while one page replaces another. */
async function waitForValue(page, read) {
  let value;
  await eventually(async () => (value = await page.evaluate(read).catch(() => undefined)));
  return value;
}

const openedMatch = (page) => waitForValue(page, () => document.getElementById('title')?.textContent && new URLSearchParams(location.search).get('id'));

/** Runs in the page. A browser may refuse to cache a page with a request under way, so this stops the lobby's polling. */
async function stopPolling() {
  const { fetch } = window;
  // The next round of polling begins only after the last has ended.
  await new Promise((resolve) => {
    window.fetch = (path, options) => {
      if (options.method !== 'GET') return fetch(path, options);
      if (path.startsWith('/v1/matches')) resolve();
      return new Promise(() => {});
    };
  });
  // A check of the connection that was sent earlier ends before this one.
  await (await fetch('/healthz')).text();
}

/** Starts a Valet match, goes back, and starts it again. `cached` is whether the browser must have kept the lobby. */
export async function assertBackKeepsChoices(site, page, { cached }) {
  await page.locator('#matches > *').waitFor();
  const quiet = cached && page.evaluate(stopPolling);
  await page.evaluate(() => (window.wasKept = true));
  await page.selectOption('#game', 'Valet');
  await page.getByLabel('Vehicle').selectOption('Point');
  await page.getByRole('combobox', { name: 'Driver' }).selectOption('Textbook');
  await page.getByLabel('Speed').selectOption('2');
  await page.getByText('Change the rules').click();
  await page.getByLabel('Duration').fill('90');
  await quiet;
  await page.getByRole('button', { name: 'Start match' }).click();
  const first = await openedMatch(page);
  await page.evaluate(() => history.back());
  const lobby = await waitForValue(page, () => document.querySelector('#matches > *') && {
    cached: window.wasKept === true,
    menus: [...document.querySelectorAll('#start select')].map((menu) => menu.selectedOptions[0].text),
    rulesOpen: document.querySelector('details').open,
  });
  assert.deepEqual(lobby, { cached, menus: ['Valet', '2×', 'Point', 'Kerb', 'Textbook', 'bash, zsh'], rulesOpen: true });
  await page.evaluate(() => document.getElementById('submit').click());
  const { id, speed, result, agents, rules } = await site.read(await openedMatch(page));
  assert.notEqual(id, first);
  assert.deepEqual([speed, result.vehicle, agents.driver.agent, rules.duration], [2, 'point', 'textbook', 90]);
}
