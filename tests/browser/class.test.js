// One class, from its roster to its grade sheet. Each test goes on from the one before.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { assertFitsWidth, FAILED_REQUEST, idOf, downloaded, waitForText, useBrowser } from './browser.js';
import { button, chooseRoster, rowsOf } from './class.js';

const site = useBrowser({ args: ['--class'] });
const [ZOE, MARKUP, AIDE] = ['Zoë Müller', '=1+1 <img src=x>', 'Tam Aide'];
const ROSTER = `\uFEFFName;Student ID;Role\n${ZOE};007;Student\n${MARKUP};008;Student\n${AIDE};900;TA\n`;
const PHONE = { width: 360, height: 740 };
const tokens = {};
let assignment;

async function signIn(page, token) {
  await page.getByLabel('Your token').fill(token);
  await button(page, 'Sign in').click();
}

function visitAs(name, path, use, options) {
  return site.visit(path, async (page) => {
    page.on('dialog', (dialog) => dialog.accept());
    await signIn(page, tokens[name]);
    await use(page);
  }, { expected: FAILED_REQUEST, timezoneId: 'America/New_York', ...options });
}

test('the instructor uploads a roster, saves the tokens and sets an assignment', async () => {
  tokens.instructor = (await readFile(join(site.daemon.data, 'instructor.token'), 'utf8')).trim();
  await visitAs('instructor', '/class#roster', async (page) => {
    const upload = (text) => chooseRoster(page, text).then(() => button(page, 'Store the roster').click());
    await page.getByText('Nobody yet').waitFor();
    await upload(ROSTER);
    await page.getByText('3 added, 0 already').waitFor();
    await upload(ROSTER);
    await page.getByText('0 added, 3 already').waitFor();
    const [titles, ...rows] = rowsOf(await downloaded(page, () => button(page, 'Save the tokens').click()));
    assert.deepEqual(rows.map(([name]) => name), [ZOE, `'${MARKUP}`, AIDE]);
    [ZOE, MARKUP, AIDE].forEach((name, index) => (tokens[name] = rows[index][titles.indexOf('Paddock token')]));

    await page.getByRole('link', { name: 'Assignments' }).click();
    await page.getByLabel('Title').fill('2099');
    await page.getByRole('combobox', { name: 'Kind' }).selectOption('valet');
    await page.getByText('Problems and attempts').click();
    for (const label of ['Graded problems', 'Attempts at each', 'Practice problems']) await page.getByLabel(label).fill('2');
    await page.getByLabel('Deadline').fill('2099-01-15T23:59');
    await page.getByLabel('Aliases').check();
    await button(page, 'Set the assignment').click();
    await waitForText(page, '#subject', 'Valet · Due 15 Jan 2099, 23:59');
    assignment = await (await page.request.get(`/v1/assignments/${idOf(page)}`)).json();
    assert.deepEqual([assignment.title, assignment.deadline], ['2099', '2099-01-16T04:59:00Z']);
    // The defaults that the form shows must be the daemon's.
    await page.goto('/class');
    await page.getByRole('combobox', { name: 'Kind' }).selectOption('valet');
    for (const input of await page.locator('[name^="weights/"], [name^="tolerance/"]').all()) {
      const [group, name] = (await input.getAttribute('name')).split('/');
      assert.ok(Math.abs(assignment.settings[group][name] - (await input.getAttribute('placeholder'))) < 0.001, name);
    }
  });
});

