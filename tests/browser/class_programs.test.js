// Assignments of all four kinds, set in the pages, with uploaded programs and the instructor's corrections.
// Each test goes on from the one before.
import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { assign, attempt, clientOf, expect, instructorToken, problemOf, STRAIGHT } from '../support/classroom.js';
import { temporaryFolder } from '../support/daemon.js';
import { assertFitsWidth, clickTwice, downloaded, FAILED_REQUEST, idOf, useBrowser, waitForText } from './browser.js';
import { button, rowsOf } from './class.js';

const site = useBrowser({ args: ['--class'] });
const assignments = {};
let instructor, ada, gridUpload, gridZip;

const BREADTH_FIRST = `import json
problem = json.loads(input())
free = {(c, r) for r, row in enumerate(problem["world"]["rows"]) for c, symbol in enumerate(row) if symbol == "."}
start, goal = tuple(problem["start"]["cell"]), tuple(problem["goal"]["cell"])
way_to, queue = {start: [start]}, [start]
for c, r in queue:
    if (c, r) == goal:
        break
    for cell in (c + 1, r), (c - 1, r), (c, r + 1), (c, r - 1):
        if cell in free and cell not in way_to:
            way_to[cell] = way_to[c, r] + [cell]
            queue.append(cell)
print("<b>from</b>", start)
print(json.dumps({"cells": way_to[goal], "search": {"expanded": queue[:queue.index(goal)]}}))
`;
/** It folds its elbow, turns, and unfolds. */
const FOLDING = `import json
problem = json.loads(input())
start, goal = problem["start"], problem["goal"]
print(json.dumps({"path": [start, [start[0], -1.8], [goal[0], -1.8], goal]}))
`;
const DRIVING = `import json
from helpers.distance import distance
print(json.dumps({"segments": [{"length": distance(json.loads(input()))}]}))
`;
const WAITING = `import json, sys
print("I play the", json.loads(input())["seat"], file=sys.stderr)
for line in sys.stdin:
    print(json.dumps({"wake_tick": json.loads(line)["tick"] + 100}), flush=True)
`;
const ARM = { type: 'arm', base: [5, 5], links: [2, 1.5], width: 0.1 };
const ARM_WORLD = { bounds: [0, 0, 10, 10], polygons: [[[7.1, 7.1], [7.6, 7.1], [7.6, 7.6], [7.1, 7.6]]] };
const ARM_SCENARIOS = [{ start: [0, 0], goal: [1.57, 0] }];
const HANDOUT = '# Search\nWrite **A*** or `bfs`. <img src=x> [Notes](https://example.edu/notes) [trap](javascript:x)\n\n- one\n- two\n\n| Part | Marks |\n|---|--:|\n| Code | 80 |';

const pageOf = ({ id }) => `/assignment?id=${id}`;
const menu = (page, name) => page.getByRole('combobox', { name });
const unfold = (page, name) => page.locator('form summary', { hasText: name }).click();
const choose = (page, text, name = 'planner.py') => page.getByLabel('Choose files').setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
const storeWorld = async (world) => (await expect(201, instructor.post('/v1/worlds', world))).id;
const pictureLoads = (page) => page.waitForFunction(() => document.querySelector('#run-picture img')?.naturalWidth > 0);

function visitAs({ token }, path, use, options) {
  const cookies = [{ name: 'paddock_token', value: token, domain: '127.0.0.1', path: '/' }];
  return site.visit(path, (page) => use(page.on('dialog', (dialog) => dialog.accept())), { expected: FAILED_REQUEST, storageState: { cookies }, ...options });
}

async function fill(scope, values) {
  for (const [label, value] of Object.entries(values)) await scope.getByLabel(label).fill(String(value));
}

/** Waits for the page of a graded upload, and returns the upload as the daemon has it. */
async function gradedUpload(page) {
  await page.locator('#score', { hasText: 'of 100' }).waitFor();
  return expect(200, ada.get(`/v1/programs/${idOf(page)}`));
}

