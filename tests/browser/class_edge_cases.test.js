// The pages of a class, with double clicks, old tabs, equal names and many students.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assign, attempt, clientOf, expect, instructorToken } from '../support/classroom.js';
import { assertFitsWidth, clickTwice, FAILED_REQUEST, idOf, downloaded, waitForText, useBrowser } from './browser.js';
import { button, chooseRoster, rowsOf } from './class.js';

const site = useBrowser({ args: ['--class'] });
const instructor = () => clientOf(site.daemon, { token: instructorToken(site.daemon) });
const enrol = async (...rows) => (await expect(201, instructor().post('/v1/students', ['Name,ID', ...rows].join('\n')))).students.map((person) => clientOf(site.daemon, person));
const read = (path) => expect(200, instructor().get(path));
const pageOf = ({ id }) => `/assignment?id=${id}`;
const alertOf = (page, form) => page.locator(`${form} [role=alert]:visible`).textContent();
const menu = (page, name) => page.getByRole('combobox', { name, exact: true });

const GO = { segments: [{ length: 20 }] };
const WILDFIRE = { game: 'wildfire', problems: 1, practice_problems: 1, rules: { columns: 12, rows: 12, duration: 30, roadmap_nodes: 30 } };

async function assignStraight(changes) {
  const world = await instructor().post('/v1/worlds', { world: { bounds: [-12, -30, 60, 30] }, problems: [{ vehicle: 'car', start: [0, 0, 0], goal: [20, 0, 0] }] });
  return assign(instructor(), { worlds: [world.body.id], problems: 1, practice_problems: 1, ...changes });
}

/** `use` also gets `dialogs`, which holds their messages in `asked`, and accepts them while `accept` is true. */
function visitAs({ token }, path, use, options) {
  const cookies = [{ name: 'paddock_token', value: token, domain: '127.0.0.1', path: '/' }];
  return site.visit(path, (page) => {
    const dialogs = { accept: true, asked: [] };
    page.on('dialog', (dialog) => (dialogs.asked.push(dialog.message()), dialogs.accept ? dialog.accept() : dialog.dismiss()));
    return use(page, dialogs);
  }, { expected: FAILED_REQUEST, timezoneId: 'America/New_York', storageState: { cookies }, ...options });
}

/** Holds back the page's reading of a resource, as a tab in the background does, until it next sends a change. */
async function freezeUntilChange(page, path) {
  const changed = page.waitForRequest((request) => request.method() !== 'GET');
  await page.route((url) => url.pathname === path, async (route) => {
    if (route.request().method() === 'GET') await changed;
    await route.continue();
  });
}

test('a roster is shown, corrected and only then stored', async () => {
  const [ann, bo] = await enrol('Ann Ames,1', 'Bo Berg,2');
  await visitAs(instructor(), '/class#roster', async (page) => {
    const names = async () => (await read('/v1/students')).students.map(({ name, role }) => `${name}, ${role}`);
    await chooseRoster(page, 'Osoba,Indeks\nAnn Dahl,1\nRobert,2\nCy Cole,3\nDi Dunn,4\nEd Eze,5');
    await page.getByText('No column is known to hold the names').waitFor();
    await menu(page, 'Column 1, Osoba').selectOption('Name');
    await waitForText(page, '#preview-summary', '5 added.');
    await menu(page, 'Column 2, Indeks').selectOption('Id');
    await waitForText(page, '#preview-summary', '2 undecided, 3 added.');
    await button(page, 'Store the roster').click();
    assert.equal(await alertOf(page, '#preview'), 'First choose what to do with 2 undecided rows.');
    await menu(page, 'Action on line 2').selectOption('Match Ann Ames');
    await menu(page, 'Action on line 3').selectOption('Match Bo Berg');
    await page.getByText('Robert, until now Bo Berg').waitFor();
    await menu(page, 'Action on line 5').selectOption('Leave out');
    await menu(page, 'Role on line 4').selectOption('Assistant');
    await page.waitForFunction(() => document.querySelector('#preview-summary').textContent === '2 renamed, 1 left out, 2 added.');
    await assertFitsWidth(page);
    assert.deepEqual(await names(), ['Ann Ames, student', 'Bo Berg, student']);

    await expect(201, instructor().post('/v1/students', 'Name\nEd Eze'));
    await button(page, 'Store the roster').click();
    assert.match(await alertOf(page, '#preview'), /out of date, so nothing was stored/);
    await waitForText(page, '#preview-summary', '2 renamed, 1 left out, 1 added, 1 matched.');
    await button(page, 'Store the roster').click();
    await page.getByText('1 added, 3 already').waitFor();
    assert.deepEqual(await names(), ['Ann Dahl, student', 'Robert, student', 'Ed Eze, student', 'Cy Cole, assistant']);
    for (const [person, name] of [[ann, 'Ann Dahl'], [bo, 'Robert']]) assert.equal((await expect(200, person.get('/v1/session'))).person.name, name);

    await chooseRoster(page, 'Name,ID\nAnn Dahl,71\nRobert,72');
    await button(page, 'Match 2 undecided rows by their names').click();
    await waitForText(page, '#preview-summary', '2 matched.');
  }, { viewport: { width: 360, height: 740 } });
});