test('a student submits a bad path and a good one, and is ranked under an alias', async () => {
  await visitAs(ZOE, '/class', async (page) => {
    const plan = async (title) => {
      const { bytes } = await downloaded(page, () => button(page, `Download: ${title}`).click());
      return (await page.request.post('/v1/plans', { data: bytes })).json();
    };
    const submit = async (title, text) => {
      await button(page, `Submit: ${title}`).click();
      await page.getByRole('textbox', { name: 'Your path' }).fill(text);
      await button(page, 'Submit the path').click();
    };
    const back = () => page.getByRole('link', { name: 'Assignment' }).click();
    await page.getByRole('link', { name: '2099' }).click();
    const [graded, practice] = [await plan('Graded 1'), await plan('Practice 1')];
    await submit('Graded 1', '[1, 2');
    await page.getByRole('dialog').getByText('the list that starts on line 1 lacks its').waitFor();
    await page.keyboard.press('Escape');
    await submit('Graded 1', JSON.stringify([{ length: 500, curvature: 0 }]));
    await page.locator('#fault.error').waitFor();
    await page.waitForFunction(() => {
      const canvas = document.getElementById('picture');
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      return data.some((red, at) => at % 4 === 0 && red > 200 && data[at + 1] < 40 && data[at + 2] < 40);
    });
    await assertFitsWidth(page);
    await back();
    await submit('Graded 1', JSON.stringify(graded));
    await waitForText(page, '#score', '100 of 100');
    assert.ok(await page.locator('#flag').isHidden());
    await back();
    await waitForText(page, '#grade', 'Grade: 50 of 100');
    assert.equal(await button(page, 'Submit: Graded 1').count(), 0);
    await assertFitsWidth(page);
    await submit('Practice 1', JSON.stringify(practice));
    await back();
    await page.getByRole('link', { name: 'Leaderboard' }).click();
    await page.getByRole('row', { name: /You 50\.0/ }).waitFor();
    assert.ok(!(await page.textContent('#ranking')).includes(ZOE));
  }, { viewport: PHONE });
});

test('an assistant is offered nothing to change, and saves the grade sheet', async () => {
  await visitAs(AIDE, `/assignment?id=${assignment.id}`, async (page) => {
    await page.getByRole('row', { name: `${ZOE} 100 0 50 1` }).waitFor();
    await page.locator('#attempts').getByText('Same as our path').first().waitFor();
    assert.equal(await page.locator('form:visible').count(), 0);
    await page.goto('/class#grades');
    await page.getByRole('cell', { name: MARKUP }).waitFor();
    const [titles, ...rows] = rowsOf(await downloaded(page, () => button(page, 'Grade sheet').click()));
    const column = (title) => rows.map((row) => row[titles.indexOf(title)]);
    assert.deepEqual([column('Name'), column('Student ID'), column('2099')], [[ZOE, `'${MARKUP}`], ['007', '008'], ['50', '0']]);
  });
});

test('a duel is public and hides the Wumpus, and a revoked token signs nobody in', async () => {
  await visitAs('instructor', '/class#duel', async (page) => {
    await page.getByRole('combobox', { name: 'Wumpus' }).selectOption({ label: MARKUP });
    await page.getByRole('combobox', { name: 'Truck' }).selectOption({ label: ZOE });
    await button(page, 'Start the match').click();
    await waitForText(page, '#hidden-player', 'The Wumpus is hidden in this view.');
    const address = `/match?id=${idOf(page)}`;
    await page.getByLabel('Projector').click();
    await page.waitForURL(address);
    await waitForText(page, '#tick', 0);
    assert.equal(await page.textContent('#hidden-player'), '');

    await site.visit(address, async (guest) => {
      await waitForText(guest, '#hidden-player', 'The Wumpus is hidden in this view.');
      await page.getByLabel('Public').uncheck();
      await page.getByText('private again').waitFor();
      await page.goto('/class#roster');
      await button(page, `Revoke: ${MARKUP}`).click();
      await page.getByRole('cell', { name: 'Revoked' }).waitFor();
      await guest.reload();
      await signIn(guest, tokens[MARKUP]);
      await guest.locator('.sign-in').getByText('revoked').waitFor();
      await signIn(guest, tokens[ZOE]);
      await guest.getByRole('dialog').getByText(/python3 truck\.py \S+\/seats\/truck$/).waitFor();
      await guest.goto('/');
      await guest.locator('#curl', { hasText: 'Bearer $PADDOCK_TOKEN' }).waitFor();
    }, { expected: FAILED_REQUEST });
    await button(page, 'Sign out').click();
    await page.getByLabel('Your token').waitFor();
  });
});
