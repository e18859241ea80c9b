// Small helpers that build, find and update elements.

/** @typedef {Node | string} Child */

/**
 * Builds an element. Strings become text nodes, so nothing given here is ever read as markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} [attributes]
 * @param {...Child} children
 */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

/**
 * @template {HTMLElement} [Kind=HTMLElement]
 * @param {string} id
 * @param {new () => Kind} [kind]
 * @returns {Kind}
 */
export function byId(id, kind) {
  const node = document.getElementById(id);
  if (!(node instanceof (kind ?? HTMLElement))) throw new Error(`The page lacks #${id}`);
  return /** @type {Kind} */ (node);
}

/**
 * Sets the text only if it differs. That avoids a new layout, and a repeated announcement by a screen reader.
 * @param {Element} node
 * @param {string | number} text
 */
export function setText(node, text) {
  if (node.textContent !== String(text)) node.textContent = String(text);
}

/**
 * Replaces the content only if it differs, and keeps the keyboard focus on the same link or button.
 * @param {Element} parent
 * @param {Element} content
 */
export function setContent(parent, content) {
  if (parent.firstElementChild?.isEqualNode(content)) return;
  const identity = (/** @type {Element} */ control) => control.getAttribute('href') ?? `${control.getAttribute('value')} ${control.ariaLabel ?? control.textContent}`;
  const focused = parent.querySelector(':focus');
  parent.replaceChildren(content);
  const controls = /** @type {HTMLElement[]} */ ([...parent.querySelectorAll('a, button')]);
  if (focused) controls.find((control) => identity(control) === identity(focused))?.focus({ preventScroll: true });
}

/**
 * Replaces a menu's options only if they differ, because that would close it. It keeps its choice if it can.
 * @param {HTMLSelectElement} menu
 * @param {string[][]} choices The value and the text of each option.
 */
export function setOptions(menu, choices) {
  const chosen = menu.value;
  const options = choices.map(([value, text]) => element('option', { value }, text));
  if (options.length === menu.length && options.every((option, index) => option.isEqualNode(menu.options[index]))) return;
  menu.replaceChildren(...options);
  if (choices.some(([value]) => value === chosen)) menu.value = chosen;
}
