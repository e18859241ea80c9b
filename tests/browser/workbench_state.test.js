// The workbench's state stays correct, and keeps the user's choices.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { eventually } from '../support/daemon.js';
import { clickTwice, FAILED_REQUEST, idOf, downloaded, waitForText, useBrowser } from './browser.js';
import { centreOf, colourAt, copiedText, drag, dropFiles, linkTo, projection, requestShown, type, waitForSummary, NO_ANIMATION, YARD } from './workbench.js';

const site = useBrowser();

const PLANNED = /expansion/;
const NOT_BLOCKED = /^(?!The (start|goal) is blocked).*expansion/;
const HALL = {
  'hall.map': `type octile\nheight 3\nwidth 20\nmap\n${'.'.repeat(20)}\n${'@'.repeat(19)}.\n${'.'.repeat(20)}\n`,
  'hall.scen': `version 1\n${Array.from({ length: 150 }, (_, index) => `0\thall.map\t20\t3\t0\t0\t${index % 19}\t2\t${40 - (index % 19)}`).join('\n')}`,
};

const storedCount = async () => (await site.daemon.get('/v1/worlds?limit=100')).body.worlds.length;
const worldShown = (page) => page.locator('#world option:checked').textContent();

/** Waits until the address holds the setup, with this field. */
async function reloadOnceSaved(page, field) {
  const holds = async (name) => name in (await (await import('/workbench/link.js')).fromFragment(location.hash.slice(1)).catch(() => ({})));
  await eventually(() => page.evaluate(holds, field));
  await page.reload();
}

async function chooseVehicle(page, label, preset) {
  const isPlanned = (response) => response.url().endsWith('/v1/plans') && response.request().postDataJSON().vehicle === preset;
  await Promise.all([page.waitForResponse(isPlanned), page.getByLabel('Vehicle').selectOption(label)]);
  await waitForSummary(page, NOT_BLOCKED);
}

async function driveAsMatch(page) {
  await page.locator('#matches').evaluate((details) => (details.open = true));
  await clickTwice(page, page.getByRole('button', { name: 'Valet' }));
  await site.daemon.patch(`/v1/matches/${idOf(page)}`, { speed: 'max' });
  return site.read(idOf(page), '?wait=60');
}

test('another vehicle fits at the start and goal that the page chose, and a moved goal stays', async () => {
  await site.visit('/workbench', async (page) => {
    await waitForSummary(page, PLANNED);
    await type(page, 'Most expansions', '50');
    await chooseVehicle(page, 'Fire truck', 'firetruck');
    await type(page, 'Goal x', '26');
    await type(page, 'Goal y', '4.5');
    await chooseVehicle(page, 'Truck and trailer', 'trailer');
    const { start, goal } = await requestShown(page);
    assert.deepEqual([start.slice(0, 2), goal.slice(0, 2)], [[7.5, 34.5], [26, 4.5]]);

    await page.selectOption('#world', 'wildfire');
    await page.locator('#vehicle option:checked', { hasText: 'Fire truck' }).waitFor({ state: 'attached' });
    await chooseVehicle(page, 'Truck and trailer', 'trailer');

    await dropFiles(page, { 'room.json': JSON.stringify({ cell_size: 0.25, rows: Array(80).fill('.'.repeat(80)) }) });
    await page.locator('#vehicle option:checked', { hasText: 'Differential' }).waitFor({ state: 'attached' });
    await chooseVehicle(page, 'Truck and trailer', 'trailer');
  }, { ...NO_ANIMATION, expected: FAILED_REQUEST });
});

