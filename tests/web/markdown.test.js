// The Markdown of handouts. The expected HTML is what the CommonMark and GitHub specifications ask for.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readMarkdown } from '../../web/class/markdown.js';

function write(tree) {
  if (typeof tree === 'string') return tree.replaceAll('<', '&lt;');
  const { href, start, class: style } = tree.attributes;
  return `<${[tree.tag, href ?? start ?? style].filter(Boolean).join(' ')}>${tree.children.map(write).join('')}</${tree.tag}>`;
}
const html = (text) => readMarkdown(text).map(write).join('');
const depthOf = (tree) => (typeof tree === 'string' ? 0 : 1 + tree.children.reduce((most, child) => Math.max(most, depthOf(child)), 0));

test('emphasis, code and links, but not the stars of A* or the underscores of a name', () => {
  for (const [text, expected] of [
    ['*a* **b** _c_ __d__ ***e***', '<em>a</em> <strong>b</strong> <em>c</em> <strong>d</strong> <em><strong>e</strong></em>'],
    ['*a **b** c*', '<em>a <strong>b</strong> c</em>'],
    ['A*, D* Lite and RRT* cost 2 * x * y', 'A*, D* Lite and RRT* cost 2 * x * y'],
    ['**A*** is \\*best\\*', '<strong>A</strong>* is *best*'],
    ['cell_size and max_cost', 'cell_size and max_cost'],
    ['`a *b*` `` c`d `` `e', '<code>a *b*</code> <code>c`d</code> `e'],
    ['[the *A* page](https://a.example/A_(b) "Title") [here](/workbench)', '<a https://a.example/A_(b)>the <em>A</em> page</a> <a /workbench>here</a>'],
    ['See https://a.example/b_c_. Or <mailto:ta@a.example>', 'See <a https://a.example/b_c_>https://a.example/b_c_</a>. Or <a mailto:ta@a.example>mailto:ta@a.example</a>'],
    ['![map](https://a.example/m.png) rows[r][c]', '<a https://a.example/m.png>map</a> rows[r][c]'],
    ['a  \nb\nc', 'a<br></br>b\nc'],
  ]) assert.equal(html(text), `<p>${expected}</p>`);
});

test('blocks, however their lines end', () => {
  for (const [text, expected] of [
    ['# One #\ntext\n## Two\nThree\n===\n#4', '<h3>One</h3><p>text</p><h4>Two</h4><h3>Three</h3><p>#4</p>'],
    ['Do:\n- a\nmore\n\t- b\n- c\n\n3. d\n\n   e\n4) f', '<p>Do:</p><ul><li><p>a\nmore</p><ul><li><p>b</p></li></ul></li><li><p>c</p></li></ul><ol 3><li><p>d</p><p>e</p></li><li><p>f</p></li></ol>'],
    ['```py\n# a\n\n  *b*\n```\n\n    c\n~~~\nd', '<pre><code># a\n\n  *b*</code></pre><pre><code>c</code></pre><pre><code>d</code></pre>'],
    ['> a\n> - b\n\n* * *', '<blockquote><p>a</p><ul><li><p>b</p></li></ul></blockquote><hr></hr>'],
    ['| a | b |\n|---|--:|\n| `c\\|d` | 1 | 2\ne', '<div scroller><table><thead><tr><th>a</th><th number>b</th></tr></thead><tbody><tr><td><code>c|d</code></td><td number>1</td></tr></tbody></table></div><p>e</p>'],
  ]) for (const saved of [text, `\uFEFF${text.replaceAll('\n', '\r\n')}\r\n`]) assert.equal(html(saved), expected);
});

test('HTML stays text, and a link can only lead to a page or a mail address', () => {
  assert.equal(html('<b onclick="x">a</b>'), '<p>&lt;b onclick="x">a&lt;/b></p>');
  for (const target of ['javascript:x()', 'JaVaScRiPt:x', '<java\tscript:x>', '< javascript:x>', '\u0001javascript:x', 'data:text/html,x', 'file:///x', 'http://']) {
    assert.equal(html(`[a](${target})`), '<p><span>a</span></p>', target);
  }
});

test('the longest handout of any repeated marks is read, and nests only so deep', () => {
  for (const unit of ['>', '- ', '1. ', '*a ', '[', '[a](', '[a](<', '`', '` ``', '|', '|-\n', '\n', ' ', '-', '\\', '# ', 'http://', 'http://.']) {
    assert.ok(depthOf({ children: readMarkdown(`${unit.repeat(100000 / unit.length)}x`) }) < 100, unit);
  }
  assert.ok(depthOf({ children: readMarkdown('***a '.repeat(10000) + 'a*** '.repeat(10000)) }) < 100);
});