test('tokens can still be saved after a reissue, a change of mind about signing out, or the end of the session', async () => {
  await visitAs(instructor(), '/class#roster', async (page, dialogs) => {
    const savedOwners = async () => {
      const [titles, ...rows] = rowsOf(await downloaded(page, () => button(page, 'Save the tokens').click()));
      const sessions = rows.map((row) => expect(200, clientOf(site.daemon, { token: row[titles.indexOf('Paddock token')] }).get('/v1/session')));
      assert.deepEqual((await Promise.all(sessions)).map(({ person }) => person.name), rows.map(([name]) => name));
      return rows.map(([name]) => name);
    };
    await chooseRoster(page, 'Name\nFay\nGus\nHal');
    await button(page, 'Store the roster').click();
    await button(page, 'Reissue: Fay').click();
    await button(page, 'Close').click();
    await button(page, 'Revoke: Hal').click();
    await waitForText(page, '#token-count', '2 new tokens');
    dialogs.accept = false;
    await button(page, 'Sign out').click();
    assert.match(dialogs.asked.at(-1), /not saved 2 new tokens/);
    assert.equal((await page.request.get('/v1/students')).status(), 200);
    assert.deepEqual(await savedOwners(), ['Fay', 'Gus']);

    dialogs.accept = true;
    await button(page, 'Reissue all tokens').click();
    await page.getByText('Save them now').waitFor();
    await page.context().clearCookies();
    await page.getByLabel('Your token').waitFor();
    assert.deepEqual((await savedOwners()).sort(), (await read('/v1/students')).students.map(({ name }) => name).filter((name) => name !== 'Hal').sort());
  }, { fastPolling: true });
});

test('an old tab keeps a newer deadline, and says so before it replaces one', async () => {
  const assignment = await assignStraight({ deadline: '2099-01-15T12:00:00Z' });
  const moveDeadline = (day) => expect(200, instructor().patch(assignment.path, { deadline: `2099-01-${day}T12:00:00Z` }));
  const terms = () => read(assignment.path).then(({ deadline, attempts }) => [deadline, attempts]);
  await visitAs(instructor(), pageOf(assignment), async (page) => {
    await page.getByLabel('Attempts').fill('7');
    await freezeUntilChange(page, assignment.path);
    await moveDeadline(20);
    await button(page, 'Save').click();
    await waitForText(page, '#notice', 'Saved.');
    assert.deepEqual(await terms(), ['2099-01-20T12:00:00Z', 7]);
    assert.equal(await page.getByLabel('Deadline').inputValue(), '2099-01-20T07:00');

    await page.getByLabel('Deadline').fill('2099-01-22T07:00');
    await moveDeadline(25);
    await button(page, 'Save').click();
    assert.match(await alertOf(page, '#settings'), /^“Deadline” was changed elsewhere, to 25 Jan 2099, 07:00\. Nothing was saved/);
    assert.deepEqual(await terms(), ['2099-01-25T12:00:00Z', 7]);
    await button(page, 'Save').click();
    await waitForText(page, '#subject', 'Valet · Due 22 Jan 2099, 07:00');
  });
});

