// The match page: live play, replay, lost connections and small screens.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { eventually, startDaemon } from '../support/daemon.js';
import { assertFitsWidth, FAILED_REQUEST, canvasPixels, SHORT_MATCH, waitForText, tickShown, useBrowser, whileStopped } from './browser.js';

const site = useBrowser();
const LONG = { rules: {}, speed: 10 };

async function assertShowsResult(page, match) {
  await waitForText(page, '#status', 'Final');
  assert.equal(await tickShown(page), match.tick);
  for (const [seat, score] of Object.entries(match.scores)) assert.equal(await page.textContent(`#score-${seat}`), String(score));
  for (const [state, count] of Object.entries(match.cells)) assert.equal(await page.textContent(`#count-${state}`), String(count));
  await page.locator('#outcome', { hasText: match.winner }).waitFor();
}

async function waitForNextTick(page) {
  const tick = await tickShown(page);
  await eventually(async () => (await tickShown(page)) > tick);
}

test('a live match is controlled from the page and plays to its result', async () => {
  const { id, watch_url } = await site.start({ paused: true, speed: 1 });
  await site.visit(watch_url, async (page) => {
    await waitForText(page, '#status', 'Paused');
    await page.keyboard.press('Space');
    await waitForNextTick(page);
    await page.getByRole('button', { name: 'Pause the match' }).click();
    await waitForText(page, '#status', 'Paused');
    const paused = await site.read(id);
    assert.equal(paused.status, 'paused');
    await waitForText(page, '#tick', paused.tick);
    await page.selectOption('#speed', 'max');
    await page.click('#play');
    await assertShowsResult(page, await site.read(id, '?wait=60'));
  });
});

test('a link opens at its tick, and a replay ends on the picture that a snapshot gives', async () => {
  const match = await site.finished();
  await site.visit(`${match.watch_url}&tick=700`, async (page) => {
    await waitForText(page, '#clock', '01:10');
    await page.keyboard.press('ArrowLeft');
    await page.keyboard.press('.');
    await page.waitForURL(/tick=601$/);
    await page.keyboard.press('End');
    await assertShowsResult(page, match);
    const fromSnapshot = await canvasPixels(page);
    await page.keyboard.press('Home');
    await waitForText(page, '#tick', 0);
    assert.ok((await canvasPixels(page)) !== fromSnapshot);
    await page.selectOption('#speed', '120');
    await page.click('#play');
    await assertShowsResult(page, match);
    assert.ok((await canvasPixels(page)) === fromSnapshot);
    assert.equal(await page.evaluate(() => window.probe.mostStreams), 1);
  });
});

test('scrubbing leaves the match running, and there is a way back to live', async () => {
  const { id, watch_url } = await site.start(LONG);
  await site.visit(watch_url, async (page) => {
    await eventually(async () => (await tickShown(page)) > 10);
    await page.locator('#timeline').fill('5');
    await waitForText(page, '#tick', 5);
    assert.equal((await site.read(id)).status, 'running');
    await page.getByRole('button', { name: 'Go live' }).click();
    await eventually(async () => (await tickShown(page)) > 10);
    await waitForText(page, '#status', 'Live');
  });
});

test('layers, camera and theme change the picture, and nothing is drawn at rest', async () => {
  await site.visit(`${(await site.finished()).watch_url}&tick=100`, async (page) => {
    await waitForText(page, '#tick', 100);
    const first = await canvasPixels(page);
    const press = (key) => () => page.keyboard.press(key);
    const drag = async () => {
      await page.mouse.move(500, 300);
      await page.mouse.down();
      await page.mouse.move(540, 320);
      await page.mouse.up();
    };
    const pairs = [...'rpst'].map((key) => [press(key), press(key)]);
    pairs.push([press('+'), press('-')], [drag, press('0')], [() => page.mouse.wheel(0, -200), press('0')]);
    for (const [change, undo] of pairs) {
      await change();
      await eventually(async () => (await canvasPixels(page)) !== first);
      await undo();
      await eventually(async () => (await canvasPixels(page)) === first);
    }
    const frames = await page.evaluate(() => window.probe.frames);
    await page.waitForTimeout(300);
    assert.equal(await page.evaluate(() => window.probe.frames), frames);
    await page.keyboard.press('?');
    await page.getByRole('dialog').getByText('Play or pause').waitFor();
  });
});

