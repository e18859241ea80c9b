// Remote seats, forks and replay files.
import assert from 'node:assert/strict';
import { exec } from 'node:child_process';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { eventually, temporaryFolder } from '../support/daemon.js';
import { assertFitsWidth, FAILED_REQUEST, idOf, canvasPixels, downloaded, waitForText, useBrowser } from './browser.js';

const site = useBrowser();
const copyableText = (page, title) => page.locator('.copyable', { hasText: new RegExp(`^${title}`) }).locator('pre').textContent();

test('a remote seat from the lobby is played with what the page shows, and its order is drawn', async () => {
  await site.visit('/', async (page) => {
    const addresses = [];
    page.on('request', (request) => addresses.push(request.url()));
    await page.getByRole('combobox', { name: 'Truck' }).selectOption('Remote, untimed');
    await page.getByRole('button', { name: 'Start match' }).click();
    const [url, token] = [await copyableText(page, 'Seat URL'), await copyableText(page, 'Token')];
    assert.match(String((await downloaded(page, () => page.getByRole('link', { name: 'truck.py' }).click())).bytes), /take_seat\("truck"\)/);
    await assertFitsWidth(page);
    await page.getByRole('button', { name: 'Watch the match' }).click();
    await waitForText(page, '#waiting', 'Waiting for the truck…');
    assert.equal((await site.read(idOf(page))).agents.truck.untimed, true);

    const status = page.locator('.seat-panel [role=status]');
    assert.equal(await status.textContent(), 'The match waits for your program.');

    const drawings = [{ points: [[50, 50]], color: 'red' }, { label: '<img src=x>', at: [100, 100] }];
    const order = { turn: 1, wake_tick: 1, cpu_ms: 12, drawings };
    await page.evaluate(() => {
      window.labels = new Set();
      CanvasRenderingContext2D.prototype.fillText = (text) => window.labels.add(text);
    });
    const answer = await site.daemon.post(`${new URL(url).pathname}/orders`, order, { headers: { Authorization: `Bearer ${token}` } });
    assert.equal(answer.status, 200);
    await waitForText(page, '#tick', 1);
    assert.equal(await status.textContent(), 'Your program is playing.');
    await waitForText(page, '#planning-truck', '12.0 ms');
    await waitForText(page, '#planning-note-truck', 'self-reported');
    assert.deepEqual(await page.evaluate(() => [...window.labels]), ['<img src=x>']);
    const drawn = await canvasPixels(page);
    await page.keyboard.press('d');
    await eventually(async () => (await canvasPixels(page)) !== drawn);
    assert.ok(addresses.every((address) => !address.includes(token)));
  }, { viewport: { width: 360, height: 740 } });
});

test('a fork with a remote seat opens the dialog, whose command plays in an empty folder and keeps a student’s file', async () => {
  const cwd = temporaryFolder();
  const match = await site.read((await site.start({ speed: 'max', rules: { duration: 30 } })).id, '?wait=60');
  await site.visit('about:blank', async (page) => {
    const forkAndPlay = async (id, tick, wumpus) => {
      await page.goto(`/match?id=${id}&tick=${tick}`);
      await waitForText(page, '#tick', tick);
      await page.selectOption('#speed', 'max');
      await page.getByRole('button', { name: 'Fork from here' }).click();
      await page.getByRole('combobox', { name: 'Wumpus' }).selectOption(wumpus);
      await page.getByRole('button', { name: 'Start the fork' }).click();
      await page.getByRole('dialog').getByText('The match waits for your program.').waitFor();
      const { stdout } = await promisify(exec)(await copyableText(page, 'Run the starter'), { cwd, env: { ...process.env, no_proxy: '*' } });
      await page.getByRole('dialog').getByText('The match is over.').waitFor();
      return stdout;
    };
    assert.match(await forkAndPlay(match.id, 30, 'Remote'), /^Winner: /);
    appendFileSync(join(cwd, 'wumpus.py'), 'print("my own work")\n');
    // This one plays on by the last order before it needs the program.
    assert.match(await forkAndPlay(idOf(page), 40, 'As it is (remote)'), /my own work/);
  });
});

test('a fork from the end of a finished match starts at its beginning', async () => {
  await site.visit((await site.finished()).watch_url, async (page) => {
    await waitForText(page, '#status', 'Final');
    await page.getByRole('button', { name: 'Fork from here' }).click();
    await page.getByRole('button', { name: 'Start the fork' }).click();
    await page.getByRole('link', { name: 'The original, at' }).waitFor();
    const { status, forked_from } = await site.read(idOf(page));
    assert.deepEqual([status, forked_from.tick], ['running', 0]);
  });
});

test('the timeline says why a seat idled', async () => {
  const truck = { agent: 'remote', join_seconds: 0.01, turn_seconds: 0.01 };
  const match = await site.read((await site.start({ speed: 'max', agents: { truck } })).id, '?wait=60');
  await site.visit(match.watch_url, async (page) => {
    await waitForText(page, '#status', 'Final');
    assert.equal(await page.locator('#idles button').count(), match.planning.truck.idle_turns);
    await page.locator('#idles button').last().click();
    await waitForText(page, '#status', 'Replay, paused');
    const [clock] = (await page.locator('#idles button').last().getAttribute('title')).match(/\d+:\d+/);
    await waitForText(page, '#clock', clock);
    await waitForText(page, '#idling', `Truck idled at ${clock}: its program had not connected, or had stopped.`);
  });
});

test('a replay is saved, opened and forked, and the fork leads back', async () => {
  const match = await site.finished();
  await site.visit(match.watch_url, async (page) => {
    await waitForText(page, '#status', 'Final');
    const { name, bytes } = await downloaded(page, () => page.getByRole('button', { name: 'Download the replay' }).click());
    assert.match(name, /^wildfire-.*replay\.json$/);
    await page.goto('/');
    await page.getByLabel('Open a replay').setInputFiles({ name: 'other.json', mimeType: 'application/json', buffer: Buffer.from('{}') });
    await page.getByText(/^other\.json: This is not a replay/).waitFor();
    await page.evaluate((text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], 'saved.json'));
      document.dispatchEvent(new DragEvent('drop', { dataTransfer }));
    }, String(bytes));
    await waitForText(page, '#status', 'Final');
    const copy = await site.read(idOf(page));
    assert.deepEqual([copy.imported, copy.digest], [true, match.digest]);

    await page.locator('#timeline').fill('700');
    await page.getByRole('button', { name: 'Fork from here' }).click();
    await page.getByRole('combobox', { name: 'Truck' }).selectOption('Expert');
    await page.getByRole('button', { name: 'Start the fork' }).click();
    const original = page.getByRole('link', { name: 'The original, at 01:10' });
    await original.waitFor();
    const { agents, forked_from } = await site.read(idOf(page));
    assert.deepEqual([agents.wumpus.agent, agents.truck.agent, forked_from], ['classic', 'expert', { match: copy.id, tick: 700 }]);
    await original.click();
    await waitForText(page, '#status', 'Replay, paused');
    assert.deepEqual([idOf(page), await page.textContent('#tick')], [copy.id, '700']);
  }, { expected: FAILED_REQUEST });
});
