// The workbench offers and animates every planner in the daemon's table, and names none itself.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { canvasPixels, useBrowser } from './browser.js';
import { dropFiles, linkTo, NO_ANIMATION, requestShown, waitForSummary } from './workbench.js';

const site = useBrowser();
const readPlanners = async () => (await site.daemon.get('/v1/planners')).body.planners;

test('every planner and preset has its menu entry, options and help, and its search grows', async () => {
  const planners = await readPlanners();
  const entries = planners.flatMap((planner) => [planner, ...planner.presets].map(({ title, guarantee }) => ({ title, guarantee, planner })));
  await site.visit(await linkTo({ vehicle: 'point', goal: [30, 28, 0], layers: ['search'] }), async (page) => {
    await waitForSummary(page, /expansion/);
    assert.deepEqual((await page.locator('#planner optgroup option').allTextContents()).sort(), entries.map(({ title }) => title).sort());
    for (const { title, guarantee, planner } of entries) {
      await page.selectOption('#planner', { label: title });
      await page.locator(`.pane[aria-label="${title}"]`).waitFor();
      await waitForSummary(page, /^[\d.]+ m/);
      assert.equal(await page.locator('.guarantee').first().textContent(), guarantee);
      const fields = await page.locator('#options section:first-of-type label').evaluateAll((labels) => labels.map(({ control, nextSibling }) => [control.name, nextSibling.textContent]));
      const options = planner.options.filter(({ name, ignored }) => !ignored && !['preset', 'trace', 'frontier', 'margin', 'arrive', 'timeout_ms', 'step'].includes(name));
      assert.deepEqual(Object.fromEntries(fields), Object.fromEntries(options.map(({ name, description }) => [`options/${name}`, description])));
      const pictures = new Set();
      // The search takes at least the first 13% of the timeline.
      for (const step of ['0', '60', '120']) {
        await page.locator('#timeline').fill(step);
        pictures.add(await canvasPixels(page, '.pane:first-child canvas'));
        assert.equal(await page.textContent('#phase'), 'Search');
      }
      assert.equal(pictures.size, 3, title);
    }
    await page.goto(await linkTo({ sources: [{ planner: 'constructor' }] }));
    await page.getByRole('alert').getByText('no planner “constructor”').waitFor();
  }, NO_ANIMATION);
});

test('no script under web/ names a planner', async () => {
  const names = new RegExp(`\\b(${(await readPlanners()).map(({ name }) => name).join('|')})\\b`);
  const web = new URL('../../web/', import.meta.url);
  // The ready examples of experiments choose their planners, as those in examples.json do.
  // The other two name the algorithms that an assignment can ask for, and the planner to show beside each.
  const exceptions = ['experiments/setup.js', 'class/kinds.js', 'workbench/check_setup.js'];
  const scripts = readdirSync(web, { recursive: true }).filter((file) => file.endsWith('.js') && !exceptions.includes(file));
  assert.ok(scripts.length > 0);
  assert.deepEqual(scripts.filter((file) => names.test(readFileSync(new URL(file, web), 'utf8'))), []);
});

test('a car that cannot reverse drives round, and a path that reverses is refused', async () => {
  await site.visit(await linkTo({ start: [20, 7.5, 0], goal: [14, 7.5, 0] }), async (page) => {
    await waitForSummary(page, /^6.00 m/);
    await dropFiles(page, { 'back.json': '[{"length": -6, "curvature": 0}]' });
    await waitForSummary(page, /^Valid/, 1);
    await page.getByText('Dimensions, start').click();
    await page.getByLabel('Can reverse').uncheck();
    // A whole circle of radius 2.8 m is 17.6 m long.
    await waitForSummary(page, /^2\d\.\d m · \d+ expansion/);
    await waitForSummary(page, /^Drives in reverse/, 1);
    await page.locator('#criteria tr:has(.error)', { hasText: 'In reverse' }).waitFor();
    assert.deepEqual((await requestShown(page)).vehicle, { preset: 'car', reverse: false });
  }, NO_ANIMATION);
});