test('a hidden page drops its stream and takes it up again', async () => {
  await site.visit((await site.start(LONG)).watch_url, async (page) => {
    const streamsWhen = (hidden) => page.evaluate((value) => {
      Object.defineProperty(document, 'hidden', { value, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
      return window.probe.streams();
    }, hidden);
    await waitForText(page, '#status', 'Live');
    assert.equal(await streamsWhen(true), 0);
    assert.equal(await streamsWhen(false), 1);
    await waitForNextTick(page);
  });
});

test('a broken stream is reported and reconnects by itself', async () => {
  await site.visit((await site.start(LONG)).watch_url, async (page) => {
    await waitForText(page, '#status', 'Live');
    await page.route('**/v1/**', (route) => route.abort());
    await page.keyboard.press('l');
    await page.getByText('Reconnecting').waitFor();
    await page.unroute('**/v1/**');
    await page.getByText('Reconnecting').waitFor({ state: 'hidden' });
    await waitForText(page, '#status', 'Live');
    await waitForNextTick(page);
  }, { expected: FAILED_REQUEST, fastPolling: true });
});

test('a live match and a page at rest both say when the daemon is frozen, and continue when it resumes', async () => {
  const { watch_url } = await site.start(LONG);
  await site.visit('/reference', (atRest) => site.visit(watch_url, async (page) => {
    const notices = (state) => Promise.all([page, atRest].map((each) => each.getByText('The daemon is not answering').waitFor({ state })));
    await waitForText(page, '#status', 'Live');
    await whileStopped(site.daemon, async () => {
      await notices('visible');
      await waitForText(page, '#status', 'Offline');
    });
    await notices('hidden');
    await waitForText(page, '#status', 'Live');
    await waitForNextTick(page);
  }, { fastPolling: true }), { fastPolling: true });
});

test('the page says when the daemon is gone, and then that the match is', async (t) => {
  let daemon = await startDaemon();
  t.after(() => daemon.stop());
  const { body } = await daemon.post('/v1/matches', { ...SHORT_MATCH, paused: true });
  await site.visit(body.watch_url, async (page) => {
    await waitForText(page, '#tick', 0);
    await daemon.stop();
    await page.getByText('Reconnecting').waitFor();
    daemon = await startDaemon({ port: daemon.port });
    await page.getByRole('heading', { name: 'No such match' }).waitFor();
  }, { expected: FAILED_REQUEST, fastPolling: true });
});

test('a phone shows score, map and controls without scrolling', async () => {
  await site.visit((await site.finished()).watch_url, async (page) => {
    await waitForText(page, '#status', 'Final');
    await assertFitsWidth(page);
    assert.ok((await page.locator('#map').boundingBox()).width > 340);
    assert.ok((await page.locator('#speed').boundingBox()).y < 700);
  }, { viewport: { width: 360, height: 740 }, hasTouch: true, colorScheme: 'dark' });
});

test('every control of a replay fits a phone', async () => {
  await site.visit(`${(await site.start(LONG)).watch_url}&tick=0`, async (page) => {
    await page.getByRole('button', { name: 'Go live' }).waitFor();
    const { x, width } = await page.locator('#copy-link').boundingBox();
    assert.ok(x + width <= 360);
    await assertFitsWidth(page);
  }, { viewport: { width: 360, height: 740 } });
});

test('the controls do not cover the winner, however low the window', async () => {
  await site.visit((await site.finished()).watch_url, async (page) => {
    await waitForText(page, '#status', 'Final');
    for (const [width, height] of [[1366, 625], [1920, 950], [1280, 570], [1024, 571], [800, 600], [1280, 480], [844, 390], [667, 375], [740, 320]]) {
      await page.setViewportSize({ width, height });
      const [outcome, controls] = await Promise.all(['#outcome', '.playback'].map((part) => page.locator(part).boundingBox()));
      assert.ok(outcome.y + outcome.height <= controls.y, `${width} × ${height}: ${outcome.y + outcome.height} is below ${controls.y}`);
    }
  });
});