test('an extension is refused if it is early, and is not shown as in force once the deadline is later', async () => {
  const [ivy] = await enrol('Ivy,10');
  const assignment = await assignStraight({ deadline: '2099-01-15T12:00:00Z' });
  await visitAs(instructor(), pageOf(assignment), async (page) => {
    const extend = (until) => page.getByLabel('Until').fill(until).then(() => button(page, 'Extend').click());
    await menu(page, 'Student').selectOption('Ivy');
    await extend('2099-01-10T07:00');
    assert.match(await alertOf(page, '#extend'), /^[^"]*15 Jan 2099, 07:00[^"]*$/);
    await extend('2099-01-16T07:00');
    await page.getByRole('row', { name: 'Ivy 16 Jan 2099, 07:00 Withdraw' }).waitFor();
    await page.getByLabel('Deadline').fill('2099-01-20T07:00');
    await button(page, 'Save').click();
    await page.getByText('Not in force: the deadline is later').waitFor();
    await page.goto(`${pageOf(assignment)}&student=${ivy.id}`);
    await waitForText(page, '#subject', 'Valet · Due 20 Jan 2099, 07:00');
  });
});

test('Submit takes a NumPy print and a .npy file, and first says how it reads them', async () => {
  const [al] = await enrol('Al,41');
  const valet = await assignStraight();
  const header = "{'descr': '<f8', 'fortran_order': False, 'shape': (2, 3), }".padEnd(117) + '\n';
  const npy = Buffer.concat([Buffer.from(`\x93NUMPY\x01\x00\x76\x00${header}`, 'latin1'), Buffer.from(Float64Array.of(0, 0, 0, 20, 0, 0).buffer)]);
  await visitAs(al, pageOf(valet), async (page) => {
    const submit = async (reading) => {
      await page.locator('#reading', { hasText: reading }).waitFor();
      await button(page, 'Submit the path').click();
      await waitForText(page, '#score', '100 of 100');
      await page.locator('#reading', { hasText: reading }).waitFor();
      await page.goto(pageOf(valet));
    };
    await button(page, 'Submit: Graded 1').click();
    await page.getByRole('textbox', { name: 'Your path' }).fill('[[ 0.  0.  0.]\n [10.  0.  0.]\n [20.  0.  0.]]');
    await submit('3 poses');
    await button(page, 'Submit: Practice 1').click();
    await page.setInputFiles('#path-file', { name: 'path.npy', mimeType: 'application/octet-stream', buffer: npy });
    await submit('2 poses');
  });
});

test('a file whose answer was lost uses one attempt when it is submitted again', async () => {
  const [bo] = await enrol('Bo,42');
  const valet = await assignStraight();
  await visitAs(bo, pageOf(valet), async (page) => {
    await button(page, 'Submit: Graded 1').click();
    const saved = { vehicle: 'car', path: [[0, 0, 0], [20, 0, 0]] };
    await page.setInputFiles('#path-file', { name: 'saved.json', mimeType: 'application/json', buffer: Buffer.from(JSON.stringify(saved)) });
    await page.evaluate(() => {
      const { fetch } = window;
      window.fetch = async (url, options) => {
        const response = await fetch(url, options);
        if (!url.endsWith('/attempts')) return response;
        window.fetch = fetch;
        throw new TypeError('Failed to fetch');
      };
    });
    await button(page, 'Submit the path').click();
    await alertOf(page, '#submit-form');
    await button(page, 'Submit the path').click();
    await waitForText(page, '#score', '100 of 100');
    assert.equal((await read(`/v1/attempts?assignment=${valet.id}`)).attempts.length, 1);
  });
});

