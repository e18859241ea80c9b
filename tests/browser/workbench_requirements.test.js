// A margin, a goal of any heading, stopping within tolerance, waypoints and the shapes of a body, on the workbench.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { idOf, useBrowser } from './browser.js';
import { centreOf, colourAt, copiedText, drag, linkTo, NO_ANIMATION, paste, projection, requestShown, type, waitForSummary, YARD } from './workbench.js';

const site = useBrowser();

test('what is asked of the planners reaches both panes, and survives a link, undo and a match', async () => {
  await site.visit(await linkTo({}), async (page) => {
    await waitForSummary(page, /^24.0 m/);
    const pixelOf = await projection(page);
    await type(page, 'Margin (m)', '0,5');
    await page.getByLabel('Any heading at the goal').check();
    await page.getByLabel('Stop anywhere within tolerance').check();
    await type(page, 'Goal within (m)', '2');
    for (const count of [1, 2]) {
      await page.getByRole('button', { name: 'Add a waypoint' }).click();
      await type(page, `Waypoint ${count} x`, String(10 * count));
    }
    await page.getByLabel('Remove waypoint 1').click();
    await drag(page, await centreOf(page, '.waypoint .pin'), pixelOf([18, 18]));
    await waitForSummary(page, /^Waypoint 1 is blocked/);
    await drag(page, await centreOf(page, '.waypoint .pin'), pixelOf([18, 28]));
    await waitForSummary(page, /^[4-7]\d\.\d m/);

    const request = await requestShown(page);
    const { goal, waypoints, options, tolerance } = request;
    assert.deepEqual([goal, waypoints.map((waypoint) => waypoint.map(Math.round)), options, tolerance], [[30, 7.5], [[18, 28]], { margin: 0.5, arrive: 'within_tolerance' }, { position: 2 }]);

    await paste(page, '6 7.5 0\n30 7.5 0');
    await waitForSummary(page, /^Misses a waypoint/, 1);
    await page.selectOption('#second-planner', '');

    const link = await copiedText(page, 'Copy a link');
    await page.goto('about:blank');
    await page.goto(link);
    await waitForSummary(page, /^[4-7]\d\.\d m/);
    assert.deepEqual(await requestShown(page), request);

    await page.getByText('Paint', { exact: true }).click();
    await page.mouse.click(...pixelOf([1.5, 34.5]));
    await page.selectOption('#world', 'valet');
    await page.locator('.waypoint').waitFor({ state: 'detached' });
    assert.equal((await requestShown(page)).options, undefined);
    for (let step = 0; step < 2; step++) await page.getByLabel('Undo').click();
    assert.deepEqual(await requestShown(page), request);

    await page.getByText('Play it as a match').click();
    await page.getByRole('button', { name: 'Drive it as a Valet match' }).click();
    await page.waitForURL(/\/match\?/);
    await site.daemon.patch(`/v1/matches/${idOf(page)}`, { speed: 'max' });
    const { result, agents } = await site.read(idOf(page), '?wait=60');
    assert.deepEqual([result.outcome, agents.driver.agent], ['parked', 'remote']);
  }, NO_ANIMATION);
});

test('a path that breaks the margin is marked, and a refusal says whether it is proved', async () => {
  // This path passes the block 2 m from its axle, and the car is 1.8 m wide.
  const path = [[12, 13, 0], [24, 13, 0]];
  await site.visit(await linkTo({ start: [8, 7.5, 0], goal: [27, 7.5, 0], margin: 1.5, sources: [...YARD.sources, { path }] }), async (page) => {
    await page.locator('#own-path').evaluate((details) => (details.open = true));
    await page.getByRole('row', { name: /Inside the margin \(m\) ✕ 0\.4 / }).waitFor();
    await page.goto(await linkTo({ world: { cell_size: 3, rows: Array(12).fill('.....##.....') } }));
    await waitForSummary(page, /^No path exists \(proved\)/);
    await page.goto('/workbench#example=narrow-passage');
    await waitForSummary(page, /^No path found \(not proved\)/);
  }, NO_ANIMATION);
});

test('a round or polygonal body is sent and drawn as it is', async () => {
  await site.visit(await linkTo({ layers: ['swept'] }), async (page) => {
    await waitForSummary(page, /^24.0 m/);
    const pixelOf = await projection(page);
    const coloursAt = (...points) => Promise.all(points.map((point) => colourAt(page, pixelOf(point))));
    await type(page, 'Speed (m/s)', '');
    await page.getByLabel('Shape').selectOption('polygon');
    await type(page, 'Corners (m)', '[(-1, -1), (3, -1), (-1, 4)]');
    await waitForSummary(page, /^24.0 m/);
    assert.deepEqual((await requestShown(page)).vehicle, { preset: 'car', footprint: [[-1, -1], [3, -1], [-1, 4]] });
    assert.deepEqual(await coloursAt([16.5, 11], [16.5, 5.5], [32, 11]), ['swept', 'ground', 'ground']);

    await page.getByLabel('Shape').selectOption('circle');
    await type(page, 'Radius (m)', '2.5');
    await type(page, 'Rear overhang (m)', '0.5');
    await waitForSummary(page, /^24.0 m/);
    assert.deepEqual((await requestShown(page)).vehicle, { preset: 'car', radius: 2.5, rear_overhang: 0.5 });
    // The disc's centre is 2 m ahead of the pose, which starts at x = 6.
    assert.deepEqual(await coloursAt([16.5, 5.5], [4.5, 7], [5.7, 5.3]), ['swept', 'ground', 'ground']);
  }, NO_ANIMATION);
});
