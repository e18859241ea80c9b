// The lobby: its form, its lists, and double clicks.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { expect, startClass } from '../support/classroom.js';
import { assertBackKeepsChoices } from './back_button.js';
import { clickTwice, FAILED_REQUEST, idOf, launchChromium, SHORT_MATCH, waitForText, useBrowser, withNextPageDelayed } from './browser.js';

const site = useBrowser();
const chooseKind = (page, kind) => page.getByRole('radiogroup').getByText(kind).click();
const commandOf = async (page) => JSON.parse(/'(.*)'/.exec(await page.textContent('#curl'))[1]);
const count = async (collection) => (await site.daemon.get(`/v1/${collection}?limit=100`)).body[collection].length;
const rowOf = (page, { id }) => page.locator(`tr:has(a[href$="${id}"])`);

test('what was chosen survives a change of kind or of game, or the page says that it cannot', async () => {
  await site.visit('/', async (page) => {
    const truck = page.getByRole('combobox', { name: 'Truck' });
    await truck.selectOption('Expert');
    await page.getByLabel('Speed').selectOption('60');
    await chooseKind(page, 'Series');
    const series = { game: 'wildfire', speed: 60, rounds: 5, agents: { truck: { agent: 'expert' } } };
    assert.deepEqual(await commandOf(page), series);
    await page.selectOption('#game', 'Valet');
    await page.getByLabel('Vehicle').selectOption('Point');
    await chooseKind(page, 'Match');
    assert.deepEqual(await commandOf(page), { game: 'valet', speed: 60, vehicle: 'point' });
    await page.selectOption('#game', 'Wildfire');
    assert.equal(await truck.inputValue(), 'Expert');
    await truck.selectOption('Remote');
    await chooseKind(page, 'Series');
    await page.getByText('Truck cannot be “Remote” in a series, so it is “Classic”.').waitFor();
    await chooseKind(page, 'Match');
    assert.deepEqual([await truck.inputValue(), await page.locator('#not-offered').isHidden()], ['Remote', true]);
  });
});

test('Back keeps the choices, without the back/forward cache', async () => {
  await site.visit('/', (page) => assertBackKeepsChoices(site, page, { cached: false }));
});

test('Back keeps the choices, with the back/forward cache', async (t) => {
  const browser = await launchChromium({ backForwardCache: true });
  t.after(() => browser.close());
  await site.visit('/', (page) => assertBackKeepsChoices(site, page, { cached: true }), { browser });
});

test('a double click starts one match, series, fork or import, though the next page is slow to come', async () => {
  const match = await site.finished();
  const buffer = Buffer.from((await site.daemon.get(`/v1/matches/${match.id}/replay`)).text);
  await site.visit('/', async (page) => {
    const addsOne = async (collection, act) => {
      const before = await count(collection);
      await act();
      assert.equal(await count(collection), before + 1);
    };
    await addsOne('matches', () => clickTwice(page, page.getByRole('button', { name: 'Start match' })));
    await page.getByRole('button', { name: 'Fork from here' }).click();
    await addsOne('matches', () => clickTwice(page, page.getByRole('button', { name: 'Start the fork' })));
    await page.goto('/');
    await addsOne('matches', () => withNextPageDelayed(page, () => page.evaluate(async (text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], 'saved.json'));
      for (const pause of [150, 150]) {
        document.dispatchEvent(new DragEvent('drop', { dataTransfer }));
        await new Promise((resolve) => setTimeout(resolve, pause));
      }
    }, String(buffer))));
    await page.goto('/');
    await page.selectOption('#game', 'Valet');
    await chooseKind(page, 'Series');
    await page.getByLabel('Vehicle').selectOption('Point');
    await page.getByLabel('Rounds').fill('1');
    await addsOne('series', () => clickTwice(page, page.getByRole('button', { name: 'Start series' })));
  });
});

test('a start whose answer was lost is sent again with its key, also after a reload and without crypto.randomUUID', async () => {
  await site.visit('/', async (page) => {
    const keys = [];
    let lost;
    await page.addInitScript(() => delete Crypto.prototype.randomUUID);
    await page.route('**/v1/matches', async (route) => {
      keys.push(route.request().headers()['idempotency-key']);
      if (lost) return route.continue();
      lost = await (await route.fetch()).json();
      await route.abort();
    });
    await page.reload();
    await page.click('#submit');
    await waitForText(page, '#start-error', 'The daemon is not answering.');
    await page.reload();
    await page.click('#submit');
    await page.waitForURL(/id=/);
    assert.equal(idOf(page), lost.id);
    await page.goto('/');
    await page.click('#submit');
    await page.waitForURL(/id=/);
    assert.deepEqual(keys.map((key) => key === keys[0]), [true, true, false]);
  }, { expected: FAILED_REQUEST });
});

