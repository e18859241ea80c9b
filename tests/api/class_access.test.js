// Every route of openapi.yaml, as each kind of person.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { after, test } from 'node:test';
import { assign, attempt, expect, startClass } from '../support/classroom.js';
import { assertAnswerFits, contract } from '../support/contract.js';
import { startDaemon } from '../support/daemon.js';
import { create } from '../support/matches.js';
import { OPEN } from '../support/plans.js';
import { remote, YARD } from '../support/seats.js';
import { assignStraight, drives, formOf, grade } from '../support/uploads.js';

const { daemon, instructor, nobody, enrol, people } = await startClass();
const [owner, other, spare, assistant] = people;
after(() => daemon.stop());

// The statuses for nobody, the owner, another student, an assistant and the instructor.
const CALLERS = { nobody, owner, other, assistant, instructor };
const anyone = (ok = 200) => [ok, ok, ok, ok, ok];
const members = (ok = 200) => [401, ok, ok, ok, ok];
const makers = (ok = 201) => [401, ok, ok, 403, ok];
const ownerAndStaff = (ok = 200) => [401, ok, 403, ok, ok];
const ownerAndInstructor = (ok = 200) => [401, ok, 403, 403, ok];
const player = (ok = 200) => [401, ok, 403, 403, 403];
const staff = (ok = 200) => [401, 403, 403, ok, ok];
const instructorAlone = (ok = 200) => [401, 403, 403, 403, ok];

const MATCH = { game: 'wildfire', ...YARD, paused: true };
const SERIES = { game: 'wildfire', world: YARD.world, rules: { ...YARD.rules, duration: 1 }, rounds: 1 };
const QUESTION = { world: OPEN, vehicle: 'car', start: [0, 0, 0], goal: [9, 0, 0] };
const DEADLINE = { deadline: '2099-01-01T00:00Z' };
const newMatch = (changes) => create(owner, { ...MATCH, ...changes });
const newSeries = () => create(owner, SERIES, '/v1/series');
const newWorld = () => expect(201, owner.post('/v1/worlds', { bounds: [0, 0, 50, 50] }));
const newAssignment = () => assign(instructor, { vehicles: ['point'] });

const [match, series, assignment] = [await newMatch(), await newSeries(), await newAssignment()];
const seated = await newMatch({ agents: { truck: remote({ untimed: true, student: owner.id }) } });
const replay = await expect(200, owner.get(`${match.path}/replay`));
const handedIn = await expect(201, attempt(owner, assignment, 'practice-1', { segments: [] }));
const takesPrograms = await assignStraight(instructor);
const program = await grade(owner, takesPrograms, drives(20));

