// A term from the catalogue, what a student gets from an assignment's page, and saved files. Each test goes on from
// the one before. The term is in the past, so that the daemon draws no problems in advance.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fromFragment } from '../../web/workbench/link.js';
import { assign, clientOf, expect, instructorToken, problemOf } from '../support/classroom.js';
import { assertFitsWidth, downloaded, FAILED_REQUEST, idOf, useBrowser } from './browser.js';
import { button } from './class.js';

const site = useBrowser({ args: ['--class'] });
let instructor, entries, astar;

function visitAs({ token }, path, use, options) {
  return site.visit(path, use, { extraHTTPHeaders: { Authorization: `Bearer ${token}` }, timezoneId: 'America/New_York', expected: FAILED_REQUEST, ...options });
}

test('an empty class leads to the catalogue, where one click adds a dated term, even if its answer is lost', async () => {
  instructor = clientOf(site.daemon, { token: instructorToken(site.daemon) });
  ({ entries } = await expect(200, instructor.get('/v1/catalogue')));
  const [first, second, third] = entries.map(({ assignment }) => assignment.title);
  await visitAs(instructor, '/class', async (page) => {
    page.on('dialog', (dialog) => dialog.accept());
    await page.getByRole('link', { name: 'Choose from the catalogue' }).click();
    await button(page, `Handout: ${first}`).click();
    assert.ok((await page.textContent('#entry .markdown')).length > 500);
    await page.keyboard.press('Escape');
    await page.getByLabel('The whole term').check();
    await page.getByLabel(`Deadline: ${second}`).fill('2021-03-01T12:00');
    await page.getByLabel('First day of the term').fill('2021-03-01');
    await page.locator('#entries li', { hasText: third }).getByRole('checkbox').uncheck();
    await assertFitsWidth(page);
    const add = button(page, `Add ${entries.length - 1} assignments`);
    await add.click();
    await page.getByText(`The deadline of “${second}” must be later than its release.`).waitFor();
    await page.getByLabel(`Deadline: ${second}`).fill('2021-03-20T12:00');
    await page.route('**/additions', (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await add.click();
    await page.locator('#catalogue-tab').getByText('The daemon is not answering.').waitFor();
    // The page's own refresh may come first, and then nothing is left to add.
    await page.click('#add-entries');
    await page.getByRole('link', { name: 'In your class' }).nth(entries.length - 2).waitFor();
  }, { viewport: { width: 360, height: 740 } });

  const assignments = (await expect(200, instructor.get('/v1/assignments'))).assignments.reverse();
  assert.deepEqual(assignments.map(({ catalogue_entry }) => catalogue_entry), entries.map(({ name }) => name).toSpliced(2, 1));
  // Clocks went forward on 14 March.
  assert.deepEqual(assignments.slice(0, 3).map(({ release, deadline }) => [release, deadline]), [
    ['2021-03-01T05:00:00Z', '2021-03-09T04:59:00Z'], ['2021-03-08T05:00:00Z', '2021-03-20T16:00:00Z'], ['2021-03-15T04:00:00Z', '2021-03-23T03:59:00Z'],
  ]);
  astar = assignments.find(({ catalogue_entry }) => catalogue_entry === 'astar');
});

test('a student gets the starter and the commands, and opens practice problems with one click', async () => {
  const ada = clientOf(site.daemon, (await expect(201, instructor.post('/v1/students', 'Name\nAda\n'))).students[0]);
  const chase = await assign(instructor, { game: 'pursuit', submit: 'program', rules: { preset: 'intercept', columns: 16, rows: 16 }, problems: 0, practice_problems: 1 });
  await visitAs(ada, `/assignment?id=${astar.id}`, async (page) => {
    const { name, bytes } = await downloaded(page, () => button(page, 'Starter program').click());
    assert.deepEqual([name, String(bytes)], ['planner.py', entries.find((entry) => entry.name === 'astar').assignment.starter]);
    const commands = await page.locator('#at-home pre').allTextContents();
    assert.deepEqual(commands.slice(-2), [`python3 -m paddock try '${page.url()}' planner.py`, 'paddock grade astar -- python3 planner.py']);
    await button(page, 'Workbench: Practice 1').click();
    await page.waitForURL(/workbench#/, { waitUntil: 'commit' });
    assert.equal((await fromFragment(new URL(page.url()).hash.slice(1))).sources[0].options.heuristic_weight, astar.settings.heuristic_weight);

    for (const [workbench_planner, shown] of [['rrt_star', 'rrt_star'], ['jps', 'rrt_connect']]) {
      const arm = await assign(instructor, { game: 'arm', joints: 2, workbench_planner, problems: 0, practice_problems: 1 });
      await page.goto(`/assignment?id=${arm.id}`);
      await button(page, 'Workbench: Practice 1').click();
      await page.waitForURL(/workbench#/, { waitUntil: 'commit' });
      assert.equal((await fromFragment(new URL(page.url()).hash.slice(1))).sources[0].planner, shown);
    }

    await page.goto(`/assignment?id=${chase.id}`);
    await button(page, 'Watch: Practice 1').click();
    await page.waitForURL(/match\?id=/, { waitUntil: 'commit' });
    const { problem } = await problemOf(ada, chase, 'practice-1');
    const match = await expect(200, ada.get(`/v1/matches/${idOf(page)}`));
    assert.deepEqual([match.rules.start, match.rules.route, match.agents.robot.agent], [problem.rules.start, problem.rules.route, 'classic']);

    await page.goto(`/assignment?id=${chase.id}`);
    await button(page, 'Workbench: Practice 1').click();
    await page.waitForURL(/workbench#/, { waitUntil: 'commit' });
    assert.deepEqual((await fromFragment(new URL(page.url()).hash.slice(1))).world, problem.world);

    await expect(200, instructor.patch('/v1/class', { withhold_planners: true }));
    await page.goto(`/assignment?id=${chase.id}`);
    await button(page, 'Watch: Practice 1').click();
    await page.waitForURL(/workbench#/, { waitUntil: 'commit' });
    assert.deepEqual((await fromFragment(new URL(page.url()).hash.slice(1))).world, problem.world);
  });
});

test('the instructor changes the starter, saves the assignment, and loads an edited copy with new dates', async () => {
  await visitAs(instructor, `/assignment?id=${astar.id}`, async (page) => {
    await page.locator('#settings summary', { hasText: 'Starter program' }).click();
    await page.getByLabel('Read a file').setInputFiles({ name: 'my planner.cpp', mimeType: 'text/plain', buffer: Buffer.from('\ufeffint main() {}\r\n') });
    await page.waitForFunction(() => document.querySelector('[name=starter_name]').value === 'my_planner.cpp');
    await button(page, 'Save').click();
    await page.locator('#at-home pre', { hasText: '.paddock.json -- ./planner' }).waitFor({ state: 'attached' });
    const saved = await downloaded(page, () => button(page, 'Save as a file').click());
    assert.ok((await page.textContent('#with-paddock')).includes(`paddock grade ${saved.name} `));

    await page.goto('/class');
    const choose = (text) => page.getByLabel('Load a file').setInputFiles({ name: saved.name, mimeType: 'application/json', buffer: Buffer.from(text) });
    await page.locator('#assignment-list table').waitFor();
    await choose(String(saved.bytes).slice(0, 300));
    await page.getByText(/was not loaded.*cut short/).waitFor();
    await choose(String(saved.bytes));
    await page.getByText('has an assignment with this title already').waitFor();
    await page.keyboard.press('Escape');
    page.once('dialog', (dialog) => dialog.accept());
    await choose(String(saved.bytes).replace(/"title": ".*"/, '"title": "Next year"'));
    await page.getByLabel('Deadline, or blank for none').fill('2099-07-01T09:00');
    await button(page, 'Load the assignment').click();
    await page.waitForURL(/assignment\?id=/, { waitUntil: 'commit' });
    const { title, release, deadline, starter, starter_name } = await expect(200, instructor.get(`/v1/assignments/${idOf(page)}`));
    assert.deepEqual([title, release, deadline, starter, starter_name], ['Next year', null, '2099-07-01T13:00:00Z', 'int main() {}\n', 'my_planner.cpp']);
  });
});
