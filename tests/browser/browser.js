// The real daemon and a real browser, shared by the tests of one file.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { after, before } from 'node:test';
import { fileURLToPath } from 'node:url';
import playwright from 'playwright-core';
import { startDaemon } from '../support/daemon.js';

export const SHORT_MATCH = { game: 'wildfire', seed: 3235666703, rules: { duration: 120 } };
/** What Chromium logs for a request that is refused or gets no answer. */
export const FAILED_REQUEST = /^Failed to load resource/;

/** Runs in the page, so that tests can see its streams and its drawing. */
function instrument() {
  const sources = [];
  window.probe = { mostStreams: 0, frames: 0, streams: () => sources.filter((each) => each.readyState !== 2).length };
  window.EventSource = class extends EventSource {
    constructor(url) {
      super(url);
      sources.push(this);
      window.probe.mostStreams = Math.max(window.probe.mostStreams, window.probe.streams());
    }
  };
  const requestFrame = window.requestAnimationFrame;
  window.requestAnimationFrame = (callback) => (window.probe.frames++, requestFrame(callback));
}

/** Runs in the page. Timers of 1 to 4 s, which is how often the pages poll, fire ten times sooner. */
function speedUpPolling() {
  const { setTimeout } = window;
  window.setTimeout = (callback, ms) => setTimeout(callback, ms >= 1000 && ms <= 4000 ? ms / 10 : ms);
}

function findBrowser(name) {
  return execFileSync(fileURLToPath(new URL('../../mk/browser.sh', import.meta.url)), [name], { encoding: 'utf8' }).trim();
}

/** Playwright and Chromium's headless shell both turn the back/forward cache off by default. */
export function launchChromium({ backForwardCache = false } = {}) {
  const cacheOptions = { args: ['--disable-gpu', '--enable-bfcache'], ignoreDefaultArgs: ['--disable-back-forward-cache'] };
  return playwright.chromium.launch({ executablePath: findBrowser('chromium'), args: ['--disable-gpu'], ...(backForwardCache && cacheOptions) });
}

/** The system's own Firefox, through WebDriver BiDi. Playwright 1.56 has no public name for that yet. */
export function launchFirefox() {
  const firefoxUserPrefs = {
    // It looks up no host names, so none of its background services reaches the network.
    'network.dns.disabled': true, 'network.trr.mode': 5, 'network.proxy.type': 0, 'network.captive-portal-service.enabled': false,
    // Spare processes, a disk cache and a history only cost time here.
    'dom.ipc.processPrelaunch.enabled': false, 'browser.newtab.preload': false, 'browser.cache.disk.enable': false, 'places.history.enabled': false,
  };
  return playwright._bidiFirefox.launch({ executablePath: findBrowser('firefox'), firefoxUserPrefs });
}

export function useBrowser(daemonOptions, launch = launchChromium) {
  const site = {};
  before(async () => {
    site.daemon = await startDaemon(daemonOptions);
    site.browser = await launch();
  });
  after(async () => {
    await site.browser?.close();
    await site.daemon?.stop();
  });

  /**
   * Calls `use` with a new page, and fails on any error in its console that does not match `expected`.
   * `fastPolling` is for a test that waits for the page's next poll. It also makes brief notices vanish sooner.
   */
  site.visit = async (path, use, { expected, fastPolling, browser = site.browser, ...options } = {}) => {
    const page = await browser.newPage({ baseURL: site.daemon.url, viewport: { width: 1000, height: 600 }, ...options });
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.stack));
    page.on('console', (line) => line.type() === 'error' && !expected?.test(line.text()) && errors.push(line.text()));
    try {
      await page.addInitScript(instrument);
      if (fastPolling) await page.addInitScript(speedUpPolling);
      await page.goto(path);
      await use(page);
    } finally {
      await page.close();
      assert.deepEqual(errors, []);
    }
  };
  site.start = async (changes) => (await site.daemon.post('/v1/matches', { ...SHORT_MATCH, ...changes })).body;
  site.read = async (id, query = '') => (await site.daemon.get(`/v1/matches/${id}${query}`)).body;
  site.finished = async () => site.read((await site.start({ speed: 'max' })).id, '?wait=60');
  return site;
}

/** Waits until an element's whole text is this. */
export function waitForText(page, selector, text) {
  return page.locator(`${selector}:text-is("${text}")`).waitFor({ state: 'attached' });
}

export async function tickShown(page) {
  return Number((await page.textContent('#tick')).replaceAll(',', ''));
}

/** A canvas's pixels, after any pending frame has been drawn. */
export function canvasPixels(page, selector = '#map') {
  return page.locator(selector).evaluate(async (canvas) => {
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    return canvas.toDataURL();
  });
}

export async function assertFitsWidth(page) {
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), page.viewportSize().width);
}

/** The name and bytes of the file that an action saves. */
export async function downloaded(page, action) {
  const [download] = await Promise.all([page.waitForEvent('download'), action()]);
  return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
}

/** Fails unless the browser can decode a picture from the video. */
export async function assertPlays(page, { name, bytes }) {
  assert.match(name, /\.(mp4|webm)$/);
  const width = await page.evaluate((base64) => new Promise((resolve, reject) => {
    const video = document.createElement('video');
    video.onloadeddata = () => resolve(video.videoWidth);
    video.onerror = () => reject(new Error(video.error.message));
    video.src = URL.createObjectURL(new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]));
  }), bytes.toString('base64'));
  assert.ok(width > 300);
}

export const idOf = (page) => new URL(page.url()).searchParams.get('id');

/** Runs an action that leads to a match, series, attempt or upload. That page loads only after the action has ended. */
export async function withNextPageDelayed(page, action) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(/\/(match|series|attempt|program)\?id=/, (route) => released.then(() => route.continue()), { times: 1 });
  await Promise.all([page.waitForEvent('load'), action().finally(release)]);
}

/**
 * Clicks a button twice, 150 ms apart, and waits for the page that it leads to. The browser counts them as single
 * clicks, as it does taps. The next page is delayed, or else the second click could hit something on that page.
 */
export async function clickTwice(page, button) {
  await button.and(page.locator(':enabled')).hover();
  await withNextPageDelayed(page, async () => {
    for (const pause of [150, 0]) {
      await page.mouse.down();
      await page.mouse.up();
      await page.waitForTimeout(pause);
    }
  });
}

/** While `use` runs, the daemon keeps its connections open and answers nothing. */
export async function whileStopped({ pid }, use) {
  process.kill(pid, 'SIGSTOP');
  try {
    await use();
  } finally {
    process.kill(pid, 'SIGCONT');
  }
}