test('a double click on Submit or Play uses one attempt', async () => {
  const [jo] = await enrol('Jo,11');
  const [valet, wildfire] = await Promise.all([assignStraight(), assign(instructor(), WILDFIRE)]);
  await visitAs(jo, pageOf(valet), async (page) => {
    await button(page, 'Submit: Graded 1').click();
    await page.getByRole('textbox', { name: 'Your path' }).fill(JSON.stringify(GO));
    await clickTwice(page, button(page, 'Submit the path'));
    await waitForText(page, '#score', '100 of 100');
    await page.goto(pageOf(wildfire));
    await clickTwice(page, button(page, 'Play: Practice 1'));
    await page.waitForURL(/\/match/);
  });
  for (const { id } of [valet, wildfire]) assert.equal((await read(`/v1/attempts?assignment=${id}`)).attempts.length, 1);
});

test('an attempt that is stored but not yet marked says so, and its score follows', async () => {
  const [pia] = await enrol('Pia,17');
  const { id } = await expect(201, attempt(pia, await assignStraight(), 'graded-1', GO));
  const queued = { ...(await read(`/v1/attempts/${id}`)), status: 'queued', score: null, verdict: undefined };
  await visitAs(pia, pageOf(await assign(instructor(), WILDFIRE)), async (page) => {
    await page.route('**/graded-1/attempts', (route) => route.fulfill({ status: 202, json: queued }));
    await page.route(`**/v1/attempts/${id}`, (route) => route.fulfill({ json: queued }));
    await button(page, 'Play: Graded 1').click();
    await waitForText(page, '#score', 'Waiting to be marked');
    await page.unrouteAll();
    await waitForText(page, '#score', '100 of 100');
  }, { fastPolling: true });
});

test('nine practice attempts are nine', async () => {
  const [kai] = await enrol('Kai,12');
  const assignment = await assignStraight();
  for (let count = 0; count < 9; count++) await expect(201, attempt(kai, assignment, 'practice-1', GO));
  await visitAs(kai, pageOf(assignment), (page) => page.getByRole('row', { name: /^Practice 1 9 100/ }).waitFor());
});

test('people with the same name can be told apart, and the leaderboard does that without their ids', async () => {
  const sameName = await enrol('Alex Kim,7001', 'Alex Kim,7002');
  const assignment = await assignStraight();
  for (const student of sameName) await expect(201, attempt(student, assignment, 'practice-1', GO));
  await visitAs(instructor(), pageOf(assignment), async (page) => {
    const findBoth = (list) => Promise.all([7001, 7002].map((id) => page.locator(list).getByText(`Alex Kim (${id})`).waitFor({ state: 'attached' })));
    for (const list of ['#grade-sheet', '#attempts', '#student']) await findBoth(list);
    await page.goto('/class#usage');
    await findBoth('#users');
    await page.getByRole('columnheader', { name: /^Memory, of \d+\.\d MB/i }).waitFor();
    await page.goto(`/leaderboard?id=${assignment.id}`);
    for (const { id } of sameName) await page.getByText(`Alex Kim (#${id.slice(0, 4)})`).waitFor();
  });
});

test("a Wildfire attempt's page says whose it is, its score and the reference's points", async () => {
  const [lee] = await enrol('Lee,13');
  const assignment = await assign(instructor(), { ...WILDFIRE, seat: 'wumpus', turn_seconds: 0.05, bank_seconds: 0, setup_seconds: 0.05 });
  const match = await expect(201, attempt(lee, assignment, 'graded-1', {}));
  await visitAs(instructor(), `/attempt?id=${match.attempt.id}`, async (page) => {
    await waitForText(page, '#score', 'In play');
    // The seat's program connects once, and then runs out of time.
    await lee.get(`/v1/matches/${match.id}/seats/wumpus/turn`);
    await page.locator('#score', { hasText: 'of 100' }).waitFor();
    const { score, points, reference_points } = await read(`/v1/attempts/${match.attempt.id}`);
    assert.match(await page.textContent('#subject'), /^Lee · Graded 1/);
    assert.equal(await page.textContent('#score'), `${Number(score.toFixed(1))} of 100`);
    assert.match(await page.textContent('#fault'), new RegExp(`seat scored ${points} point.*Full marks need ${reference_points} point`));
    await page.getByRole('link', { name: 'Watch the match' }).click();
    await page.waitForURL(/\/match/);
    assert.equal(idOf(page), match.id);
  }, { fastPolling: true });
});

