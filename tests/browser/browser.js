// The real daemon and a real Chromium, shared by the tests of one file.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { after, before } from 'node:test';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';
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

export function useBrowser() {
  const site = {};
  before(async () => {
    const executablePath = execFileSync(fileURLToPath(new URL('../../mk/chromium.sh', import.meta.url)), { encoding: 'utf8' }).trim();
    site.daemon = await startDaemon();
    site.browser = await chromium.launch({ executablePath, args: ['--disable-gpu'] });
  });
  after(async () => {
    await site.browser?.close();
    await site.daemon?.stop();
  });

  /** Gives `use` a page, and fails on any error in its console but those `expected`. */
  site.visit = async (path, use, { expected, ...options } = {}) => {
    const page = await site.browser.newPage({ baseURL: site.daemon.url, viewport: { width: 1000, height: 600 }, ...options });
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
export function picture(page) {
  return page.evaluate(async () => {
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    return document.getElementById('field').toDataURL();
  });
}

export async function assertFitsWidth(page) {
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), page.viewportSize().width);
}
