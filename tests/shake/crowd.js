// What a class does to a daemon, the careless and the unlucky included. Each habit is one visit.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const below = (bound) => Math.floor(Math.random() * bound);
const pick = (items) => items[below(items.length)];
const VEHICLES = ['point', 'diff_drive', 'car', 'trailer'];
const lot = () => ({ world: { generator: 'valet', seed: below(1e6) }, vehicle: pick(VEHICLES), options: { max_expansions: 3000 } });
const field = (more) => ({ game: 'wildfire', seed: below(1e6), speed: pick([50, 500, 'max']), rules: { duration: 200 }, ...more });

/** An answer that ends a visit, though the daemon was right to give it. */
export class Refusal extends Error {}

/** `call` gives the body of a good answer, and throws otherwise. `excused` are the statuses that are no fault. */
export function visitor(daemon, token, statuses, excused) {
  const headers = { authorization: `Bearer ${token}` };
  async function call(method, path, body, signal) {
    const response = await fetch(daemon.url + path, { method, headers, signal, body: typeof body === 'object' ? JSON.stringify(body) : body });
    const text = await response.text();
    statuses[response.status] = (statuses[response.status] ?? 0) + 1;
    if (excused.includes(response.status)) throw new Refusal(text);
    assert.ok(response.ok, `${method} ${path} answered ${response.status}: ${text}`);
    return response.headers.get('content-type')?.includes('json') ? JSON.parse(text) : text;
  }
  /** Sends the text, reads nothing, and drops the connection after so long. */
  async function linger(text, ms) {
    const socket = connect(daemon.port, '127.0.0.1').on('error', () => {});
    await once(socket, 'connect');
    socket.pause().write(text.replace('\r\n', `\r\nHost: localhost\r\nAuthorization: Bearer ${token}\r\n`));
    await sleep(ms);
    socket[pick(['destroy', 'resetAndDestroy'])]();
  }
  return { call, linger };
}

async function withCreated(call, collection, request, visit) {
  const created = await call('POST', collection, request);
  const path = `${collection === '/v1/replays' ? '/v1/matches' : collection.replace(/\/\w+\/forks$/, '')}/${created.id}`;
  try {
    await visit(path, created);
  } finally {
    // Some stay, so that the folder grows and old matches are there to be recalled.
    if (below(4) || created.seats) await call('DELETE', path);
  }
}

export const HABITS = {
  plan: ({ call }) => call('POST', '/v1/plans', lot()),

  async hangUp({ call }) {
    const endless = { ...lot(), vehicle: 'trailer', options: { preset: 'textbook' } };
    await call('POST', '/v1/plans', endless, AbortSignal.timeout(below(20))).catch((error) => {
      if (!['TimeoutError', 'AbortError'].includes(error.name)) throw error;
    });
  },

  halfSend: ({ linger }) => linger('POST /v1/worlds HTTP/1.1\r\nContent-Length: 90000\r\n\r\n{"cell_size": 1, "rows": ['.slice(0, 5 + below(90)), below(300)),

  upload({ call }) {
    const rows = Array.from({ length: 20 + below(200) }, () => `..${Array.from({ length: 120 }, () => (below(12) ? '.' : '#')).join('')}`);
    return withCreated(call, '/v1/worlds', { cell_size: 1, rows }, (path, { id }) =>
      call('POST', '/v1/plans', { world: id, planner: 'jps', start: { cell: [0, 0] }, goal: { cell: [100, 10] } }));
  },

  watch: ({ call, linger }) => withCreated(call, '/v1/matches', field(), async (path) => {
    const stalled = linger(`GET ${path}/events${pick(['', '?from=0'])} HTTP/1.1\r\n\r\n`, below(3000));
    await call('PATCH', path, { paused: true });
    await call('PATCH', path, { paused: false, speed: 'max' });
    await Promise.all([call('GET', `${path}/events`), stalled]);
  }),

  deleteInPlay: ({ call, linger }) => withCreated(call, '/v1/series', field({ rounds: 3 }), (path) => linger(`GET ${path}?wait=9 HTTP/1.1\r\n\r\n`, below(100))),

  drive: ({ call }) => withCreated(call, '/v1/matches', { game: 'valet', speed: 'max', agents: { driver: { agent: 'remote' } } }, async (path, { seats }) => {
    const seat = { method: 'POST', headers: { authorization: `Bearer ${seats.driver.token}` } };
    const order = JSON.stringify({ turn: 1, segments: [{ length: below(30), curvature: 0 }], drawings: [{ label: 'here', at: [1, 2] }] });
    await Promise.all([1, 2].map(async () => (await fetch(`${seats.driver.url}/orders`, { ...seat, body: order })).text()));
  }),

  async revisit({ call }) {
    const { matches } = await call('GET', `/v1/matches?limit=5&cursor=${1 + below(5000)}`);
    const old = matches.find(({ status, series }) => status === 'finished' && !series);
    if (!old) return;
    const replay = await call('GET', `/v1/matches/${old.id}/replay`);
    await withCreated(call, '/v1/replays', replay, (path) =>
      withCreated(call, `${path}/forks`, { tick: below(replay.tick), speed: 'max' }, (fork) => call('GET', `${fork}?wait=2`)));
  },

  async handIn({ call }) {
    const path = `/v1/assignments/${(await call('GET', '/v1/assignments')).assignments[0].id}`;
    const name = `${path}/problems/practice-${1 + below(10)}`;
    const { path: poses } = await call('POST', '/v1/plans', (await call('GET', name)).problem);
    await call('POST', `${name}/attempts`, { path: poses.slice(0, 1 + below(2 * poses.length)) });
    await call('GET', `${path}/leaderboard`);
  },
};

/** Enrols so many students in a class daemon, sets them an assignment, and gives their tokens after the instructor's. */
export async function enrolCrowd(daemon, count) {
  const token = readFileSync(join(daemon.data, 'instructor.token'), 'utf8').trim();
  const { call } = visitor(daemon, token, {}, []);
  const { students } = await call('POST', '/v1/students', ['Name', ...Array.from({ length: count }, (_, i) => `Student ${i}`)].join('\n'));
  await call('POST', '/v1/assignments', { title: 'Parking', game: 'valet' });
  return [token, ...students.map((student) => student.token)];
}

/** Each visitor follows random habits until the time is up. Gives the number of visits. */
export async function throng(visitors, seconds, pauseMs, isExcused = (error) => error instanceof Refusal) {
  const end = Date.now() + 1000 * seconds;
  let visits = 0;
  await Promise.all(visitors.map(async (one) => {
    for (; Date.now() < end; visits++) {
      await pick(Object.values(HABITS))(one).catch((error) => assert.ok(isExcused(error), error));
      await sleep(below(2 * pauseMs));
    }
  }));
  return visits;
}
