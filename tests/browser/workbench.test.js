// The workbench: dragging, painting, comparing, files and sharing.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { assertFitsWidth, assertPlays, FAILED_REQUEST, canvasPixels, downloaded, waitForText, useBrowser } from './browser.js';
import { centreOf, colourAt, copiedText, drag, dropFiles, linkTo, projection, requestShown, waitForSummary, NO_ANIMATION, YARD } from './workbench.js';

const site = useBrowser();

function assertNear(actual, expected, tolerance) {
  assert.ok(expected.every((value, index) => Math.abs(actual[index] - value) <= tolerance), `${actual} is not ${expected}`);
}

test('it opens on a car that parks by itself, and records a video of it', async () => {
  await site.visit('/', async (page) => {
    await page.getByRole('link', { name: 'Workbench', exact: true }).click();
    await waitForSummary(page, /m · .*expansions/);
    await page.locator('#phase', { hasText: /\d s/ }).waitFor();
    assert.ok((await canvasPixels(page, '.pane:first-child canvas')) !== (await canvasPixels(page, '.pane:first-child canvas')));
    await page.selectOption('#speed', '4');
    await assertPlays(page, await downloaded(page, () => page.click('#record')));
    await page.getByRole('button', { name: 'Replay' }).waitFor();
  });
});

test('it replans during a drag, and the keyboard moves and turns too', async () => {
  await site.visit(await linkTo(), async (page) => {
    await waitForSummary(page, /^24.0 m/);
    const at = await projection(page);
    await page.mouse.move(...at([30, 7.5]));
    await page.mouse.down();
    await page.mouse.move(...at([18, 18]), { steps: 5 });
    await waitForSummary(page, /The goal is blocked/);
    await page.locator('.banner', { hasText: /goal/ }).first().waitFor();
    await page.mouse.move(...at([28, 28]), { steps: 5 });
    await page.mouse.up();
    await drag(page, await centreOf(page, '.goal .knob'), at([28, 34]));
    await page.locator('.start .knob').first().press('ArrowLeft');
    await page.locator('.start .pin').first().press('ArrowUp');
    const body = await requestShown(page);
    assertNear(body.goal, [28, 28, Math.PI / 2], 0.1);
    assertNear(body.start, [6, 7.5 + 8 / (at([1, 0])[0] - at([0, 0])[0]), Math.PI / 36], 0.01);
    await waitForSummary(page, `${(await site.daemon.post('/v1/plans', body)).body.length.toFixed(1)} m`);
  }, NO_ANIMATION);
});

test('a painted wall blocks the way until it is erased or undone, and can be played as either game', async () => {
  await site.visit(await linkTo(), async (page) => {
    await waitForSummary(page, /^24.0 m/);
    const at = await projection(page);
    await page.getByText('Paint', { exact: true }).click();
    await drag(page, at([16.5, 1]), at([16.5, 35]));
    await waitForSummary(page, /No path/);
    assert.equal(await colourAt(page, at([16.5, 31.5])), 'obstacle');
    await page.getByText('Erase', { exact: true }).click();
    await page.mouse.click(...at([16.5, 7.5]));
    await waitForSummary(page, /^24.0 m/);
    await page.click('#undo');
    await waitForSummary(page, /No path/);
    await page.mouse.move(...at([16.5, 4.5]));
    for (const key of ['ArrowUp', 'Enter']) await page.locator('.pane canvas').first().press(key);
    await waitForSummary(page, /^24.0 m/);
    const { world } = await requestShown(page);
    assert.equal(world.rows.map((row) => row[5]).join(''), '#########.##');
    const link = await copiedText(page, 'Copy a link');
    for (const game of ['Valet', 'Wildfire']) {
      await page.goto(link);
      await page.getByText('Play it as a match').click();
      await page.getByRole('button', { name: game }).click();
      await page.locator('#title', { hasText: game }).waitFor();
      const events = await site.daemon.get(`/v1/matches/${new URL(page.url()).searchParams.get('id')}/events?from=0&to=0`);
      assert.ok(events.text.includes(JSON.stringify(world.rows)));
    }
  }, NO_ANIMATION);
});

