// A short run of the pages in Firefox.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { instructorToken } from '../support/classroom.js';
import { eventually, startDaemon } from '../support/daemon.js';
import { assertBackKeepsChoices } from './back_button.js';
import { idOf, launchFirefox, canvasPixels, waitForText, useBrowser } from './browser.js';

const site = useBrowser({}, launchFirefox);

test('a double click starts one match, which plays to its end and is replayed', async () => {
  await site.visit('/', async (page) => {
    await page.getByText('Change the rules').click();
    await page.getByLabel('Duration').fill('60');
    await page.getByLabel('Speed').selectOption('300');
    // By script: Firefox's driver fails if a mouse button is pressed while one page replaces another.
    await page.locator('#submit').evaluate((button) => {
      button.click();
      setTimeout(() => button.click(), 150);
    });
    await waitForText(page, '#status', 'Final');
    const { matches } = (await site.daemon.get('/v1/matches')).body;
    assert.deepEqual(matches.map(({ id }) => id), [idOf(page)]);
    await waitForText(page, '#score-wumpus', matches[0].scores.wumpus);
    const last = await canvasPixels(page);
    await page.keyboard.press('Home');
    await waitForText(page, '#tick', 0);
    assert.ok((await canvasPixels(page)) !== last);
  });
});

test('Back keeps the choices, with the back/forward cache', async () => {
  await site.visit('/', (page) => assertBackKeepsChoices(site, page, { cached: true }));
});

test('Back keeps the choices, without the back/forward cache', async () => {
  await site.visit('/', async (page) => {
    // Firefox caches no page that listens for this.
    await page.evaluate(() => window.addEventListener('unload', () => {}));
    await assertBackKeepsChoices(site, page, { cached: false });
  });
});

test('the workbench plans, a series ends, the reference opens and the instructor signs in', async (t) => {
  const classroom = await startDaemon({ args: ['--class'] });
  t.after(() => classroom.stop());
  const { body: series } = await site.daemon.post('/v1/series', { game: 'valet', seed: 7, rounds: 1 });
  await site.visit('/workbench', async (page) => {
    await page.locator('#statistics', { hasText: 'Expansions' }).waitFor({ state: 'attached' });
    await eventually(async () => page.evaluate(() => location.hash.length > 1));
    await page.goto(series.watch_url);
    await waitForText(page, 'h1', '1 of 1 parked');
    await page.goto('/reference');
    await page.getByText('Start a match').first().waitFor();
    await page.goto(`${classroom.url}/class`);
    await page.getByLabel('Your token').fill(instructorToken(classroom));
    await page.getByRole('button', { name: 'Sign in' }).click();
    await page.getByText('No assignment has been set').waitFor();
  }, { fastPolling: true });
});
