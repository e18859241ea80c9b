// The button that exports an assignment for Gradescope.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assign, bearer, clientOf, instructorToken } from '../support/classroom.js';
import { assertFitsWidth, downloaded, FAILED_REQUEST, useBrowser } from './browser.js';
import { button } from './class.js';

const site = useBrowser({ args: ['--class'] });

test('the instructor is told of a wrong timeout, gets the zip, and sees what to set', async () => {
  const token = instructorToken(site.daemon);
  const { id } = await assign(clientOf(site.daemon, { token }), { game: 'grid', submit: 'program', problems: 0, practice_problems: 1 });
  await site.visit(`/assignment?id=${id}`, async (page) => {
    await button(page, 'Gradescope…').click();
    await page.getByLabel('Timeout in minutes').fill('60');
    await button(page, 'Download the zip').click();
    await page.locator('dialog').getByText(/from 1 to 40|x86-64/).waitFor();

    // tests/api/gradescope.test.js makes real zips, which takes seconds.
    await page.route('**/gradescope.zip?points=100&minutes=20', (route) => route.fulfill({ body: 'PK', headers: { 'Paddock-Advice': 'Set <it>.' } }));
    await page.getByLabel('Timeout in minutes').fill('20');
    const { name, bytes } = await downloaded(page, () => button(page, 'Download the zip').click());
    assert.deepEqual([name, String(bytes)], ['autograder.zip', 'PK']);
    await page.getByText('Set <it>.').waitFor();
    await assertFitsWidth(page);
  }, { extraHTTPHeaders: bearer(token), expected: FAILED_REQUEST, viewport: { width: 360, height: 740 } });
});