test('two planners share a camera, and the link, the code and the images hold what is shown', async () => {
  await site.visit(await linkTo({ goal: [30, 28, 0] }), async (page) => {
    await page.getByLabel('Compare with').selectOption('Textbook Hybrid A*');
    await page.getByLabel('Vehicle').selectOption('Truck and trailer');
    await page.getByText('Dimensions, start').click();
    for (const [label, value] of [['Hitch to axle', '3,5'], ['Start x', '8']]) {
      await page.getByLabel(label).fill(value);
      await page.keyboard.press('Enter');
    }
    await page.getByText('Planner options').click();
    await page.getByLabel('Search from both ends').first().uncheck();
    const body = await requestShown(page);
    assert.deepEqual([body.vehicle, body.start, body.options], [{ preset: 'trailer', trailer: { hitch_to_axle: 3.5 } }, [8, 7.5, 0], { both_ends: false }]);
    const plans = await Promise.all([body.options, { preset: 'textbook' }].map((options) => site.daemon.post('/v1/plans', { ...body, options })));
    const showsBoth = () => Promise.all(plans.map((plan, pane) => waitForSummary(page, ` ${plan.body.stats.expansions.toLocaleString('en-US')} expansion`, pane)));
    await showsBoth();

    const env = { ...process.env, PYTHONPATH: fileURLToPath(new URL('../../web', import.meta.url)), PYTHONDONTWRITEBYTECODE: '1' };
    const input = `${await copiedText(page, 'Python')}print(answer["length"])`;
    assert.equal(Number(execFileSync('python3', { input, env, encoding: 'utf8' }).trim().split('\n').at(-1)), plans[0].body.length);
    assert.equal(JSON.parse(execFileSync('sh', { input: await copiedText(page, 'curl'), stdio: 'pipe' })).length, plans[0].body.length);

    const images = [];
    for (const name of ['PNG', 'SVG']) images.push(await downloaded(page, () => page.getByRole('button', { name }).first().click()));
    assert.deepEqual(images.map(({ name }) => name), ['hybrid_astar.png', 'hybrid_astar.svg']);
    const { blue, differing } = await page.evaluate(compareImages, images.map(({ bytes }) => bytes.toString('base64')));
    assert.ok(blue > 0.01 && differing < 0.002, `${blue} inked, ${differing} differing`);

    const link = await copiedText(page, 'Copy a link');
    await page.goto('about:blank');
    await page.goto(link);
    await showsBoth();
    const pins = async () => Promise.all([1, 2].map((pane) => centreOf(page, `.pane:nth-child(${pane}) .goal .pin`)));
    const before = await pins();
    await drag(page, await centreOf(page, '.pane:nth-child(2) canvas'), [600, 500]);
    const moves = (await pins()).map((pixel, pane) => pixel[1] - before[pane][1]);
    assert.ok(moves[0] > 20 && moves[0] === moves[1]);
  }, NO_ANIMATION);
});

/** Runs in the page: the fraction of the PNG's pixels that are blue, and of those where the SVG is another colour. */
async function compareImages([png, svg]) {
  const [first, second] = await Promise.all([`png;base64,${png}`, `svg+xml;base64,${svg}`].map(async (data) => {
    const image = Object.assign(new Image(), { src: `data:image/${data}` });
    await image.decode();
    const context = new OffscreenCanvas(1464, 1464).getContext('2d');
    context.fillStyle = 'white';
    context.fillRect(0, 0, 1464, 1464);
    context.drawImage(image, 0, 0, 1464, 1464);
    return context.getImageData(0, 0, 1464, 1464).data.filter((_, index) => index % 4 !== 1 && index % 4 !== 3);
  }));
  const share = (holds) => (2 * first.filter((_, index) => index % 2 === 0 && holds(index)).length) / first.length;
  return { blue: share((red) => first[red + 1] - first[red] > 80), differing: share((red) => Math.abs(first[red] - second[red]) > 80) };
}

test('a dropped path is judged, its fault is marked, and a hint is followed with one click', async () => {
  await site.visit(await linkTo({ start: [6, 16.5, 0], goal: [30, 16.5, 0] }), async (page) => {
    await waitForSummary(page, /expansion/);
    await dropFiles(page, { 'mine.csv': '\uFEFFLab 2\nx;y;theta\n6;16,5;0\n\n30;16,5;0\n' });
    await waitForSummary(page, /^Collides · 24.0 m/, 1);
    await page.locator('#criteria tr:has(.error)', { hasText: 'Overlap' }).waitFor();
    assert.match(String((await downloaded(page, async () => {
      await page.getByText('Download and share').click();
      await page.getByRole('button', { name: 'SVG' }).last().click();
    })).bytes), /fill="rgb\(224, 21, 7\)"/);

    await page.getByLabel('Your path', { exact: true }).last().fill('6 7.5 0\n30 oops 0');
    await page.getByRole('button', { name: 'Check it' }).click();
    await page.getByRole('alert').getByText(/^Pasted text, line 2: value 2 is "oops"/).waitFor();

    await page.goto(await linkTo());
    await waitForSummary(page, /^24.0 m/);
    await page.setInputFiles('#path-file', { name: 'down.json', mimeType: 'application/json', buffer: Buffer.from('[[6, 28.5, 0], [30, 28.5, 0]]') });
    await page.getByRole('button', { name: 'Read it that way' }).click();
    await waitForSummary(page, /^Valid · 24.0 m/, 1);
    assert.equal(await page.getByLabel('y points').inputValue(), 'down');
  }, { ...NO_ANIMATION, expected: FAILED_REQUEST });
});

