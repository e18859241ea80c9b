// The experiments page.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { deflateSync } from 'node:zlib';
import { assertFitsWidth, downloaded, FAILED_REQUEST, useBrowser } from './browser.js';

const site = useBrowser();
const OPEN = { world: { bounds: [0, 0, 9, 9] }, vehicle: 'point', start: [2, 2, 0], goal: [7, 7, 0] };
const linkTo = (setup) => `/experiments#${deflateSync(JSON.stringify(setup)).toString('base64url')}`;
const file = (name, content) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(content) });
const names = (page) => page.locator('#results td:first-child').allTextContents();

test('a first visit runs an example, and fits a phone', () =>
  site.visit('/experiments', async (page) => {
    await page.locator('figure', { hasText: 'Best cost so far' }).waitFor({ timeout: 120000 });
    assert.ok((await names(page)).length > 1);
    await assertFitsWidth(page);
    const { name, bytes } = await downloaded(page, () => page.getByText('Runs as CSV').click());
    assert.deepEqual([name, String(bytes).split(',')[0]], ['runs.csv', 'planner']);
  }, { viewport: { width: 380, height: 700 } }));

test('a link opens its problem, a refusal is shown, and the address keeps the setup', () =>
  site.visit(linkTo({ request: OPEN, planners: [{ planner: 'rrt', options: { trace: true } }], seeds: 2 }), async (page) => {
    await page.getByLabel('Add a planner').selectOption('rrt');
    await page.click('#run');
    await page.locator('#setup [role=alert]', { hasText: 'listed twice' }).waitFor();
    await page.locator('#entries summary').last().click();
    await page.getByLabel('Range').last().fill('1,5');
    await page.dblclick('#run');
    await page.locator('#results table').waitFor();
    assert.deepEqual(await names(page), ['Random tree (RRT)', 'Random tree (RRT) range=1.5']);
    await page.reload();
    await page.locator('#entries small', { hasText: 'range=1.5' }).waitFor();
  }, { expected: FAILED_REQUEST }));

test('Cancel ends a long experiment, and files give the problems', () =>
  site.visit(linkTo({ request: OPEN, planners: [{ planner: 'rrt_star', options: { max_expansions: 1e6 } }], seeds: 999 }), async (page) => {
    await page.click('#run');
    await page.getByText('of 999 runs').waitFor();
    await page.click('#cancel');
    await page.locator('#run').waitFor();
    await page.setInputFiles('#files', file('list.jsonl', '{}\n{'));
    await page.getByText('list.jsonl, line 2').waitFor();
    await page.setInputFiles('#files', [file('a.map', 'type octile\nheight 1\nwidth 3\nmap\n...\n'), file('a.scen', 'version 1\n0 a.map 3 1 0 0 2 0 2\n0 a.map 3 1 0 0 1 0 1\n')]);
    await page.locator('#problem option:checked', { hasText: 'a.map' }).waitFor({ state: 'attached' });
    await page.click('#run');
    await page.getByText('2 runs each').waitFor();
  }));
