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

function findBrowser(name) {
  return execFileSync(fileURLToPath(new URL('../../mk/browser.sh', import.meta.url)), [name], { encoding: 'utf8' }).trim();
}

/** Playwright turns the back/forward cache off, unless it is told not to. */
export function launchChromium({ backForwardCache = false } = {}) {
  const ignoreDefaultArgs = backForwardCache ? ['--disable-back-forward-cache'] : [];
  return playwright.chromium.launch({ executablePath: findBrowser('chromium'), args: ['--disable-gpu'], ignoreDefaultArgs });
}

/** The system's own Firefox, through WebDriver BiDi. Playwright 1.56 has no public name for that yet. */
export function launchFirefox() {
  // It looks up no host names, so none of its background services reaches the network.
  const firefoxUserPrefs = { 'network.dns.disabled': true, 'network.trr.mode': 5, 'network.proxy.type': 0, 'network.captive-portal-service.enabled': false };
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

  /** Gives `use` a page, and fails on any error in its console but those `expected`. */
  site.visit = async (path, use, { expected, browser = site.browser, ...options } = {}) => {
    const page = await browser.newPage({ baseURL: site.daemon.url, viewport: { width: 1000, height: 600 }, ...options });
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.stack));
    page.on('console', (line) => line.type() === 'error' && !expected?.test(line.text()) && errors.push(line.text()));
    try {
      await page.addInitScript(instrument);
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
export function shows(page, selector, text) {
  return page.locator(`${selector}:text-is("${text}")`).waitFor({ state: 'attached' });
}

export async function tickShown(page) {
  return Number((await page.textContent('#tick')).replaceAll(',', ''));
}

/** The field's pixels, once what was asked for has been drawn. */
export function picture(page, selector = '#field') {
  return page.locator(selector).evaluate(async (canvas) => {
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    return canvas.toDataURL();
  });
}

export async function assertFitsWidth(page) {
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), page.viewportSize().width);
}

/** The name and bytes of the file that an action saves. */
export async function saved(page, action) {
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

/** Two clicks, 150 ms apart, where the control is now. The browser counts them as single clicks, as it does taps. */
export async function clickTwice(page, control) {
  await control.hover();
  for (const pause of [150, 0]) {
    await page.mouse.down();
    await page.mouse.up();
    await page.waitForTimeout(pause);
  }
}

/** While `use` runs, the daemon keeps its connections open and answers nothing. */
export async function whileFrozen({ pid }, use) {
  process.kill(pid, 'SIGSTOP');
  try {
    await use();
  } finally {
    process.kill(pid, 'SIGCONT');
  }
}
