// The lobby and the series page from start to result, and the error pages.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertFitsWidth, FAILED_REQUEST, idOf, downloaded, waitForText, useBrowser } from './browser.js';

const site = useBrowser();

test('the lobby names a refused field, then starts what its curl line says', async () => {
  await site.visit('/', async (page) => {
    await page.getByLabel('Seed').fill('3235666703');
    await page.getByText('Change the rules').click();
    await page.getByLabel('Density').fill('7');
    await page.getByRole('button', { name: 'Start match' }).click();
    await page.locator('[name="rules/density"][aria-invalid=true]').waitFor();
    assert.match(await page.textContent('#start-error'), /^“Density” must be/);
    // Every field gets the default that it shows, which must be the daemon's too.
    for (const input of await page.locator('#rules [placeholder]').all()) await input.fill(await input.getAttribute('placeholder'));
    for (const box of await page.locator('#rules [type=checkbox]').all()) await box.check();
    const command = JSON.parse(/'(.*)'/.exec(await page.textContent('#curl'))[1]);
    await page.getByRole('button', { name: 'Start match' }).click();
    await page.waitForURL(/\/match\?id=/);
    const started = await site.read(idOf(page));
    const defaults = (await site.start({ rules: {}, paused: true })).rules;
    assert.equal(started.seed, 3235666703);
    assert.deepEqual(started.rules, { ...defaults, chain_spread: true, douse_all: true, relight: true });
    assert.deepEqual((await site.start(command)).rules, started.rules);
  }, { expected: FAILED_REQUEST });
});

test('the lobby lists new matches as they come, by pages', async () => {
  await site.visit('/', async (page) => {
    for (let seed = 100; seed <= 110; seed++) await site.start({ seed, paused: true });
    await page.getByRole('link', { name: 'Wildfire 110' }).waitFor();
    await assertFitsWidth(page);
    await page.getByRole('button', { name: 'Older' }).click();
    await page.getByRole('link', { name: 'Wildfire 100' }).click();
    await waitForText(page, '#seed', 'seed 100');
  }, { viewport: { width: 360, height: 740 }, fastPolling: true });
});

test('a series started in the lobby shows its rounds, champion, chart and CSV', async () => {
  await site.visit('/', async (page) => {
    await page.getByRole('radiogroup').getByText('Series').click();
    await page.getByLabel('Seed').fill('5');
    await page.getByLabel('Rounds').fill('2');
    await page.getByText('Change the rules').click();
    await page.getByLabel('Duration').fill('120');
    await page.getByRole('button', { name: 'Start series' }).click();
    await page.getByText('2 of 2 played').waitFor();
    const { body: series } = await site.daemon.get(`/v1/series/${idOf(page)}`);
    assert.match(await page.textContent('h1'), new RegExp(series.champion, 'i'));
    for (const [index, { winner, scores, cells, seed }] of series.rounds.entries()) {
      const row = await page.locator('tbody tr').nth(index).locator('td').allTextContents();
      const counts = [scores.wumpus, scores.truck, cells.intact, cells.burning, cells.burned, cells.extinguished];
      assert.deepEqual([row[1].toLowerCase(), ...row.slice(2, 8).map(Number), Number(row.at(-1))], [winner, ...counts, seed]);
    }
    assert.equal(await page.locator('.bar').count(), 4);
    const { bytes } = await downloaded(page, () => page.getByRole('link', { name: 'CSV' }).click());
    assert.equal(String(bytes).trim().split('\n').length, 3);
    await assertFitsWidth(page);
  }, { viewport: { width: 360, height: 740 }, fastPolling: true });
});

test('an unknown or missing id is explained', async () => {
  const titles = { '/match?id=%3Cb%3E': 'No such match', '/series?id=0': 'No such series', '/match': 'Which match?' };
  await site.visit('about:blank', async (page) => {
    for (const [path, name] of Object.entries(titles)) {
      await page.goto(path);
      await page.getByRole('heading', { name }).waitFor();
    }
  }, { expected: FAILED_REQUEST });
});

test('an unknown address gets a page that leads to the lobby', async () => {
  await site.visit('/no/such/page', async (page) => {
    assert.equal(await page.title(), 'No such page · Paddock');
    await page.getByRole('link', { name: 'Go to the lobby' }).click();
    await page.getByRole('button', { name: 'Start match' }).waitFor();
  }, { expected: FAILED_REQUEST });
});

test('the daemon’s messages are put in the page’s labels and the user’s time zone', async () => {
  await site.visit('/', async (page) => {
    await page.getByText('Change the rules').click();
    await page.getByLabel('Spread (m)').fill('seed');
    await page.click('#submit');
    await page.getByText(/^“Spread” must be .*, not “seed”\.$/).waitFor();
    const texts = await page.evaluate(async () => {
      const [{ ApiError }, { element }, { explainInPageTerms }] = await Promise.all(['api', 'dom', 'messages'].map((name) => import(`/lib/${name}.js`)));
      const field = (label, name) => element('label', {}, label, element('input', { name }));
      const form = element('form', {}, field('Length (m)', 'vehicle/length'), field('Trailer length (m)', 'vehicle/trailer/length'), element('option', { value: 'prm' }, 'Roadmap'));
      document.body.append(form);
      return [
        { detail: '"length" is too small.', pointer: '/vehicle/trailer/length' },
        { detail: '"length" is too small. Use "prm".', pointer: '/vehicle/length' },
        { detail: 'map.yaml: "length" is missing.' },
        { detail: 'The deadline passed at 2020-01-16T04:59:00Z.' },
      ].map((problem) => explainInPageTerms(new ApiError(422, problem), form));
    });
    assert.deepEqual(texts, ['“Trailer length” is too small.', '“Length” is too small. Use “Roadmap”.', 'map.yaml: "length" is missing.', 'The deadline passed at 15 Jan 2020, 23:59.']);
  }, { expected: FAILED_REQUEST, timezoneId: 'America/New_York' });
});
