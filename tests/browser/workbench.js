// Helpers that operate the workbench as a student does.
import { toFragment } from '../../web/workbench/link.js';

/** A 36 m square with a block in its middle, and a straight path for the car below it. */
export const YARD = {
  world: { cell_size: 3, rows: Array.from({ length: 12 }, (_, row) => (row === 5 || row === 6 ? '.....##.....' : '............')) },
  vehicle: 'car',
  start: [6, 7.5, 0],
  goal: [30, 7.5, 0],
  sources: [{ planner: 'hybrid_astar' }],
  layers: ['search', 'trace', 'swept'],
};

/** Options for a page that does not animate by itself, which saves CPU time. */
export const NO_ANIMATION = { reducedMotion: 'reduce', viewport: { width: 1100, height: 760 }, permissions: ['clipboard-read', 'clipboard-write'] };

export const linkTo = async (changes) => `/workbench#${await toFragment({ ...YARD, ...changes })}`;

/** Waits until a pane has its answer and its summary matches. */
export function waitForSummary(page, pattern, pane = 0) {
  return page.locator(`.pane:nth-child(${pane + 1})[aria-busy=false] .summary`, { hasText: pattern }).waitFor();
}

export async function centreOf(page, selector) {
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  const { x, y, width, height } = await page.locator(selector).first().boundingBox();
  return [x + width / 2, y + height / 2];
}

/** A function from metres to the page's pixels, computed from the pins of the start and the goal. */
export async function projection(page, { start, goal } = YARD) {
  const [from, to] = [await centreOf(page, '.start .pin'), await centreOf(page, '.goal .pin')];
  const scale = (to[0] - from[0]) / (goal[0] - start[0]);
  return ([x, y]) => [from[0] + scale * (x - start[0]), from[1] - scale * (y - start[1])];
}

export async function drag(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 4 });
  await page.mouse.up();
}

/** The theme's name for the colour of the first pane's canvas at a pixel of the page. */
export function colourAt(page, pixel) {
  return page.locator('.pane canvas').first().evaluate(async (canvas, [x, y]) => {
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    const palette = (await import('/lib/theme.js')).themePalette();
    const { left, top } = canvas.getBoundingClientRect();
    const colour = `rgb(${canvas.getContext('2d').getImageData(x - left, y - top, 1, 1).data.slice(0, 3).join(', ')})`;
    return ['ground', 'obstacle', 'unknown', 'swept'].find((name) => palette(name) === colour) ?? colour;
  }, pixel);
}

/** Each file is a text or an array of bytes. */
export function dropFiles(page, files) {
  return page.evaluate((contents) => {
    const dataTransfer = new DataTransfer();
    for (const [name, content] of Object.entries(contents)) dataTransfer.items.add(new File([Array.isArray(content) ? Uint8Array.from(content) : content], name));
    document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
  }, files);
}

export async function type(page, label, text) {
  await page.locator('details').evaluateAll((all) => all.forEach((details) => (details.open = true)));
  await page.getByLabel(label, { exact: true }).first().fill(text);
  await page.keyboard.press('Tab');
}

export function paste(page, text) {
  return page.evaluate((pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', pasted);
    document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
  }, text);
}

/** What a button under "Download and share" copies. */
export async function copiedText(page, name) {
  await page.evaluate(() => navigator.clipboard.writeText(''));
  await page.locator('#exports').evaluate((details) => (details.open = true));
  await page.getByRole('button', { name }).first().click();
  let text = '';
  while (!text) text = await page.evaluate(() => navigator.clipboard.readText());
  return text;
}

export async function requestShown(page) {
  return JSON.parse(/'(.*)'/.exec(await copiedText(page, 'curl'))[1]);
}
