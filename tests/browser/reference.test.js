// The API reference page.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { contract } from '../support/contract.js';
import { assertFitsWidth, useBrowser } from './browser.js';

const site = useBrowser();

test('commands follow the system, until another shell is chosen', async () => {
  await site.visit('/reference', async (page) => {
    await page.locator('#install pre', { hasText: /^py -m pip install 'http:.*\/paddock-[\d.]+-py3-none-any\.whl'$/ }).waitFor();
    await page.locator('#sections pre', { hasText: 'Invoke-WebRequest' }).first().waitFor({ state: 'attached' });
    await page.getByLabel('Shell').selectOption('posix');
    assert.equal(await page.locator('pre', { hasText: 'Invoke-WebRequest' }).count(), 0);
    await page.goto('/');
    await page.locator('#curl', { hasText: /^curl / }).waitFor();
  }, { userAgent: 'Mozilla/5.0 (Windows NT 10.0; Win64; x64)' });
});

test('/openapi.json says what another parser reads in openapi.yaml', async () => {
  assert.deepEqual((await site.daemon.get('/openapi.json')).body, contract);
});

test('the reference has every route and type, and no link that leads nowhere, on a phone', () =>
  site.visit('/reference#createMatch', async (page) => {
    await page.locator('#createMatch[open]').waitFor();
    const ids = await page.$$eval('details', (entries) => entries.map((entry) => ((entry.open = true), entry.id)));
    const routes = Object.values(contract.paths).flatMap(Object.values).map((part) => part.operationId).filter(Boolean);
    const types = Object.keys(contract.components.schemas).map((name) => `schema-${name}`);
    assert.deepEqual(ids.sort(), [...routes, ...types].sort());
    const lost = (links) => links.map((link) => link.hash).filter((hash) => !document.getElementById(hash.slice(1)));
    assert.deepEqual(await page.$$eval('a[href^="#"]', lost), []);
    assert.doesNotMatch(await page.textContent('main'), /undefined|\[object|`/);
    assert.match(await page.textContent('#schema-Speed'), /number \(0.01 to 10000\) or "max"/);
    await assertFitsWidth(page);

    await page.fill('#filter', 'xylophone');
    await page.locator('#nothing').waitFor();
    await page.fill('#filter', 'start a MATCH curl');
    assert.equal(await page.isVisible('#schema-MatchRequest'), false);
    await page.click('#createMatch a:text-is("MatchRequest")');
    await page.locator('#schema-MatchRequest dt code:text-is("game")').waitFor();
  }, { viewport: { width: 360, height: 700 } }));
