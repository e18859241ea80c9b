// The workbench shows a student's search or tree beside ours, and opens saved requests.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fromFragment } from '../../web/workbench/link.js';
import { FAILED_REQUEST, useBrowser } from './browser.js';
import { dropFiles, linkTo, NO_ANIMATION, paste, requestShown, waitForSummary, YARD } from './workbench.js';

const site = useBrowser();
const OPTIONS = { ...NO_ANIMATION, expected: FAILED_REQUEST };
const WAY = Array.from({ length: 9 }, (_, index) => [2 + index, 9]);
const secondBanner = (page) => page.locator('.pane:nth-child(2) .banner').textContent();

/** How many pixels of the second pane have the colour of a fault. */
function redPixels(page) {
  return page.locator('.pane:nth-child(2) canvas').first().evaluate(async (canvas) => {
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    const red = (await import('/lib/theme.js')).themePalette()('fault');
    const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    return data.filter((value, at) => at % 4 === 0 && `rgb(${value}, ${data[at + 1]}, ${data[at + 2]})` === red).length;
  });
}

test('a pasted search appears beside ours, with its wrong expansion in red, and survives a reload', async () => {
  await site.visit(await linkTo({}), async (page) => {
    await waitForSummary(page, /expansion/);
    await paste(page, `planning\n${JSON.stringify({ cells: WAY, search: { algorithm: 'astar', heuristic: 'euclidean', expanded: WAY } })}\n`);
    await waitForSummary(page, /^Valid · 24.* 9 expansions/, 1);
    const { planner, options } = await requestShown(page);
    assert.deepEqual([planner, options, await redPixels(page)], ['grid_astar', { heuristic: 'euclidean' }, 0]);

    await paste(page, JSON.stringify({ cells: WAY, search: { algorithm: 'astar', expanded: WAY.toSpliced(1, 0, [2, 8]) } }));
    await waitForSummary(page, /^Wrong search/, 1);
    assert.match(await secondBanner(page), /you expanded \[2, 8\] with f = 28.2 while \[3, 9\] was open with 24.0/);
    assert.ok((await redPixels(page)) > 300);
    while ((await fromFragment(page.url().split('#')[1])).sources[1]?.search.expanded.length !== 10) await page.waitForTimeout(50);
    await page.reload();
    await waitForSummary(page, /^Wrong search/, 1);
  }, OPTIONS);
});

test('a dropped tree has its invalid edges in red', async () => {
  await site.visit(await linkTo({ vehicle: 'point', sources: [{ planner: 'rrt_connect' }] }), async (page) => {
    await waitForSummary(page, /expansion/);
    await dropFiles(page, { 'answer.txt': "{'path': [(6, 7.5), (30, 7.5)], 'tree': {'states': [(6, 7.5), (30, 7.5), (30, 29)], 'parents': [None, 0, 0]}}" });
    await waitForSummary(page, /^Invalid edges .* 1 invalid of 2 edges/, 1);
    assert.match(await secondBanner(page), /from state 0 to state 2/);
    assert.match(await page.locator('#reading').textContent(), /and a tree. Its valid edges lead from the start to the goal. The path runs along/);
    assert.ok((await redPixels(page)) > 300);
  }, OPTIONS);
});

test('a saved request opens whole: with a goal of any heading, for an arm, or with a search', async () => {
  const { world } = YARD;
  const arm = { world, vehicle: { type: 'arm', base: [8, 8], links: [3, 2], width: 0.2 }, start: [0, 0], goal: [2, 1] };
  const walled = { world: { cell_size: 1, rows: ['.#.'] }, moves: { neighbours: 4 }, start: { cell: [0, 0] }, goal: { cell: [2, 0] } };
  await site.visit(await linkTo({}), async (page) => {
    await waitForSummary(page, /expansion/);
    await dropFiles(page, { 'request.json': JSON.stringify({ world, vehicle: 'car', start: [6, 7.5, 0], goal: [20, 7.5], tolerance: { position: 0.5 } }) });
    await waitForSummary(page, /^14.0 m/);
    const { goal, tolerance } = await requestShown(page);
    assert.deepEqual([goal, tolerance], [[20, 7.5], { position: 0.5 }]);
    await dropFiles(page, { 'cells.json': JSON.stringify({ world: { bounds: [0, 0, 10, 10], polygons: [] }, start: [1.01, 1.01], goal: [9.01, 1.01], planner: 'dijkstra' }) });
    await waitForSummary(page, /^8.0+ m/);
    await dropFiles(page, { 'arm.json': JSON.stringify({ ...arm, path: [arm.start, arm.goal], tree: { states: [arm.start, arm.goal], edges: [[0, 1]] } }) });
    await waitForSummary(page, /^Valid · 2.24 rad · 1 edge/, 1);
    await dropFiles(page, { 'grid.json': JSON.stringify({ ...walled, search: { algorithm: 'bfs', expanded: [[0, 0]] } }) });
    await waitForSummary(page, /^Valid · no way · 1 expansion/, 1);
    await waitForSummary(page, /^No path exists/);
  }, OPTIONS);
});
