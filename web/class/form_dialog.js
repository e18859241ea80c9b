// A dialog with a small form, for the staff's corrections.
import { onSubmit } from '../lib/actions.js';
import { element } from '../lib/dom.js';
import { setIcon } from '../lib/icons.js';

/**
 * @param {string} label
 * @param {string} name
 * @param {string | number | null | undefined} value
 */
export function numberField(label, name, value) {
  return element('label', { class: 'field' }, label, element('input', { type: 'text', name, inputmode: 'decimal', required: '', autocomplete: 'off', value: String(value ?? '') }));
}

/**
 * @param {string} label
 * @param {string} name
 * @param {string} [text]
 * @param {Record<string, string>} [attributes]
 */
export function textField(label, name, text = '', attributes = {}) {
  return element('label', { class: 'field full' }, label, element('textarea', { name, rows: '3', class: 'prose', ...attributes }, text));
}

/**
 * Shows the dialog. It closes once the form has been sent, and stays open to show an error.
 * @param {{title: string, note: string, fields: HTMLElement[], action: string, undo?: string}} content `action` and `undo` are the texts of buttons.
 * @param {(values: Record<string, string> | undefined) => Promise<unknown>} send It gets no values if the user chose `undo`.
 */
export function showFormDialog({ title, note, fields, action, undo }, send) {
  const close = element('button', { type: 'button', class: 'quiet square', 'aria-label': 'Close' });
  const undoButton = element('button', { formnovalidate: '' }, undo ?? '');
  const form = element('form', { class: 'stack' },
    element('p', { class: 'muted' }, note),
    element('div', { class: 'fields' }, ...fields),
    element('p', { class: 'error', role: 'alert', hidden: '' }),
    element('div', { class: 'split-row' }, element('button', { class: 'primary' }, action), undo ? undoButton : ''));
  const dialog = element('dialog', { class: 'card', 'aria-label': title }, element('div', { class: 'split-row' }, element('h2', {}, title), close), form);
  let isUndo = false;
  setIcon(close, 'close');
  close.addEventListener('click', () => dialog.close());
  dialog.addEventListener('close', () => dialog.remove());
  form.addEventListener('submit', ({ submitter }) => (isUndo = submitter === undoButton));
  onSubmit(form, async () => {
    await send(isUndo ? undefined : Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value).trim()])));
    dialog.close();
  });
  document.body.append(dialog);
  dialog.showModal();
  /** @type {HTMLElement | null} */ (form.querySelector('input, textarea'))?.focus();
}