test('the instructor sets a program assignment of each kind', async () => {
  instructor = clientOf(site.daemon, { token: instructorToken(site.daemon) });
  ada = clientOf(site.daemon, (await expect(201, instructor.post('/v1/students', 'Name,Email\nAda,ada@example.edu'))).students[0]);
  const [lot, table] = [await storeWorld(STRAIGHT), await storeWorld(ARM_WORLD)];
  await visitAs(instructor, '/class', async (page) => {
    const set = async (kind, more) => {
      await page.getByLabel('Title').fill(kind);
      await menu(page, 'Kind').selectOption(kind);
      await menu(page, 'Students hand in').selectOption('A program');
      for (const name of ['Problems and attempts', 'Rules and scoring', 'Your own worlds']) await unfold(page, name);
      await fill(page, { 'Graded problems': 1, 'Practice problems': 1 });
      await more();
      await button(page, 'Set the assignment').click();
      await waitForText(page, '#title', kind);
      assignments[kind] = await expect(200, instructor.get(`/v1/assignments/${idOf(page)}`));
      if (kind === 'valet') await page.locator('#warning', { hasText: 'need little planning' }).waitFor();
      await page.goto('/class');
    };
    await set('grid', async () => {
      await menu(page, /^Search/).selectOption('Breadth-first');
      await menu(page, 'Neighbours').selectOption({ index: 1 });
      for (const name of ['Handout', 'Release']) await unfold(page, name);
      await fill(page, { 'Columns': 12, 'Rows': 12, 'Uploads that count': 1, 'Handout': HANDOUT, 'Deadline': '2099-01-15T12:00', 'Late work': 48, 'Late penalty': 10, 'Weight in': 2, 'Share of the report': 20 });
    });
    await set('arm', async () => {
      await page.getByLabel(table).check();
      await fill(page, { 'Your own arm': '{links', 'Starts and goals': JSON.stringify(ARM_SCENARIOS) });
      await button(page, 'Set the assignment').click();
      await page.getByText('“Your own arm” is not valid JSON').waitFor();
      await fill(page, { 'Your own arm': JSON.stringify(ARM) });
    });
    await set('valet', () => page.getByLabel(lot).check());
    await set('wildfire', () => fill(page, { Columns: 12, Rows: 12, Duration: 30 }));
  });
  const { handout, late_hours, late_penalty, weight, report_weight, attempts, settings } = assignments.grid;
  assert.deepEqual([handout, late_hours, late_penalty, weight, report_weight, attempts, settings.algorithm, settings.moves.neighbours], [HANDOUT, 48, 10, 2, 20, 1, 'bfs', 4]);
  assert.deepEqual(Object.values(assignments).map(({ settings }) => `${settings.kind} ${settings.submit}`), ['grid program', 'arm program', 'valet program', 'wildfire program']);
});

test('a student reads the handout, practises, and hands in once with a double click', async () => {
  await visitAs(ada, pageOf(assignments.grid), async (page) => {
    await page.getByRole('heading', { name: 'Search' }).waitFor();
    assert.deepEqual(await page.locator('#handout :is(a, img)').evaluateAll((links) => links.map(({ href }) => href)), ['https://example.edu/notes']);
    assert.equal(await button(page, 'Download: Graded 1').count(), 0);
    await assertFitsWidth(page);
    await choose(page, 'Nothing to run', 'notes.txt');
    await button(page, 'Hand in').click();
    await page.locator('#upload [role=alert]', { hasText: 'There is no program' }).waitFor();

    // The mistake is dropped on the page.
    const dataTransfer = await page.evaluateHandle(() => {
      const dropped = new DataTransfer();
      dropped.items.add(new File(['print(1 / 0)'], 'mistake.py'));
      return dropped;
    });
    await page.dispatchEvent('body', 'drop', { dataTransfer });
    await waitForText(page, '#chosen', 'mistake.py (12 bytes)');
    await button(page, 'Practice only').click();
    await page.locator('#run-log', { hasText: 'ZeroDivisionError' }).waitFor();
    assert.equal(await page.textContent('#score'), '0 of 100 in practice');
    await page.goBack();

    await page.getByText('You have 1 attempt left').waitFor();
    await choose(page, BREADTH_FIRST);
    await clickTwice(page, button(page, 'Hand in'));
    gridUpload = await gradedUpload(page);
    assert.equal(await page.textContent('#score'), '100 of 100');
    await page.locator('#run-log', { hasText: '<b>from</b>' }).waitFor();
    await pictureLoads(page);
    assert.deepEqual(await page.locator('#runs a').allTextContents(), ['Practice 1']);
    await page.getByRole('row', { name: 'Graded 1 Answered 100' }).waitFor();
    await assertFitsWidth(page);
    await button(page, 'Animate in the workbench').click();
    await page.getByText(/^Valid/).waitFor();

    await page.goto(pageOf(assignments.grid));
    await page.getByText('You have used all your attempts').waitFor();
    assert.ok(await button(page, 'Hand in').isHidden());
    assert.equal(await page.locator('#programs tbody tr').count(), 2);
  }, { fastPolling: true, viewport: { width: 360, height: 740 } });
});