test('a match is driven as the chosen planner plans, and only if there is a path', async () => {
  await site.visit('/workbench', async (page) => {
    await waitForSummary(page, PLANNED);
    await dropFiles(page, HALL);
    await waitForSummary(page, /^40.0 m/);
    const onCells = await driveAsMatch(page);
    assert.deepEqual([onCells.result.outcome, onCells.rules.vehicle.type], ['parked', 'point']);
    assert.equal((await site.daemon.get('/v1/matches')).body.matches.length, 1);

    await page.goto(await linkTo({ sources: [{ planner: 'hybrid_astar', options: { preset: 'textbook' } }] }));
    assert.equal((await driveAsMatch(page)).agents.driver.agent, 'textbook');

    const roadmap = { planner: 'prm', options: { shortcuts: 0 } };
    const request = { world: YARD.world, vehicle: 'car', start: YARD.start, goal: [30, 28, 0] };
    await page.goto(await linkTo({ ...request, sources: [roadmap] }));
    const [match, plan] = [await driveAsMatch(page), (await site.daemon.post('/v1/plans', { ...request, ...roadmap })).body];
    assert.deepEqual((await site.daemon.get(`/v1/matches/${match.id}/replay`)).body.orders[0].segments, plan.segments);

    await page.goto(await linkTo({ goal: [18, 18, 0] }));
    await page.getByText('Play it as a match').click();
    await page.getByRole('button', { name: 'Valet' }).click();
    await page.getByRole('alert').getByText('nothing to drive').waitFor();
  }, NO_ANIMATION);
});

test('no match can be started before the world has loaded', async () => {
  await site.visit('about:blank', async (page) => {
    await page.route('**/v1/worlds?keep=false', () => {});
    await page.goto('/workbench');
    assert.deepEqual(await page.locator('#matches button').evaluateAll((buttons) => buttons.map(({ disabled }) => disabled)), [true, true, true]);
  }, NO_ANIMATION);
});

test('a path of more segments than an order holds is driven to its end', async () => {
  const rows = Array.from({ length: 601 }, (_, row) => ['...', '##.', '...', '.##'][row % 4]);
  await site.visit(await linkTo({ world: { cell_size: 1, rows }, start: [0.5, 600.5, 0], goal: [2.5, 0.5, 0], sources: [{ planner: 'jps' }] }), async (page) => {
    const { result, planning } = await driveAsMatch(page);
    assert.deepEqual([result.outcome, planning.driver.queries], ['parked', 2]);
  }, NO_ANIMATION);
});

test('painting a large map stores nothing, and survives a failed request and a reload', async () => {
  const { id } = (await site.daemon.post('/v1/worlds?rows=false', { name: 'depot', world: { cell_size: 0.2, rows: Array(180).fill('.'.repeat(180)) } })).body;
  const before = await storedCount();
  await site.visit(await linkTo({ world: id }), async (page) => {
    await waitForSummary(page, /^24.0 m/);
    const at = await projection(page);
    await page.getByText('Paint', { exact: true }).click();
    // The page may send a failed request again, so all of them fail until it has said so.
    let isFailing = true;
    await page.route('**/v1/{plans,worlds}*', (route) => (isFailing ? route.abort() : route.continue()));
    await page.mouse.click(...at([18, 30]));
    await waitForSummary(page, /No answer/);
    isFailing = false;
    await drag(page, at([18, 20]), at([20, 20]));
    await page.mouse.click(...at([30, 7.5]));
    await waitForSummary(page, /The goal is blocked/);
    await reloadOnceSaved(page, 'base');
    await waitForSummary(page, /The goal is blocked/);
    assert.deepEqual([await worldShown(page), await storedCount()], ['depot, changed', before]);
  }, { ...NO_ANIMATION, expected: FAILED_REQUEST });
});

test('undo brings back a painted world after generating another, and an emptied coordinate stays', async () => {
  await site.visit('/workbench', async (page) => {
    await waitForSummary(page, PLANNED);
    await page.getByText('Paint', { exact: true }).click();
    await page.mouse.click(...(await centreOf(page, '.goal .pin')));
    await waitForSummary(page, /The goal is blocked/);
    const painted = await requestShown(page);
    await page.click('#regenerate');
    await page.locator('#notice', { hasText: 'Undo brings back' }).waitFor();
    await page.click('#undo');
    await waitForSummary(page, /The goal is blocked/);
    await type(page, 'Start x', '');
    assert.equal(await page.getByLabel('Start x').inputValue(), '3');
    assert.deepEqual(await requestShown(page), painted);
  }, NO_ANIMATION);
});

