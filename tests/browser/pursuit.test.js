// Pursuit's matches.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { remote } from '../support/seats.js';
import { canvasPixels, idOf, useBrowser, waitForText } from './browser.js';

const site = useBrowser();

test('each task, started in the lobby, is won and can be wound back', async () => {
  await site.visit('about:blank', async (page) => {
    for (const [task, outcome] of Object.entries({ Explore: 'Reached the goal', Intercept: 'Caught the target', Evade: 'Reached the goal' })) {
      await page.goto('/');
      await page.selectOption('#game', 'Pursuit');
      await page.getByLabel('Task').selectOption(task);
      await page.getByLabel('Seed').fill('7');
      await page.getByLabel('Speed').selectOption('120');
      await page.getByRole('button', { name: 'Start match' }).click();
      await waitForText(page, '#outcome', outcome);
      const { result, rules } = await site.read(idOf(page));
      await waitForText(page, '#score-robot', result.cost.toFixed(1));
      const end = await canvasPixels(page);
      await page.keyboard.press('Home');
      await waitForText(page, '#score-robot', '0.0');
      await waitForText(page, '#count-chasers', rules.chasers);
      assert.ok((await canvasPixels(page)) !== end);
    }
  });
});

test('a spectator is shown no seed, and told of the fog', async () => {
  const { watch_url } = (await site.daemon.post('/v1/matches', { game: 'pursuit', agents: { robot: remote() } })).body;
  await site.visit(`${watch_url}&veiled=true`, async (page) => {
    await waitForText(page, '#hidden-player', 'The unexplored ground is hidden in this view.');
    await waitForText(page, '#seed', 'secret seed');
  });
});
