// Reads the Markdown of a handout into a tree, and builds elements from it. HTML in the text stays text.
//
// It follows CommonMark for headings, paragraphs, lists, quotes, code, links and emphasis, and GitHub for tables.
// An image becomes a link, because the pages load nothing from other sites.
import { element } from '../lib/dom.js';

/** @typedef {string | {tag: keyof HTMLElementTagNameMap, children: Tree[], attributes: Record<string, string>}} Tree */
/** @typedef {(lines: string[], start: number, depth: number) => [Tree, number] | undefined} BlockReader Returns a block, and the index of the line after it. */

/** Lists, quotes and emphasis that are nested deeper than this stay text. */
const MAX_DEPTH = 16;
const MAX_COLUMNS = 40;

/**
 * @param {keyof HTMLElementTagNameMap} tag
 * @param {Tree[]} children
 * @param {Record<string, string>} [attributes]
 * @returns {Tree}
 */
const node = (tag, children, attributes = {}) => ({ tag, children, attributes });

// ---- Within a paragraph ----

const INLINE = new RegExp([
  /\\(?<escaped>[!-/:-@[-`{-~])/,
  /(?<lineBreak>(?:\\| {2})\n)/,
  /(?<!`)(?<ticks>`+)(?!`)(?<code>[^]*?[^`])\k<ticks>(?!`)/,
  /!?\[(?<label>(?:[^[\]]|\[[^[\]]*\])*)\]\( ?(?<target><[^<>]*>|(?:[^\s()]|\([^\s()]*\))+)(?: "[^"]*")? ?\)/,
  /<(?<enclosed>(?:https?|mailto):[^\s<>]+)>/,
  /(?<bare>https?:\/\/[^\s<>()]*[\w/=])/,
  /(?<marks>\*+|_+)/,
].map(({ source }) => source).join('|'), 'g');

/**
 * A link to a web page, a mail address or a page of this site. With any other target, only its text is kept.
 * @param {string} target
 * @param {Tree[]} children
 */
function link(target, children) {
  const base = 'https://paddock.invalid';
  const isSafe = URL.canParse(target, base) && ['http:', 'https:', 'mailto:'].includes(new URL(target, base).protocol);
  return isSafe ? node('a', children, { href: target, rel: 'noreferrer' }) : node('span', children);
}

/**
 * Whether a run of * or _ can start emphasis. With its neighbours swapped, whether it can end it.
 * So the stars in "A* and RRT*" stay stars.
 * @param {string} mark
 * @param {string} outer The character before the run.
 * @param {string} inner The character after it.
 */
function canOpen(mark, outer = ' ', inner = ' ') {
  const isInWord = (/** @type {string} */ character) => !/[\s\p{P}\p{S}]/u.test(character);
  return /\S/.test(inner) && (!isInWord(outer) || (mark === '*' && isInWord(inner)));
}

/**
 * Wraps what follows the latest runs of the same mark in emphasis, and returns the marks that are left over.
 * @param {string} marks
 * @param {Tree[]} parts
 * @param {number[]} openers The indices of the parts that may start emphasis.
 */
function closeEmphasis(marks, parts, openers) {
  while (marks) {
    const found = openers.findLastIndex((index) => String(parts[index])[0] === marks[0]);
    if (found < 0) break;
    const index = openers[found];
    const opening = String(parts[index]);
    const used = Math.min(opening.length, marks.length, 2);
    parts.push(node(used === 2 ? 'strong' : 'em', parts.splice(index + 1)));
    parts[index] = opening.slice(used);
    openers.length = parts[index] ? found + 1 : found;
    marks = marks.slice(used);
  }
  return marks;
}

/**
 * @param {string} text
 * @param {boolean} [isInLink]
 * @returns {Tree[]}
 */
function readInline(text, isInLink = false) {
  /** @type {Tree[]} */
  const parts = [];
  /** @type {number[]} */
  const openers = [];
  let end = 0;
  for (const { 0: whole, index, groups = {} } of text.matchAll(INLINE)) {
    const { escaped, lineBreak, code, label, target, enclosed, bare, marks } = groups;
    parts.push(text.slice(end, index));
    end = index + whole.length;
    if (escaped) parts.push(escaped);
    else if (lineBreak) parts.push(node('br', []));
    else if (code) parts.push(node('code', [code.replace(/^ (.+) $/, '$1')]));
    else if (marks && marks.length <= 3) {
      const left = canOpen(marks[0], text[end], text[index - 1]) ? closeEmphasis(marks, parts, openers) : marks;
      if (left && canOpen(marks[0], text[index - 1], text[end])) openers.push(parts.length);
      if (openers.length > MAX_DEPTH) openers.shift();
      parts.push(left);
    } else if (marks || isInLink) parts.push(whole);
    else if (target) parts.push(link(target.replace(/^<(.*)>$/, '$1'), label ? readInline(label, true) : [target]));
    else parts.push(link(enclosed ?? bare, [enclosed ?? bare]));
  }
  return [...parts, text.slice(end)].filter(Boolean);
}

// ---- Blocks ----

const FENCE = /^( {0,3})(`{3,}(?!.*`)|~{3,})/;
const HEADING = /^ {0,3}(#{1,6}) (.*)/;
const RULE = /^ {0,3}([-*_])(?: *\1){2,} *$/;
const QUOTE = /^ {0,3}> ?/;
const ITEM = /^ {0,3}(?:[-*+]|(\d{1,9})[.)]) {1,4}(?=\S)/;

/** @param {string} line */
const isBlank = (line) => line.trim() === '';
/** @param {string} line */
const indentOf = (line) => line.search(/[^ ]|$/);
/** @param {string} line */
const startsBlock = (line) => [FENCE, HEADING, RULE, QUOTE, ITEM].some((pattern) => pattern.test(line));

/**
 * The index of the first line from `start` on that does not pass the test.
 * @param {string[]} lines
 * @param {number} start
 * @param {(line: string, index: number) => boolean} test
 */
function skipWhile(lines, start, test) {
  while (start < lines.length && test(lines[start], start)) start++;
  return start;
}

/** @param {string[]} lines */
const codeBlock = (lines) => node('pre', [node('code', [lines.join('\n').trimEnd()])]);

/**
 * The page has its own h1 and h2, so a handout's headings start at h3.
 * @param {number} level
 * @param {string} text
 */
const heading = (level, text) => node(/** @type {const} */ (['h3', 'h4', 'h5'])[level - 1] ?? 'h6', readInline(text.trim()));

/** @type {BlockReader} */
function readCode(lines, start) {
  const [, indent, fence] = FENCE.exec(lines[start]) ?? [];
  if (fence) {
    const end = skipWhile(lines, start + 1, (line) => !line.trim().startsWith(fence) || /[^`~\s]/.test(line));
    return [codeBlock(lines.slice(start + 1, end).map((line) => line.slice(Math.min(indent.length, indentOf(line))))), end + 1];
  }
  const end = skipWhile(lines, start, (line) => isBlank(line) || indentOf(line) >= 4);
  return end > start ? [codeBlock(lines.slice(start, end).map((line) => line.slice(4))), end] : undefined;
}

/** @type {BlockReader} */
function readHeadingOrRule(lines, start) {
  const [, hashes, text] = HEADING.exec(lines[start]) ?? [];
  if (hashes) return [heading(hashes.length, text.replace(/ #+ *$/, '')), start + 1];
  return RULE.test(lines[start]) ? [node('hr', []), start + 1] : undefined;
}

/** @type {BlockReader} */
function readQuote(lines, start, depth) {
  const end = skipWhile(lines, start, (line) => QUOTE.test(line));
  if (end === start || depth >= MAX_DEPTH) return undefined;
  return [node('blockquote', readBlocks(lines.slice(start, end).map((line) => line.replace(QUOTE, '')), depth + 1)), end];
}

/** @type {BlockReader} */
function readList(lines, start, depth) {
  const [first, number] = ITEM.exec(lines[start]) ?? [];
  if (!first || depth >= MAX_DEPTH) return undefined;
  const items = [];
  while (start < lines.length && !RULE.test(lines[start])) {
    const [marker, itemNumber] = ITEM.exec(lines[start]) ?? [];
    if (!marker || Boolean(itemNumber) !== Boolean(number)) break;
    // People indent by two spaces under "1." too, so that is enough here.
    const indent = indentOf(marker) + 2;
    const end = skipWhile(lines, start + 1, (line, index) => isBlank(line) || indentOf(line) >= indent || !(isBlank(lines[index - 1]) || startsBlock(line)));
    const rest = lines.slice(start + 1, end).map((line) => line.slice(Math.min(marker.length, indentOf(line))));
    items.push(node('li', readBlocks([lines[start].slice(marker.length), ...rest], depth + 1)));
    start = end;
  }
  return [number ? node('ol', items, { start: number }) : node('ul', items), start];
}

/** @param {string} line */
function cellsOf(line) {
  return line.trim().replace(/^\||(?<!\\)\|$/g, '').split(/(?<!\\)\|/).map((cell) => cell.trim().replaceAll('\\|', '|'));
}

/**
 * @param {string[]} lines
 * @param {number} start
 */
function startsTable(lines, start) {
  const dashes = lines[start + 1]?.includes('|') ? cellsOf(lines[start + 1]) : [];
  return dashes.length <= MAX_COLUMNS && dashes.length === cellsOf(lines[start]).length && dashes.every((cell) => /^:?-+:?$/.test(cell));
}

/** @type {BlockReader} */
function readTable(lines, start) {
  if (!startsTable(lines, start)) return undefined;
  const alignments = cellsOf(lines[start + 1]).map((dashes) => (!dashes.endsWith(':') ? '' : dashes.startsWith(':') ? 'centred' : 'number'));
  const row = (/** @type {"th" | "td"} */ tag, /** @type {string} */ line) =>
    node('tr', cellsOf(line).slice(0, alignments.length).map((cell, column) => node(tag, readInline(cell), { class: alignments[column] })));
  const end = skipWhile(lines, start + 2, (line) => line.includes('|'));
  const table = node('table', [node('thead', [row('th', lines[start])]), node('tbody', lines.slice(start + 2, end).map((line) => row('td', line)))]);
  return [node('div', [table], { class: 'scroller' }), end];
}

/**
 * A line of = or - under it makes it a heading.
 * @param {string[]} lines
 * @param {number} start
 * @returns {[Tree, number]}
 */
function readParagraph(lines, start) {
  const underline = /^ {0,3}(=+|-+) *$/;
  const end = skipWhile(lines, start + 1, (line, index) => !(isBlank(line) || underline.test(line) || startsBlock(line) || startsTable(lines, index)));
  const text = lines.slice(start, end).map((line) => line.trimStart()).join('\n').trimEnd();
  return underline.test(lines[end] ?? '') ? [heading(lines[end].includes('=') ? 1 : 2, text), end + 1] : [node('p', readInline(text)), end];
}

/**
 * @param {string[]} lines
 * @param {number} depth
 * @returns {Tree[]}
 */
function readBlocks(lines, depth) {
  const blocks = [];
  for (let start = skipWhile(lines, 0, isBlank); start < lines.length;) {
    const [block, end] = readCode(lines, start, depth) ?? readHeadingOrRule(lines, start, depth) ?? readQuote(lines, start, depth) ??
      readList(lines, start, depth) ?? readTable(lines, start, depth) ?? readParagraph(lines, start);
    blocks.push(block);
    start = skipWhile(lines, end, isBlank);
  }
  return blocks;
}

/** @param {string} text */
export function readMarkdown(text) {
  return readBlocks(text.replace(/^\uFEFF/, '').split(/\r\n?|\n/).map((line) => line.replace(/^\t+/, (tabs) => '    '.repeat(tabs.length))), 0);
}

/**
 * @param {Tree} tree
 * @returns {import('../lib/dom.js').Child}
 */
function build(tree) {
  if (typeof tree === 'string') return tree;
  const parent = element(tree.tag, tree.attributes);
  for (const child of tree.children) parent.append(build(child));
  return parent;
}

/** @param {string} text */
export function renderMarkdown(text) {
  return build(node('div', readMarkdown(text), { class: 'markdown' }));
}