// By operationId: the statuses, what `{id}` stands for, and the body. A function makes a fresh thing each time.
const EXPECTED = {
  getHealth: [anyone()],
  getContract: [anyone()],
  getContractAsJson: [anyone()],
  getClient: [anyone()],
  getClientWheel: [anyone()],
  getStarterAgent: [anyone()],
  getMetrics: [staff()],
  listPlanners: [members()],
  plan: [members(), null, QUESTION],
  check: [members(), null, { ...QUESTION, segments: [{ length: 9 }] }],
  readPath: [members(), null, [[0, 0, 0], [9, 0, 0]]],
  steer: [members(), null, { turning_radius: 5, start: [0, 0, 0], goal: [9, 0, 0] }],
  runExperiment: [members(), null, { ...QUESTION, planners: ['hybrid_astar'], seeds: 1 }],

  createMatch: [makers(), null, MATCH],
  listMatches: [members()],
  getMatch: [ownerAndStaff(), match],
  updateMatch: [ownerAndInstructor(), match, { speed: 2 }],
  deleteMatch: [ownerAndInstructor(204), newMatch],
  streamMatch: [ownerAndStaff(), match],
  getRoadmap: [ownerAndStaff(), match],
  getReplay: [ownerAndStaff(), match],
  forkMatch: [ownerAndInstructor(201), match, { tick: 0, paused: true }],
  importReplay: [makers(), null, replay],
  getSeat: [player(), seated],
  getTurn: [player(), seated],
  sendOrder: [player(409), seated, { turn: 99 }],

  createSeries: [makers(), null, SERIES],
  listSeries: [members()],
  getSeries: [ownerAndStaff(), series],
  getSeriesRounds: [ownerAndStaff(), series],
  deleteSeries: [ownerAndInstructor(204), newSeries],

  createWorld: [makers(), null, OPEN],
  listWorlds: [members()],
  getWorld: [members(), newWorld],
  deleteWorld: [ownerAndInstructor(204), newWorld],

  getSession: [anyone()],
  signIn: [anyone(), null, { token: other.token }],
  signOut: [anyone(204)],
  checkSession: [members(204)],
  uploadRoster: [instructorAlone(201), null, 'Name\nDan\n'],
  listStudents: [staff()],
  deleteStudent: [instructorAlone(204), async () => (await enrol('Name\nEve\n'))[0]],
  reissueToken: [instructorAlone(201), spare],
  revokeToken: [instructorAlone(204), spare],
  reissueAllTokens: [[401, 403, 403, 403]], // the instructor's call would end the tokens that this file uses
  getUsage: [staff()],

  createAssignment: [instructorAlone(201), null, { title: 'More', game: 'valet', vehicles: ['point'] }],
  listAssignments: [members()],
  getAssignment: [members(), assignment],
  updateAssignment: [instructorAlone(), assignment, DEADLINE],
  deleteAssignment: [instructorAlone(204), await newAssignment()],
  saveAssignment: [members(), assignment],
  exportForGradescope: [instructorAlone(409), assignment],
  loadAssignment: [instructorAlone(201), null, { format: 'paddock-assignment', version: 1, title: 'Loaded', kind: 'grid' }],
  listCatalogue: [staff()],
  addFromCatalogue: [instructorAlone(422), null, { entries: [{ name: 'no-such-entry' }] }],
  grantExtension: [instructorAlone(), assignment, { deadline: '2099-02-01T00:00Z' }],
  withdrawExtension: [instructorAlone(), assignment],
  listProblems: [members(), assignment],
  getProblem: [members(), assignment],
  createAttempt: [makers(), assignment, { segments: [] }],
  getLeaderboard: [members(), assignment],
  listAttempts: [members()],
  getAttempt: [ownerAndStaff(), handedIn],
  giveAttemptBack: [instructorAlone(409), handedIn],
  countAttemptAgain: [instructorAlone(409), handedIn],
  giveProgramBack: [instructorAlone(404), handedIn],
  countProgramAgain: [instructorAlone(404), handedIn],
  overrideScore: [instructorAlone(204), assignment, { score: 50, reason: 'Ill' }],
  liftOverride: [instructorAlone(204), assignment],
  regrade: [instructorAlone(202), assignment],
  listChanges: [staff()],
  getClassSettings: [members()],
  updateClassSettings: [instructorAlone(), null, { withhold_planners: false }],
  getGrades: [staff()],
  getGradesCsv: [staff()],

  uploadProgram: [makers(), takesPrograms, formOf(drives(20))],
  listPrograms: [members()],
  getProgram: [ownerAndStaff(), program],
  getRun: [ownerAndStaff(), program],
  getRunPicture: [ownerAndStaff(), program],
  getProgramFile: [ownerAndStaff(), program],
  getProgramZip: [ownerAndStaff(), program],
  rerunProgram: [staff(202), program],
  getGrader: [members()],
  getReport: [ownerAndStaff(), takesPrograms],
  markReport: [staff(), takesPrograms, { score: 50 }],
  unmarkReport: [staff(), takesPrograms],

  // tournaments.test.js plays real ones.
  createTournament: [instructorAlone(422), null, { assignment: takesPrograms.id }],
  listTournaments: [members()],
  getTournament: [members(404)],
  deleteTournament: [instructorAlone(404)],
  endTournament: [instructorAlone(404)],
  listTournamentMatches: [members(404)],
  getTournamentMatch: [members(404)],
};

const OPERATIONS = Object.entries(contract.paths).flatMap(([template, item]) =>
  Object.entries(item).flatMap(([method, operation]) => (operation.operationId ? [{ template, method: method.toUpperCase(), ...operation }] : [])),
);

