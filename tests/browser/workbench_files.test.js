// The workbench takes files and printed text as students have them, and applies the daemon's fixes.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { NEEDS_SHARED, sharedPath } from '../support/plans.js';
import { FAILED_REQUEST, useBrowser } from './browser.js';
import { dropFiles, linkTo, NO_ANIMATION, paste, projection, requestShown, type, waitForSummary, YARD } from './workbench.js';

const site = useBrowser();
const OPTIONS = { ...NO_ANIMATION, expected: FAILED_REQUEST };

const fixButton = (page) => page.getByRole('button', { name: 'Read it that way' });
const waitForReading = (page, pattern) => page.locator('#reading', { hasText: pattern }).waitFor();
const waitForWorld = (page, name) => page.locator('#world option:checked', { hasText: name }).waitFor({ state: 'attached' });
const straightTo = (x) => `6 7.5 0\n${x} 7.5 0\n`;

/** Holds back the daemon's answer to the next path. The result lets it through, and waits until the page has had it. */
async function delayNextReading(page) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route('**/v1/paths', (route) => released.then(() => route.continue()), { times: 1 });
  return async () => {
    await Promise.all([page.waitForEvent('requestfinished', (request) => request.url().endsWith('/v1/paths')), release()]);
    await page.waitForTimeout(150);
  };
}

/** The sample runs of one command, each with its files, its problem and its length as the page shows it. */
function samplesOf(command) {
  const runs = readFileSync(sharedPath('cases/files.jsonl'), 'utf8').trim().split('\n').map((line) => JSON.parse(line));
  return runs.filter((run) => run.command === command).map(({ args, expect }) => ({
    files: Object.fromEntries(args.filter((arg) => typeof arg === 'string').map((name) => [name, [...readFileSync(sharedPath(`cases/${name}`))]])),
    problem: args.find((arg) => typeof arg === 'object'),
    length: `${expect.length.toFixed(2)} m`,
  }));
}

// The samples have the same answers, so each begins from another map or path.
test('each sample map gives its answer', NEEDS_SHARED, async () => {
  await site.visit(await linkTo({ sources: [{ planner: 'grid_astar' }] }), async (page) => {
    await waitForSummary(page, /expansion/);
    for (const { files, problem: { start, goal }, length } of samplesOf('plan')) {
      await dropFiles(page, { 'other.map': 'type octile\nheight 1\nwidth 2\nmap\n..\n' });
      await waitForWorld(page, 'other.map');
      await dropFiles(page, files);
      await waitForWorld(page, /^(?!other)/);
      await page.selectOption('#planner', 'grid_astar');
      const fields = { 'Start x': start[0], 'Start y': start[1], 'Goal x': goal[0], 'Goal y': goal[1] };
      for (const [label, value] of Object.entries(fields)) await type(page, label, String(value));
      await waitForSummary(page, length);
    }
  }, OPTIONS);
});

test('each sample path gives its answer', NEEDS_SHARED, async () => {
  const samples = samplesOf('check');
  await site.visit(await linkTo(samples[0].problem), async (page) => {
    await waitForSummary(page, /expansion/);
    for (const { files, problem, length } of samples) {
      assert.deepEqual(problem, samples[0].problem);
      await paste(page, '4 3 0\n5 3 0');
      await waitForSummary(page, /^Misses the goal/, 1);
      await dropFiles(page, files);
      await waitForSummary(page, `Valid · ${length}`, 1);
      await waitForReading(page, /^Read as .*: \d+ poses/);
    }
  }, OPTIONS);
});

test('pasted text is a path or a map, or is refused with its line', async () => {
  await site.visit(await linkTo(), async (page) => {
    await waitForSummary(page, /expansion/);
    await paste(page, 'array([[ 6. ,  7.5,  0. ],\n       [18. ,  7.5,  0. ],\n       [30. ,  7.5,  0. ]])');
    await waitForSummary(page, /^Valid · 24.0 m/, 1);
    await waitForReading(page, /NumPy.*3 poses of x, y, heading/);
    await paste(page, 'x,y\n6,7.5\n18,7.5\n30,7.5');
    await waitForReading(page, /3 poses of x, y\. .*heading/);
    await paste(page, '6 7.5 0\n18 7.5 0\n30 oops 0');
    await page.getByRole('alert').getByText(/line 3/i).waitFor();
    await waitForSummary(page, /^Valid · 24.0 m/, 1);
    await paste(page, '[0 0 1 0 0 0; 0 0 1 0 0 0; 0 0 0 0 0 0]');
    await waitForWorld(page, '(6 × 3 m)');
  }, OPTIONS);
});

test('a late answer does not replace what the user did since', async () => {
  await site.visit(await linkTo(), async (page) => {
    await waitForSummary(page, /expansion/);
    let release = await delayNextReading(page);
    await paste(page, straightTo(20));
    await paste(page, straightTo(30));
    await waitForSummary(page, /^Valid · 24.0 m/, 1);
    await release();
    assert.match(await page.locator('.summary').last().textContent(), /^Valid · 24.0 m/);

    release = await delayNextReading(page);
    await paste(page, straightTo(20));
    await page.getByLabel('Compare with').selectOption('Textbook Hybrid A*');
    await release();
    assert.equal(await page.locator('.pane h2').last().textContent(), 'Textbook Hybrid A*');
  }, OPTIONS);
});