test('a Python program is graded on an arm, a Valet and a Wildfire assignment', async () => {
  const folder = join(temporaryFolder(), 'homework');
  for (const name of ['helpers', '.git']) mkdirSync(join(folder, name), { recursive: true });
  for (let index = 0; index < 90; index++) writeFileSync(join(folder, '.git', String(index)), 'x');
  writeFileSync(join(folder, 'planner.py'), DRIVING);
  writeFileSync(join(folder, 'helpers/distance.py'), 'def distance(problem): return problem["goal"][0] - problem["start"][0]\n');
  await visitAs(ada, '/class', async (page) => {
    const handIn = async (kind, pick) => {
      await page.goto(pageOf(assignments[kind]));
      await page.getByText('You have 20 attempts left').waitFor();
      await pick();
      await button(page, 'Hand in').click();
      const program = await gradedUpload(page);
      assert.deepEqual(program.problems.map(({ status }) => status), ['answered', 'answered']);
      assert.equal(await page.textContent('#score'), `${Number(program.score.toFixed(1))} of 100`);
      await pictureLoads(page);
      return program;
    };
    assert.ok((await handIn('arm', () => choose(page, FOLDING))).score >= 80);
    await waitForText(page, '#detail', 'The answer is valid.');
    const { score, files } = await handIn('valet', () => page.getByLabel('Choose a folder').setInputFiles(folder));
    assert.deepEqual([score, files.map(({ name }) => name).sort()], [100, ['helpers/distance.py', 'planner.py']]);
    await handIn('wildfire', () => choose(page, WAITING));
    await page.locator('#run-log', { hasText: 'I play the truck' }).waitFor();
    assert.match(await page.textContent('#detail'), /^The seat scored \d+ points?\. Full marks need [1-9]/);
    await button(page, 'Watch the match').click();
    await page.waitForURL(/\/match\?id=/);
  }, { fastPolling: true });
});

test('the instructor reads, reruns and corrects an upload, and the log and the student see it', async () => {
  const dialog = async (page, opener, values, action) => {
    await button(page, opener).click();
    await fill(page.getByRole('dialog'), values);
    await button(page.getByRole('dialog'), action).click();
    await page.getByRole('dialog').waitFor({ state: 'hidden' });
  };
  await visitAs(instructor, `/program?id=${gridUpload.id}`, async (page) => {
    await page.locator('#runs').getByRole('link', { name: 'Graded 1' }).click();
    await page.locator('#run-title', { hasText: 'Graded 1' }).waitFor();
    await page.locator('#source', { hasText: 'import json' }).waitFor();
    assert.equal(await page.textContent('#source'), BREADTH_FIRST);
    gridZip = await downloaded(page, () => button(page, 'Download all').click());
    await button(page, 'Run again').click();
    await dialog(page, 'Give the attempt back', { Reason: 'Wrong file' }, 'Give it back');
    await dialog(page, 'Mark the report', { Marks: '62,5', Comment: 'No plots' }, 'Save the marks');
    await page.getByRole('link', { name: 'Assignment' }).click();
    // The report is a fifth of the grade.
    await waitForText(page, '#grade', 'Grade: 92.5 of 100');
    await dialog(page, 'Override the grade', { Score: 1, Reason: 'A slip' }, 'Override');
    await waitForText(page, '#grade', 'Grade: 1 of 100');
    await dialog(page, 'Override the grade', {}, 'Use the computed score');
    await dialog(page, 'Override: Graded 1', { Score: 50, Reason: 'Not <i>your</i> code' }, 'Override');
    await waitForText(page, '#grade', 'Grade: 52.5 of 100');

    await page.goto(pageOf(assignments.grid));
    await dialog(page, 'Regrade…', { 'CPU time': 5 }, 'Regrade all work');
    await page.locator('#task', { hasText: '5 s of CPU time' }).waitFor();
    await page.getByText('Log of changes').click();
    for (const line of ['Cpu seconds: 10 → 5', 'Reason: Wrong file', 'Score: none → 62.5', 'Score: 1 → none', 'Ran an upload again']) await page.locator('#changes').getByText(line).waitFor();

    await menu(page, 'Form of the sheet').selectOption('Blackboard');
    await button(page, 'Grade sheet').click();
    await page.locator('#sheet-error', { hasText: /Username/i }).waitFor();
    await page.goto('/class#grades');
    await menu(page, 'Form of the sheet').selectOption('Moodle');
    const [titles, row] = rowsOf(await downloaded(page, () => button(page, 'Grade sheet').click()));
    assert.ok(row.includes('ada@example.edu'));
    assert.equal(Number(row[titles.findIndex((title) => title.startsWith('grid'))]), 52.5);
  });
  await visitAs(ada, pageOf(assignments.grid), async (page) => {
    for (const text of ['Set to 50: Not <i>your</i> code', 'Report: 62.5 of 100. No plots', 'You have 1 attempt left']) await page.getByText(text).waitFor();
  });
});