test('dropped maps open with their problems, or say what is missing', async () => {
  const scenarios = Array.from({ length: 3000 }, (_, index) => `0\thall.map\t20\t2\t0\t0\t${1 + (index % 19)}\t0\t${1 + (index % 19)}`);
  const far = 1e10;
  const parking = [far, far, 0, far + 15, far, 0, 1, 3, far + 4, far + 3, far + 12, far + 3, far + 8, far + 7];
  await site.visit('/workbench', async (page) => {
    await waitForSummary(page, /expansion/);
    await dropFiles(page, { 'hall.map': `type octile\nheight 2\nwidth 20\nmap\n${'.'.repeat(20)}\n${'@'.repeat(20)}\n`, 'hall.scen': `version 1\n${scenarios.join('\n')}` });
    await waitForText(page, '#problem-count', 'of 3,000');
    await page.fill('#problem-number', '2995');
    await waitForSummary(page, /^12.0 m/);
    await page.selectOption('#problem-list', '2995');
    await waitForSummary(page, /^13.0 m/);

    await dropFiles(page, { 'Case.csv': parking.join() });
    await waitForSummary(page, /^15.0 m/);
    const at = await projection(page, { start: [0, 0], goal: [15, 0] });
    assert.deepEqual([await colourAt(page, at([8, 6.5])), await colourAt(page, at([9, 6.5]))], ['obstacle', 'ground']);

    await dropFiles(page, { 'room.yaml': 'image: room.pgm\nresolution: 1\norigin: [0, 0, 0.5]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n' });
    await page.getByRole('alert').getByText('room.pgm').waitFor();
    await dropFiles(page, { 'room.pgm': `P2 8 8 255 ${'254 '.repeat(64)}` });
    await page.locator('#warnings li', { hasText: 'yaw' }).waitFor();
    await page.selectOption('#world', { label: 'hall.map (20 × 2 m)' });
    await waitForSummary(page, /^1.00 m/);
  }, { ...NO_ANIMATION, expected: FAILED_REQUEST });
});

test('a large turned grid is drawn rightly, and goes by its id also after painting', async () => {
  const rows = Array.from({ length: 1200 }, (_, row) => (row < 300 ? '#'.repeat(300) + '.'.repeat(300) + '?'.repeat(300) : '.'.repeat(900)));
  // A quarter turn puts the top rows on the left, and the first columns at the bottom.
  const { id } = (await site.daemon.post('/v1/worlds?rows=false', { cell_size: 0.05, rows, origin: [60, 0, Math.PI / 2] })).body;
  const ends = { start: [25, 5, 0], goal: [50, 5, 0] };
  await site.visit(await linkTo({ world: id, ...ends }), async (page) => {
    await waitForSummary(page, /^25.0 m/);
    const at = await projection(page, ends);
    const colours = [];
    for (const point of [[7, 7], [7, 22], [7, 37], [30, 37]]) colours.push(await colourAt(page, at(point)));
    assert.deepEqual(colours, ['obstacle', 'ground', 'unknown', 'ground']);
    await page.getByText('Paint', { exact: true }).click();
    await page.mouse.click(...at([50, 5]));
    await page.mouse.click(...at([30, 37]));
    await waitForSummary(page, /The goal is blocked/);
    assert.equal(await colourAt(page, at([30, 37])), 'obstacle');
    const { world } = await requestShown(page);
    assert.ok(typeof world === 'string' && world !== id);
    assert.ok((await copiedText(page, 'Copy a link')).length < 400);
  }, NO_ANIMATION);
});

test('on a phone a finger drags the goal, and a damaged link is explained', async () => {
  await site.visit(await linkTo(), async (page) => {
    await waitForSummary(page, /^24.0 m/);
    await assertFitsWidth(page);
    const [at, screen] = [await projection(page), await page.context().newCDPSession(page)];
    const finger = (point) => [{ x: at(point)[0], y: at(point)[1] }];
    for (const [type, touchPoints] of [['touchStart', finger(YARD.goal)], ['touchMove', finger([20.5, 7.5])], ['touchEnd', []]]) {
      await screen.send('Input.dispatchTouchEvent', { type, touchPoints });
    }
    await waitForSummary(page, /^14\.\d m/);
    await page.goto((await linkTo()).slice(0, -20));
    await page.getByRole('alert').getByText('damaged').waitFor();
  }, { ...NO_ANIMATION, viewport: { width: 360, height: 740 }, hasTouch: true, colorScheme: 'dark' });
});
