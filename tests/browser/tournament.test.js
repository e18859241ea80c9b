// Starting a tournament from the class page, its table, and the way to each match.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { clientOf, expect, instructorToken } from '../support/classroom.js';
import { assignPursuit, standsStill } from '../support/tournaments.js';
import { grade } from '../support/uploads.js';
import { assertFitsWidth, idOf, useBrowser, waitForText } from './browser.js';
import { button } from './class.js';

const site = useBrowser({ args: ['--class'] });
const visitAs = ({ token }, path, use, options) => site.visit(path, use, { extraHTTPHeaders: { Authorization: `Bearer ${token}` }, ...options });

test('two clicks start one tournament, and a student finds the log of their forfeit and the match', async () => {
  const instructor = clientOf(site.daemon, { token: instructorToken(site.daemon) });
  const { students } = await expect(201, instructor.post('/v1/students', 'Name\n<b>Ada</b>\nBen\n'));
  const [ada, ben] = students.map((student) => clientOf(site.daemon, student));
  const assignment = await assignPursuit(instructor);
  await grade(ada, assignment, standsStill(), { practice: true });
  await grade(ben, assignment, standsStill('echo broken >&2; exit 1'), { practice: true });

  let id;
  await visitAs(instructor, '/class#tournaments', async (page) => {
    await page.getByLabel('Rounds').fill('3');
    await button(page, 'Start the tournament').dblclick();
    await waitForText(page, '.winner b', '<b>Ada</b>');
    id = idOf(page);
    const names = await page.locator('.standings tbody a').allTextContents();
    assert.deepEqual([names.length, names[0], names.at(-1)], [4, 'Paddock’s classic', 'Ben']);
    assert.match(await page.textContent('.standings tbody .margin'), /^± \d+$/);
  }, { fastPolling: true });
  assert.equal((await expect(200, instructor.get('/v1/tournaments'))).tournaments.length, 1);

  await visitAs(ben, `/tournament?id=${id}`, async (page) => {
    await page.locator('.standings').getByRole('link', { name: 'Ben' }).click();
    await page.waitForFunction(() => document.querySelectorAll('#matches tbody tr').length === 3);
    assert.deepEqual(await page.locator('#matches .error').allTextContents(), Array(3).fill('Forfeit: crashed'));
    await assertFitsWidth(page);
    await page.locator('#matches button').first().click();
    await page.locator('#log', { hasText: 'broken' }).waitFor();
    await page.keyboard.press('Escape');
    const firstEvents = page.waitForRequest(/\/events/);
    await page.getByRole('link', { name: 'Watch' }).first().click();
    assert.match((await firstEvents).url(), /from=0&to=0/);
    await page.getByText('had stopped').waitFor();
    assert.equal((await expect(200, ben.get(`/v1/matches/${idOf(page)}`))).status, 'finished');
  }, { viewport: { width: 390, height: 700 } });
});
