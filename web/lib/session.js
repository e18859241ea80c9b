// Who is reading. A token is sent once, and the daemon then keeps it in a cookie that scripts cannot read.
import { goTo } from './actions.js';
import { request } from './api.js';
import { element } from './dom.js';
import { onSubmit } from './forms.js';
import { replacePage } from './shell.js';

/** @typedef {{id: string, name: string, alias: string, role: string}} Person */
/** @typedef {Omit<Person, "role"> & {role: "instructor" | "assistant" | "student" | "onlooker" | "anyone"}} Reader */

/** @type {Reader | undefined} */
let known;

/**
 * Finds out once, and reveals the parts of the page whose data-roles list the reader's role. Without a class
 * that role is "anyone"; in a class, before signing in, it is "onlooker".
 * @returns {Promise<Reader>}
 */
export async function identify() {
  if (known) return known;
  const { mode, person } = await request('GET', '/v1/session');
  const reader = (known = person ?? { id: '', name: '', alias: '', role: mode === 'class' ? 'onlooker' : 'anyone' });
  for (const part of document.querySelectorAll('[data-roles]')) {
    part.toggleAttribute('hidden', !part.getAttribute('data-roles')?.split(' ').includes(reader.role));
  }
  return reader;
}

/** False too until `identify` has found out. */
export function isInClass() {
  return known !== undefined && known.role !== 'anyone';
}

/** @param {Reader} reader */
export function isStaff({ role }) {
  return role === 'instructor' || role === 'assistant';
}

/** Takes the page's place. The address stays as it is, so signing in leads back to it. */
export function showSignIn() {
  const token = element('input', { type: 'password', name: 'token', autocomplete: 'current-password', required: '' });
  const form = element('form', { class: 'card sign-in' },
    element('label', { class: 'field' }, 'Your token', token),
    element('p', { class: 'error', role: 'alert', hidden: '' }),
    element('button', { class: 'primary' }, 'Sign in'));
  onSubmit(form, async () => {
    await request('POST', '/v1/session', { token: token.value.trim() });
    location.reload();
  });
  const hint = 'Students get a token from their instructor. The instructor’s is in the file instructor.token, in the daemon’s data folder.';
  replacePage('Sign in', hint, form);
  token.focus();
}

export async function signOut() {
  await request('DELETE', '/v1/session');
  // It holds the tokens of seats.
  sessionStorage.clear();
  goTo('/class');
}