test('a zip whose answer is lost counts once when it is sent again', async () => {
  await expect(200, instructor.patch(`/v1/assignments/${assignments.grid.id}`, { attempts: 5 }));
  await visitAs(ada, pageOf(assignments.grid), async (page) => {
    await page.getByText('You have 5 attempts left').waitFor();
    await page.route(/\/programs$/, (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await choose(page, gridZip.bytes, gridZip.name);
    await button(page, 'Hand in').click();
    await page.locator('#upload [role=alert]', { hasText: 'not answering' }).waitFor();
    await button(page, 'Hand in').click();
    await page.locator('#source', { hasText: 'way_to' }).waitFor();
  });
  assert.equal((await expect(200, ada.get(`/v1/assignments/${assignments.grid.id}/problems`))).problems.find(({ graded }) => graded).attempts_left, 4);
});

test('a release date, late work and withheld planners reach the student', async () => {
  const { arm, valet } = assignments;
  await visitAs(instructor, pageOf(arm), async (page) => {
    await unfold(page, 'Release');
    await fill(page, { 'Hidden from students': '2099-01-01T08:00' });
    await button(page, 'Save').click();
    await page.locator('#subject', { hasText: 'Hidden from students until 1 Jan 2099, 08:00' }).waitFor();
    await page.goto('/class');
    await page.getByText('Hidden until').waitFor();
    await Promise.all([page.waitForResponse((response) => response.request().method() === 'PATCH'), page.getByLabel('Withhold').check()]);
  });
  await expect(404, ada.get(`/v1/assignments/${arm.id}`));
  assert.equal((await expect(200, ada.get('/v1/session'))).planners_withheld, true);
  const deadline = new Date(Date.now() - 30 * 3600e3).toISOString().replace(/\.\d+/, '');
  await expect(200, instructor.patch(`/v1/assignments/${valet.id}`, { deadline, late_hours: 48, late_penalty: 10 }));
  await visitAs(ada, pageOf(valet), async (page) => {
    // The daemon's own tests cover when it says this.
    await page.route('/v1/grader', (route) => route.fulfill({ json: { trouble: 'Programs cannot be isolated.' } }));
    await page.getByText('It is late, and loses 20% of its score').waitFor();
    await page.locator('#warning', { hasText: 'cannot be isolated' }).waitFor();
  });
});

test('answers to grid and arm problems are read, and drawn with their faults', async () => {
  const one = { problems: 0, practice_problems: 1 };
  const grid = await assign(instructor, { ...one, game: 'grid', rules: { columns: 12, rows: 12 } });
  const arm = await assign(instructor, { ...one, game: 'arm', arm: ARM, worlds: assignments.arm.settings.worlds, scenarios: ARM_SCENARIOS });
  const { cells } = await expect(200, instructor.post('/v1/plans', (await problemOf(ada, grid, 'practice-1')).problem));
  const hasRed = (page) => page.waitForFunction(() => {
    const canvas = document.getElementById('picture');
    if (!canvas) return false; // the attempt's page has not opened yet
    const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    return data.some((red, at) => at % 4 === 0 && red > 200 && data[at + 1] < 40 && data[at + 2] < 40);
  });
  await visitAs(ada, '/class', async (page) => {
    const submit = async (assignment, path) => {
      await page.goto(pageOf(assignment));
      await button(page, 'Submit: Practice 1').click();
      await page.getByRole('textbox', { name: 'Your path' }).fill(path.join('\n'));
      await page.locator('#reading', { hasText: `${path.length} poses` }).waitFor();
      await button(page, 'Submit the path').click();
    };
    await submit(grid, cells);
    await waitForText(page, '#score', '100 of 100');
    await page.goto(`/attempt?id=${(await expect(201, attempt(ada, grid, 'practice-1', { cells: [cells[0], cells.at(-1)] }))).id}`);
    await hasRed(page);
    await submit(arm, [[0, 0], [1.57, 0]]);
    await hasRed(page);
    await button(page, 'Open in the workbench').click();
    await page.getByText(/^Collides/).waitFor();
  });
});