test('the lists say who played and where a match came from, leave out rounds, and delete', async () => {
  const agents = { truck: { agent: 'expert' } };
  const original = await site.read((await site.start({ speed: 'max', agents })).id, '?wait=60');
  const fork = await expect(201, site.daemon.post(`/v1/matches/${original.id}/forks`, { tick: 700, agents: { wumpus: { agent: 'remote' } } }));
  const copy = await expect(201, site.daemon.post('/v1/replays', (await site.daemon.get(`/v1/matches/${original.id}/replay`)).text));
  const { id } = await expect(201, site.daemon.post('/v1/series', { ...SHORT_MATCH, rounds: 2, agents }));
  const series = await expect(200, site.daemon.get(`/v1/series/${id}?wait=60`));
  await site.visit('/', async (page) => {
    const notes = await Promise.all([original, fork, copy, series].map((each) => rowOf(page, each).locator('p').textContent()));
    assert.deepEqual(notes, ['Classic vs Expert', 'Remote program vs Expert · Fork at 01:10', 'Classic vs Expert · Imported', 'Classic vs Expert']);
    assert.equal(await rowOf(page, series.rounds[0]).count(), 0);

    page.once('dialog', (dialog) => dialog.dismiss());
    await rowOf(page, original).getByRole('button', { name: 'Delete' }).click();
    page.on('dialog', (dialog) => dialog.accept());
    await rowOf(page, fork).getByRole('button', { name: 'Delete' }).click();
    await rowOf(page, fork).waitFor({ state: 'detached' });

    await page.goto(copy.watch_url);
    await waitForText(page, '#origin', 'Imported');
    assert.deepEqual(await page.locator('.seat-heading').allTextContents(), ['WumpusClassic', 'TruckExpert']);
    await page.getByRole('button', { name: 'Delete this match' }).click();
    await rowOf(page, series).getByRole('link').click();
    await waitForText(page, '.summary-card[data-seat=truck] .player', 'Expert');
    await page.getByRole('button', { name: 'Delete this series' }).click();
    await rowOf(page, original).waitFor();
    const statuses = await Promise.all([original, fork, copy, series.rounds[0]].map(async (each) => (await site.daemon.get(`/v1/matches/${each.id}`)).status));
    assert.deepEqual(statuses, [200, 404, 404, 404]);
  }, { expected: FAILED_REQUEST });
});

test('a duel names its players, and is marked for them alone', async (t) => {
  const { daemon, instructor, people: [ada, ben, cleo] } = await startClass();
  t.after(() => daemon.stop());
  const agents = { wumpus: { agent: 'remote', student: ada.id }, truck: { agent: 'remote', student: ben.id } };
  const duel = await expect(201, instructor.post('/v1/matches', { ...SHORT_MATCH, agents }));
  await expect(200, instructor.patch(`/v1/matches/${duel.id}`, { public: true }));
  const own = await expect(201, cleo.post('/v1/matches', { ...SHORT_MATCH, paused: true }));
  const visitAs = ({ token }, use) => site.visit(daemon.url, use, { extraHTTPHeaders: { Authorization: `Bearer ${token}` } });
  await visitAs(ben, async (page) => {
    await rowOf(page, duel).getByText('You play').waitFor();
    await rowOf(page, duel).getByRole('link').click();
    await waitForText(page, '#player-wumpus', 'Ada');
    await waitForText(page, '#player-truck', 'Ben');
  });
  await visitAs(cleo, async (page) => {
    await rowOf(page, duel).getByText('Ada vs Ben').waitFor();
    assert.equal(await page.getByText('You play').count(), 0);
    assert.deepEqual([await rowOf(page, duel).getByRole('button').count(), await rowOf(page, own).getByRole('button').count()], [0, 1]);
  });
  await visitAs(instructor, (page) => rowOf(page, own).getByText('Classic vs Classic · Started by Cleo').waitFor());
});