const { version } = await expect(200, nobody.get('/healthz'));

function pathOf({ template, operationId }, id) {
  const values = { id, version, seat: 'truck', name: 'truck.py', student: owner.id, problem: 'practice-1' };
  return template.replace(/\{(\w+)\}/g, (_, name) => values[name]) + ({ streamMatch: '?from=0&to=0', getProgramFile: '?name=run' }[operationId] ?? '');
}

test('each route lets in whom it should', async () => {
  assert.deepEqual(OPERATIONS.map(({ operationId }) => operationId).sort(), Object.keys(EXPECTED).sort());
  for (const operation of OPERATIONS) {
    const [expected, thing, body] = EXPECTED[operation.operationId];
    const statuses = [];
    for (const caller of Object.values(CALLERS).slice(0, expected.length)) {
      const id = (typeof thing === 'function' ? await thing() : thing)?.id;
      statuses.push((await caller.request(operation.method, pathOf(operation, id), body)).status);
    }
    assert.deepEqual(statuses, expected, `${operation.operationId}: ${statuses} for ${Object.keys(CALLERS)}`);
  }
});

test('lists hold only what the reader may see', async () => {
  const lists = { matches: match, series, attempts: handedIn, programs: program, worlds: await newWorld() };
  for (const [name, { id }] of Object.entries(lists)) {
    const sees = async (reader) => (await expect(200, reader.get(`/v1/${name}?limit=100&student=${owner.id}`)))[name].some((item) => item.id === id);
    assert.deepEqual(await Promise.all([owner, other, assistant, instructor].map(sees)), [true, false, true, true], name);
  }
});

test('the instructor alone makes a match public, and then all may watch but not change it', async () => {
  const { path } = await newMatch();
  await expect(403, owner.patch(path, { public: true }));
  assert.equal((await expect(200, instructor.patch(path, { public: true }))).public, true);
  for (const [watcher, refusal] of [[nobody, 401], [other, 403]]) {
    for (const part of ['', '/roadmap', '/events?from=0&to=0']) await expect(200, watcher.get(path + part));
    await expect(refusal, watcher.patch(path, { paused: false }));
    await expect(refusal, watcher.delete(path));
  }
  const stream = nobody.events(`${path}/events`);
  assert.equal((await stream.next()).event, 'snapshot');
  await expect(200, instructor.patch(path, { public: false, paused: false, speed: 'max' }));
  assert.deepEqual(await stream.all(), []);
});

/** fetch() repeats a request that gets 421, and in Node 18 loses its body in doing so. */
async function askOnce({ url }, method, path, body) {
  const [response] = await once(request(url + path, { method, agent: false }).end(JSON.stringify(body)), 'response');
  const answer = { status: response.statusCode, headers: new Headers(response.headers), text: await text(response) };
  answer.body = answer.headers.get('content-type').includes('json') ? JSON.parse(answer.text) : answer.text;
  assertAnswerFits(method, path, answer);
  return answer;
}

test('a replica plans, checks and steers, and sends all else to the main daemon', async (t) => {
  const replica = await startDaemon({ args: ['--replica'] });
  t.after(() => replica.stop());
  const served = ['listPlanners', 'plan', 'check', 'readPath', 'steer', 'getHealth', 'getMetrics', 'getContract', 'getContractAsJson', 'getClient', 'getClientWheel', 'getStarterAgent'];
  for (const operation of OPERATIONS) {
    const { status } = await askOnce(replica, operation.method, pathOf(operation, 'x'), EXPECTED[operation.operationId][2]);
    assert.equal(status, served.includes(operation.operationId) ? 200 : 421, operation.operationId);
  }
  assert.equal((await expect(421, askOnce(replica, 'POST', '/v1/plans', { ...QUESTION, world: (await newWorld()).id }))).pointer, '/world');
  const [here, there] = await Promise.all([replica, owner].map((client) => expect(200, client.post('/v1/plans', QUESTION))));
  assert.deepEqual(here.segments, there.segments);
});
