// Uploads programs to a class, as its students do.
import { readdirSync, readFileSync } from 'node:fs';
import { assign, expect, STRAIGHT } from './classroom.js';

/** A form with these files, by name. */
export function formOf(files) {
  const form = new FormData();
  for (const [name, content] of Object.entries(files)) form.append('file', new Blob([content]), name);
  return form;
}

/** Sends files, or the text of a planner.py. */
export function upload(person, { path }, files, { practice, headers } = {}) {
  const form = formOf(typeof files === 'string' ? { 'planner.py': files } : files);
  return person.post(`${path}/programs${practice ? '?practice=true' : ''}`, form, { headers });
}

/** The upload once it has stopped waiting. */
export const resultOf = (person, { id }) => expect(200, person.get(`/v1/programs/${id}?wait=60`));
export const grade = async (person, ...parts) => resultOf(person, await expect(201, upload(person, ...parts)));

/** An assignment with one practice and one graded problem, in each of which the car must drive 20 m straight on. */
export async function assignStraight(instructor, changes = {}) {
  const worlds = [(await expect(201, instructor.post('/v1/worlds', STRAIGHT))).id];
  return assign(instructor, { submit: 'program', worlds, problems: 1, practice_problems: 1, ...changes });
}

/** A shell starts much faster than Python. `before` runs once the problem is in $problem. */
export const drives = (metres, before = '') => ({ run: `#!/bin/sh\nread -r problem\n${before}\necho '{"segments": [{"length": ${metres}}]}'\n` });

/** The ids of the living processes that descend from this one. */
export function descendantsOf(pid) {
  try {
    const children = readdirSync(`/proc/${pid}/task`).flatMap((thread) => readFileSync(`/proc/${pid}/task/${thread}/children`, 'utf8').match(/\d+/g) ?? []);
    return children.flatMap((child) => [child, ...descendantsOf(child)]);
  } catch {
    return []; // it has just ended
  }
}

/** Empty once the process has ended. */
export function commandOf(pid) {
  try {
    return readFileSync(`/proc/${pid}/cmdline`, 'utf8').replaceAll('\0', ' ');
  } catch {
    return '';
  }
}
