// The workbench's examples, and what they show: steps, costs, moves and an arm.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { queryOf } from '../../web/workbench/setup.js';
import { setPlanners } from '../../web/workbench/planners.js';
import { FAILED_REQUEST, useBrowser } from './browser.js';
import { centreOf, drag, NO_ANIMATION, paste, projection, requestShown, type, waitForSummary } from './workbench.js';

const site = useBrowser();
const examples = JSON.parse(readFileSync(new URL('../../web/workbench/examples.json', import.meta.url), 'utf8'));

test('each example makes its point', async () => {
  setPlanners((await site.daemon.get('/v1/planners')).body.planners);
  const fewerExpansions = (first, second) => second.status === 'solved' && 1.25 * second.stats.expansions < first.stats.expansions;
  const points = {
    weighted: (first, second) => fewerExpansions(first, second) && second.cost > first.cost,
    replanning: (first, second) => fewerExpansions(first, second) && second.stats.replans > 3,
    'bug-trap': fewerExpansions,
    'narrow-passage': (first, second) => first.status === 'no_path' && second.status === 'solved',
    informed: (first, second) => second.cost < first.cost,
    'configuration-space': (first) => first.path.length > 2,
  };
  for (const [name, { setup }] of Object.entries(examples)) {
    const answers = await Promise.all(setup.sources.map(async (_, pane) => (await site.daemon.post('/v1/plans', queryOf(setup, pane).body)).body));
    assert.ok(points[name](...answers), name);
  }
});

test('a search is stepped through, costs are painted, an arm is dragged, and Back leaves its example', async () => {
  await site.visit('/workbench#example=weighted', async (page) => {
    await waitForSummary(page, /expansions/);
    await waitForSummary(page, /expansions/, 1);
    await page.getByLabel('One step of the search').click();
    // The goal is 14 cells from the start, and the second pane doubles that estimate.
    for (const f of [14, 28]) await page.getByText(`expands (1, 8) with g = 0 and f = ${f}, opens 8 cells`).waitFor();

    const pixelOf = await projection(page, examples.weighted.setup);
    await page.locator('#cost-tool').click();
    await drag(page, pixelOf([6.5, 16.5]), pixelOf([6.5, 0.5]));
    await page.selectOption('#moves', { label: '4 neighbours' });
    // The way is 14 cells across, 5 down and 5 up again, and crosses one cell that costs 4 more than the others.
    await waitForSummary(page, /^24.0 m · cost 28 /);
    const { world, moves } = await requestShown(page);
    assert.deepEqual([world.costs.map((row) => row[6]), moves], [Array(17).fill(5), { neighbours: 4 }]);

    await page.waitForTimeout(400);
    await page.getByRole('link', { name: 'Configuration space' }).click();
    await waitForSummary(page, /^[\d.]+ rad/);
    await drag(page, await centreOf(page, '.configurations .start .pin'), await centreOf(page, '.configurations .goal .pin'));
    const { start, goal } = await requestShown(page);
    assert.ok(start.every((angle, joint) => Math.abs(angle - goal[joint]) < 0.05), String(start));
    await paste(page, '0 0\n1.5 0');
    await waitForSummary(page, /^(Collides|Misses the start)/, 1);
    await type(page, 'Joints', '5');
    await waitForSummary(page, /^[\d.]+ rad/);
    assert.equal(await page.locator('.configurations').count(), 0);
    await page.locator('.banner:visible', { hasText: /5 (joint|angle)/ }).waitFor();

    await page.goBack();
    await waitForSummary(page, /^24.0 m · cost 28 /);
  }, { ...NO_ANIMATION, expected: FAILED_REQUEST });
});