test('a duel takes neither one student twice nor a revoked one', async () => {
  const [, revoked] = await enrol('Max,14', 'Nia,15');
  await expect(204, instructor().delete(`/v1/students/${revoked.id}/token`));
  await visitAs(instructor(), '/class#duel', async (page) => {
    for (const seat of ['Wumpus', 'Truck']) await page.getByRole('combobox', { name: seat }).selectOption('Max');
    await button(page, 'Start the match').click();
    assert.equal(await alertOf(page, '#duel-form'), 'Choose two different students.');
    assert.deepEqual(await page.locator(`option[value="${revoked.id}"]:disabled`).allTextContents(), ['Nia, revoked', 'Nia, revoked']);
  });
});

test("a new assignment asks about a deadline that has passed, and is refused in the page's own words", async () => {
  // The newer world is listed first, so the one that is too small for a car is the second problem's.
  const worlds = [];
  for (const side of [2, 60]) worlds.push((await expect(201, instructor().post('/v1/worlds', { bounds: [0, 0, side, side] }))).id);
  const count = async () => (await read('/v1/assignments')).assignments.length;
  const before = await count();
  await visitAs(instructor(), '/class', async (page, dialogs) => {
    await page.getByLabel('Title').fill('Old');
    await page.getByRole('combobox', { name: 'Kind' }).selectOption('valet');
    await page.getByText('Problems and attempts').click();
    await page.getByLabel('Attempts at each').fill('0');
    await button(page, 'Set the assignment').click();
    assert.match(await alertOf(page, '#new-assignment'), /^“Attempts at each” must be/);
    await page.getByLabel('Attempts at each').fill('1');
    await page.getByText('Your own worlds').click();
    for (const id of worlds) await page.getByLabel(id).check();
    await button(page, 'Set the assignment').click();
    assert.match(await alertOf(page, '#new-assignment'), /^No problem that can be solved[^"]*$/);
    await page.getByLabel('Deadline').fill('2020-01-15T23:59');
    dialogs.accept = false;
    await button(page, 'Set the assignment').click();
    assert.deepEqual(dialogs.asked, ['15 Jan 2020, 23:59 has passed, so no graded work will be taken. Set it all the same?']);
  });
  assert.equal(await count(), before);
});

test("work that is late is refused with the deadline in the user's time zone", async () => {
  const [oz] = await enrol('Oz,16');
  const assignment = await assignStraight();
  await visitAs(oz, pageOf(assignment), async (page) => {
    await button(page, 'Submit: Graded 1').click();
    await page.getByRole('textbox', { name: 'Your path' }).fill(JSON.stringify(GO));
    await expect(200, instructor().patch(assignment.path, { deadline: '2020-01-16T04:59:00Z' }));
    await button(page, 'Submit the path').click();
    assert.match(await alertOf(page, '#submit-form'), /15 Jan 2020, 23:59/);
  });
});

test('with 300 students, the submissions are still near the top', async () => {
  await enrol(...Array.from({ length: 300 }, (_, index) => `Student ${index},${1000 + index}`));
  await visitAs(instructor(), pageOf(await assignStraight()), async (page) => {
    await page.getByRole('cell', { name: 'Student 299' }).waitFor();
    const { y } = await page.getByRole('heading', { name: 'Submissions' }).boundingBox();
    assert.ok(y < 2 * page.viewportSize().height, `${y}`);
  });
});
