// Valet matches and series.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { expect } from '../support/classroom.js';
import { eventually } from '../support/daemon.js';
import { assertFitsWidth, assertPlays, idOf, canvasPixels, downloaded, waitForText, useBrowser } from './browser.js';

const site = useBrowser();
const VEHICLES = { point: 'Point', diff_drive: 'Differential drive', car: 'Car', trailer: 'Truck and trailer' };

test('each vehicle, started in the lobby, drives off and parks', async () => {
  await site.visit('about:blank', async (page) => {
    for (const [vehicle, label] of Object.entries(VEHICLES)) {
      await page.goto('/');
      await page.selectOption('#game', 'Valet');
      await page.getByLabel('Vehicle').selectOption(label);
      await page.getByLabel('Seed').fill('7');
      await page.getByLabel('Speed').selectOption('120');
      await page.getByRole('button', { name: 'Start match' }).click();
      await waitForText(page, '#outcome', 'Parked');
      const { result } = await site.read(idOf(page));
      assert.equal(result.vehicle, vehicle);
      await waitForText(page, '#score-driver', `${Math.round(result.metres)} m`);
      const parked = await canvasPixels(page);
      await page.keyboard.press('Home');
      await waitForText(page, '#score-driver', '0 m');
      assert.ok((await canvasPixels(page)) !== parked);
    }
  });
});

test('a part of a match is saved as a video', async () => {
  const { id, watch_url } = (await site.daemon.post('/v1/matches', { game: 'valet', seed: 7, speed: 'max' })).body;
  const { tick } = await site.read(id, '?wait=60');
  await site.visit(`${watch_url}&tick=${tick - 10}`, async (page) => {
    await waitForText(page, '#tick', tick - 10);
    await assertPlays(page, await downloaded(page, () => page.click('#record')));
    await waitForText(page, '#status', 'Final');
  });
});

/** Which of these points, in metres, have the colour of the reverse trail nearby. */
function hasReverseTrail(page, bounds, points) {
  return page.evaluate(async ([bounds, points]) => {
    const { Camera } = await import('/draw/camera.js');
    const canvas = document.getElementById('map');
    const camera = Object.assign(new Camera(), { width: canvas.width, height: canvas.height });
    camera.fit(bounds);
    return points.map((point) => {
      const [x, y] = camera.toScreen(point);
      const { data } = canvas.getContext('2d').getImageData(x - 7, y - 3, 14, 6);
      return data.some((red, at) => at % 4 === 0 && red > 170 && data[at + 1] < 60);
    });
  }, [bounds, points]);
}

test('the trail goes back to the start after new orders and in a fork, and shows on the parked body', async () => {
  const world = { bounds: [0, 0, 40, 10], polygons: [] };
  const request = { game: 'valet', world, start: [32, 5, 0], goal: [8, 5, 0], speed: 'max', agents: { driver: { agent: 'remote' } } };
  const { id, seats, watch_url } = await expect(201, site.daemon.post('/v1/matches', request));
  const [seat, headers] = [new URL(seats.driver.url).pathname, { Authorization: `Bearer ${seats.driver.token}` }];
  for (let order = 0; order < 3; order++) {
    const { turn } = await expect(200, site.daemon.get(`${seat}/turn?wait=60`, { headers }));
    await expect(200, site.daemon.post(`${seat}/orders`, { turn, segments: [{ length: -8 }] }, { headers }));
  }
  const { tick } = await site.read(id, '?wait=60');
  const fork = await expect(201, site.daemon.post(`/v1/matches/${id}/forks`, { tick: tick - 10, agents: { driver: { agent: 'classic' } } }));
  await site.visit('about:blank', async (page) => {
    for (const address of [watch_url, fork.watch_url]) {
      await page.goto(address);
      await waitForText(page, '#outcome', 'Parked');
      // The first order, the second, under the body, and a place where it never was.
      const points = [[28, 5], [20, 5], [9.5, 5], [36, 5]];
      await eventually(async () => String(await hasReverseTrail(page, world.bounds, points)) === 'true,true,true,false');
    }
  });
});

test('a driver without a path says so', async () => {
  const world = { bounds: [0, 0, 30, 10], polygons: [[[14, 0], [16, 0], [16, 10], [14, 10]]] };
  const { body } = await site.daemon.post('/v1/matches', { game: 'valet', world, start: [5, 5, 0], goal: [24, 5, 0] });
  await site.visit(body.watch_url, (page) => waitForText(page, '#outcome', 'Found no path'));
});

test('a series plays all four vehicles and reports on each', async () => {
  await site.visit('/', async (page) => {
    await page.getByRole('radiogroup').getByText('Series').click();
    await page.selectOption('#game', 'Valet');
    await page.getByLabel('Seed').fill('7');
    await page.getByLabel('Rounds').fill('1');
    await page.getByRole('button', { name: 'Start series' }).click();
    await waitForText(page, 'h1', '4 of 4 parked');
    const { vehicles } = (await site.daemon.get(`/v1/series/${idOf(page)}`)).body;
    assert.deepEqual(await page.locator('.summary-card h2').allTextContents(), Object.values(VEHICLES));
    for (const [index, { mean_expansions }] of vehicles.entries()) {
      const card = page.locator('.summary-card').nth(index);
      assert.equal(await card.locator('b').textContent(), '100%');
      assert.equal(await card.locator('dd').nth(1).textContent(), mean_expansions.toLocaleString('en-US'));
    }
    await assertFitsWidth(page);
  }, { viewport: { width: 360, height: 740 }, fastPolling: true });
});
