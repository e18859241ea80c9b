// A daemon that runs a class, and its people as clients.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { startDaemon } from './daemon.js';

export const bearer = (token) => ({ Authorization: `Bearer ${token}` });
export const instructorToken = ({ data }) => readFileSync(join(data, 'instructor.token'), 'utf8').trim();

/** A client like the daemon's own that sends this person's token. It follows the daemon through restarts. */
export function clientOf(daemon, person) {
  const signed = (options) => ({ ...options, headers: { ...(person.token && bearer(person.token)), ...options?.headers } });
  const request = (method, path, body, options) => daemon.request(method, path, body, signed(options));
  return {
    ...person,
    request,
    get: (path, options) => request('GET', path, undefined, options),
    delete: (path, options) => request('DELETE', path, undefined, options),
    post: (...parts) => request('POST', ...parts),
    patch: (...parts) => request('PATCH', ...parts),
    put: (...parts) => request('PUT', ...parts),
    events: (path, options) => daemon.events(path, signed(options)),
  };
}

/** The body of an answer that must have this status. */
export async function expect(status, answering) {
  const answer = await answering;
  assert.equal(answer.status, status, answer.text.slice(0, 500));
  return answer.body;
}

const ROSTER = 'Name,Student ID,Role\nAda,001,\nBen,002,\nCleo,003,\nTom,004,TA\n';

export async function startClass({ roster = ROSTER, args = [] } = {}) {
  const daemon = await startDaemon({ args: ['--class', ...args] });
  const instructor = clientOf(daemon, { id: '', token: instructorToken(daemon) });
  const enrol = async (text) => (await expect(201, instructor.post('/v1/students', text))).students.map((person) => clientOf(daemon, person));
  return { daemon, instructor, enrol, nobody: clientOf(daemon, {}), people: await enrol(roster) };
}

/** Sets a Valet assignment with these changes. The result has its own `path` added. */
export async function assign(instructor, changes = {}) {
  const assignment = await expect(201, instructor.post('/v1/assignments', { title: 'Parking', game: 'valet', ...changes }));
  return { ...assignment, path: `/v1/assignments/${assignment.id}` };
}

export const problemOf = async (person, { path }, name) => expect(200, person.get(`${path}/problems/${name}`));
export const attempt = (person, { path }, name, body, options) => person.post(`${path}/problems/${name}/attempts`, body, options);
export const usageOf = async (instructor, { id }) => (await expect(200, instructor.get('/v1/usage'))).people.find((person) => person.id === id);

/** The goal lies 20 m straight ahead, and a wall stands 12 m behind the start. */
export const STRAIGHT = { world: { bounds: [-12, -30, 60, 30] }, problems: [{ vehicle: 'car', start: [0, 0, 0], goal: [20, 0, 0] }] };
export const go = (...lengths) => ({ segments: lengths.map((length) => ({ length })) });
