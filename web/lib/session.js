// Signing in and out. A token is sent once, and the daemon then keeps it in a cookie that scripts cannot read.
import { goTo, onSubmit } from './actions.js';
import { request } from './api.js';
import { element } from './dom.js';
import { replacePage } from './page.js';

/** @typedef {{id: string, name: string, alias: string, role: string}} Person */
/** @typedef {Omit<Person, "role"> & {role: "instructor" | "assistant" | "student" | "guest" | "anyone"}} User */

/** @type {User | undefined} */
let currentUser;

/**
 * Fetches the user once, and shows the elements whose data-roles attribute lists the user's role. Without a class
 * that role is "anyone"; in a class, before signing in, it is "guest".
 * @returns {Promise<User>}
 */
export async function fetchUser() {
  if (currentUser) return currentUser;
  const { mode, person } = await request('GET', '/v1/session');
  const user = (currentUser = person ?? { id: '', name: '', alias: '', role: mode === 'class' ? 'guest' : 'anyone' });
  for (const part of document.querySelectorAll('[data-roles]')) {
    part.toggleAttribute('hidden', !part.getAttribute('data-roles')?.split(' ').includes(user.role));
  }
  return user;
}

/** This is also false until `fetchUser` has finished. */
export function isInClass() {
  return currentUser !== undefined && currentUser.role !== 'anyone';
}

/** @param {User} user */
export function isStaff({ role }) {
  return role === 'instructor' || role === 'assistant';
}

/** Replaces the page with the sign-in form. The URL does not change, so the same page opens after signing in. */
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
  // The session storage holds the tokens of seats.
  sessionStorage.clear();
  goTo('/class');
}