test('the unknown cells of the open map become free, and unknown again', async () => {
  const rows = YARD.world.rows.map((row) => `${row.slice(0, 4)}?${row.slice(5)}`);
  await site.visit(await linkTo({ world: { cell_size: 3, rows } }), async (page) => {
    await waitForSummary(page, /No path/);
    const at = await projection(page);
    await page.getByText('World and map files').click();
    await page.getByLabel('Open unknown cells as free').check();
    await waitForSummary(page, /^24.0 m/);
    assert.equal(await colourAt(page, at([13.5, 31.5])), 'ground');
    await reloadOnceSaved(page, 'base');
    await waitForSummary(page, /^24.0 m/);
    await page.getByText('World and map files').click();
    await page.getByLabel('Open unknown cells as free').uncheck();
    await waitForSummary(page, /No path/);
    assert.deepEqual((await requestShown(page)).world.rows, rows);
  }, NO_ANIMATION);
});

test('a search that is drawn only in part says so, and a video names its planners', async () => {
  const sources = [{ planner: 'grid_astar', options: { max_trace: 5 } }, { planner: 'prm', options: { samples: 20 } }];
  await site.visit(await linkTo({ sources }), async (page) => {
    await Promise.all([0, 1].map((pane) => waitForSummary(page, PLANNED, pane)));
    assert.match((await page.locator('.truncation-note:visible').allTextContents()).join('|'), /^Only the first 5 of the search’s 9 events are drawn[^|]*$/);
    await page.evaluate(() => {
      const { fillText } = CanvasRenderingContext2D.prototype;
      window.written = new Set();
      CanvasRenderingContext2D.prototype.fillText = function (...parts) {
        window.written.add(parts[0]);
        fillText.apply(this, parts);
      };
    });
    await page.selectOption('#speed', '4');
    await downloaded(page, () => page.click('#record'));
    assert.deepEqual(await page.evaluate(() => [...window.written]), ['Grid A*', 'Roadmap (PRM)']);
  }, NO_ANIMATION);
});

test("a link holds a scenario's problem, with the map's name and its list", async () => {
  await site.visit('/workbench', async (page) => {
    await waitForSummary(page, PLANNED);
    await dropFiles(page, HALL);
    await waitForText(page, '#problem-count', 'of 150');
    await page.fill('#problem-number', '100');
    const [link, { world, start, goal }] = [await copiedText(page, 'Copy a link'), await requestShown(page)];
    const open = async (address) => {
      await page.goto('about:blank');
      await page.goto(address);
      await waitForSummary(page, /^36.0 m/);
      return [(await worldShown(page)).split(' ')[0], await page.inputValue('#problem-number'), await page.inputValue('#problem-list')];
    };
    assert.deepEqual(await open(link), ['hall.map', '100', '99']);
    // A link that names no problem shows the first with its start and goal.
    assert.deepEqual(await open(await linkTo({ world, start, goal, sources: [{ planner: 'jps' }] })), ['hall.map', '5', '4']);
    await site.daemon.delete(`/v1/worlds/${world}`);
    assert.equal((await open(link))[0], 'hall.map');
  }, { ...NO_ANIMATION, expected: FAILED_REQUEST });
});

test("errors use the page's labels", async () => {
  await site.visit(await linkTo(), async (page) => {
    const showsError = async (pattern, where = '.banner') => assert.doesNotMatch(await page.locator(where, { hasText: pattern }).first().textContent(), /"|_/);
    await waitForSummary(page, PLANNED);
    await page.setInputFiles('#path-file', { name: 'down.json', mimeType: 'application/json', buffer: Buffer.from('[[6, 28.5, 0], [30, 28.5, 0]]') });
    await showsError(/Read mirrored/);
    await type(page, 'Rear overhang (m)', '9');
    await showsError(/“Rear overhang”/);
    await type(page, 'Rear overhang (m)', '');
    await type(page, 'Bin size (m)', 'wide');
    await showsError(/“Bin size”/);
    await page.getByLabel('Planner', { exact: false }).first().selectOption('prm');
    await page.getByLabel('Vehicle').selectOption('Truck and trailer');
    await showsError(/Use “Hybrid A\*”/);
    await type(page, 'Start x', '0');
    await page.getByRole('button', { name: 'Wildfire' }).click();
    await showsError(/Start/, '#page-error-text');
    await page.selectOption('#world', 'valet');
    await type(page, 'Cell (m)', '0');
    await showsError(/“Cell”/, '#page-error-text');
  }, { ...NO_ANIMATION, expected: FAILED_REQUEST });
});