test('a fix for pixels passes, and a path that collides gets none', async () => {
  const problem = { goal: [30, 28, 0] };
  const { world, vehicle, start } = YARD;
  const { path } = (await site.daemon.post('/v1/plans', { world, vehicle, start, ...problem })).body;
  await site.visit(await linkTo(problem), async (page) => {
    await waitForSummary(page, /expansion/);
    await paste(page, path.map(([x, y, heading]) => [30 * x, 30 * (36 - y), (-heading * 180) / Math.PI].join()).join('\n'));
    await fixButton(page).click();
    await waitForSummary(page, /^Valid/, 1);
    await type(page, 'Metres per unit', '1/31');
    await waitForSummary(page, /^Misses/, 1);
    await type(page, 'Metres per unit', '1/30');
    await waitForSummary(page, /^Valid/, 1);

    await paste(page, JSON.stringify(path));
    await page.waitForFunction(() => document.querySelector('[name="path_frame/y"]').value === 'up');
    await waitForSummary(page, /^Valid/, 1);
    await page.getByText('Paint', { exact: true }).click();
    await page.mouse.click(...(await projection(page, { start, ...problem }))(path[path.length >> 1]));
    await waitForSummary(page, /^Collides/, 1);
    assert.match(await page.locator('.banner').last().textContent(), /\d c?m into/);
    assert.ok(await fixButton(page).isHidden());
  }, OPTIONS);
});

test('beside a grid planner its own cells pass, also as rows and columns', async () => {
  await site.visit(await linkTo({ start: [6, 7, 0], goal: [30, 28, 0], sources: [{ planner: 'grid_astar' }] }), async (page) => {
    await waitForSummary(page, /expansion/);
    const { path } = (await site.daemon.post('/v1/plans', await requestShown(page))).body;
    await paste(page, JSON.stringify(path));
    await waitForSummary(page, /^Valid/, 1);
    await paste(page, path.map(([x, y]) => `(${Math.floor((36 - y) / 3)}, ${Math.floor(x / 3)})`).join('\n'));
    await fixButton(page).click();
    await waitForSummary(page, /^Valid/, 1);
    assert.equal(await page.getByLabel('x and y are').inputValue(), 'cells');
  }, OPTIONS);
});

test('a mask may follow its map', async () => {
  const rosMap = (name, pixels) => ({
    [`${name}.yaml`]: `image: ${name}.pgm\nresolution: 1\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n`,
    [`${name}.pgm`]: `P2 3 2 255 ${pixels}`,
  });
  await site.visit(await linkTo(), async (page) => {
    await waitForSummary(page, /expansion/);
    await dropFiles(page, rosMap('room', '0 254 254 254 254 254'));
    await waitForWorld(page, 'room');
    const [response] = await Promise.all([page.waitForResponse((each) => each.url().endsWith('/v1/worlds')), dropFiles(page, rosMap('keepout', '254 254 254 254 254 0'))]);
    assert.deepEqual((await response.json()).world.rows, ['#..', '..#']);
  }, OPTIONS);
});

test('a narrow grid is a map when it is opened as one', async () => {
  await site.visit(await linkTo(), async (page) => {
    await waitForSummary(page, /expansion/);
    await page.setInputFiles('#map-files', { name: 'narrow.csv', mimeType: 'text/csv', buffer: Buffer.from('0,0,0\n1,1,0\n0,0,0\n0,1,1\n') });
    await waitForWorld(page, '(3 × 4 m)');
  }, OPTIONS);
});

test("a link of the first release keeps its path and the path's frame", async () => {
  const fragment = 'eJw9j8FqwzAQRP9lzktQa-oW_YowYW1vbVNVa1ZKUmP070WB9jbM4c2bEw-1OMOfGPWW5gwfHDnqeur6gbBrPBZNrR4q4S7rNkWBx8QGQi5sBT709H55IzcQFuUIHzr332S92SSNcGK'
    + 'PnJIYPNZjtG2-ciOAoHvZnjMndpMsBR5Ffsqo-oVa6cTOZYUPoXf0-vEkh8795WbKZb1-Gn9Lg-SJm6a7vBAOeMz6SCBwWmJTwSyLieS2bNuypfZIranVOhAiH2JNGcV4Egz1F1XpXkI';
  await site.visit(`/workbench#${fragment}`, async (page) => {
    await waitForSummary(page, /^Valid · 24.0 m/, 1);
    assert.equal(await page.getByLabel('Metres per unit').inputValue(), '0.1');
    assert.equal(await page.locator('.pane h2').first().textContent(), 'Textbook Hybrid A*');
  }, OPTIONS);
});
