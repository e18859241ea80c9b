// Assignments that are saved as files, and loaded by another daemon or by `paddock grade`.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { cpSync, readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { assign, attempt, clientOf, expect, go, problemOf, startClass, STRAIGHT } from '../support/classroom.js';
import { temporaryFolder } from '../support/daemon.js';
import { folderWith, grade, paddock, shell } from '../support/grade.js';
import { ownDaemon } from '../support/matches.js';

const FIXTURES = fileURLToPath(new URL('../fixtures', import.meta.url));
const VERSION_1 = readFileSync(`${FIXTURES}/assignment_v1/parking.paddock.json`, 'utf8');
const ITS_WORLD = '2b373d6025056c15b0d27751';

const { daemon, instructor, people: [ada] } = await startClass({ roster: 'Name\nAda\n' });
after(() => daemon.stop());

const post = (file, query = '', options = {}) => instructor.post(`/v1/assignment-files${query}`, file, options);
const preview = (file, query = '') => expect(200, post(file, `?preview=true${query}`));
const pathOf = ({ id }) => `/v1/assignments/${id}`;

async function load(file, query) {
  const assignment = await expect(201, post(file, query));
  return { ...assignment, path: pathOf(assignment) };
}

async function save(person, assignment) {
  const { status, text } = await person.get(`${pathOf(assignment)}/file`);
  assert.equal(status, 200, text);
  return text;
}

/** The bytes that server/json/checksum.c says are hashed. */
function canonical(value) {
  if (typeof value === 'number') return [Buffer.from('d'), Buffer.from(new Float64Array([value + 0]).buffer).reverse()];
  if (typeof value === 'string') return [Buffer.from(`s${value}\0`)];
  if (value === null || typeof value === 'boolean') return [Buffer.from(String(value)[0])];
  if (Array.isArray(value)) return [Buffer.from('['), ...value.flatMap(canonical), Buffer.from(']')];
  return [Buffer.from('{'), ...Object.keys(value).sort().flatMap((key) => [...canonical(key), ...canonical(value[key])]), Buffer.from('}')];
}

/** The fixture with these changes, and with the checksum that is right for them. */
function resaved(changes) {
  const content = { ...JSON.parse(VERSION_1), ...changes };
  delete content.checksum;
  return JSON.stringify({ ...content, checksum: createHash('sha256').update(Buffer.concat(canonical(content))).digest('hex') });
}

test('a file that is damaged, foreign or newer is refused with its cause, and nothing is stored', async () => {
  const { worlds: [world] } = JSON.parse(VERSION_1);
  const blocked = { world: { cell_size: 1, rows: ['##', '##'] } };
  const cases = [
    ['', /empty/],
    [VERSION_1.slice(0, 700), /cut short/],
    [VERSION_1.slice(0, VERSION_1.indexOf('Drive')), /cut short/],
    [VERSION_1.replace('12.25', '12.26'), /changed since it was saved/],
    [VERSION_1.replace('"checksum"', '"checksun"'), /no field "checksun"/],
    [VERSION_1.replace('"kind":', '"kind";'), /damaged.*line 6/],
    [Buffer.from(VERSION_1, 'latin1'), /damaged.*line 5/],
    ['Name,Email\nAda,ada@example.edu\n', /not an assignment's file/],
    [readFileSync(new URL('../fuzz/seeds/archive/folder.zip', import.meta.url)), /not an assignment's file/],
    ['[]', /not an assignment's file/],
    [JSON.stringify(STRAIGHT), /not an assignment's file/],
    [readFileSync(`${FIXTURES}/v1/replay.json`), /replay of a match/],
    [VERSION_1.replace('"version": 1', '"version": 2'), /newer release.*version 2/],
    [resaved({ kind: 'drone' }), /"drone".*newer release/],
    [resaved({ deadline: '2020-01-01T00:00Z' }), /holds no dates/],
    [resaved({ handout: ['a', 7] }), /"handout" must be/],
    [resaved({ worlds: [world, ITS_WORLD] }), /whole worlds/],
    [resaved({ worlds: [world, { world: { rows: ['..'] } }] }), /"cell_size" is missing/],
    [resaved({ worlds: Array(21).fill(world) }), /20 worlds/],
    [resaved({ worlds: [world, blocked] }), /No problem that can be solved/],
  ];
  for (const [file, cause] of cases) assert.match((await expect(422, post(file))).detail, cause);
  assert.match((await expect(422, post(VERSION_1, '?release=2099-01-02T00:00Z&deadline=2099-01-01T00:00Z'))).detail, /later than the release/);
  await preview(VERSION_1);
  assert.deepEqual((await expect(200, instructor.get('/v1/assignments'))).assignments, []);
  assert.deepEqual((await expect(200, instructor.get('/v1/changes'))).changes, []);
  await expect(404, instructor.get(`/v1/worlds/${ITS_WORLD}`));
});

test('a changed byte is refused, unless the file means the same', async () => {
  const meaning = await preview(VERSION_1);
  const bytes = Buffer.from(VERSION_1);
  for (let at = 0; at < bytes.length; at += 13) {
    const { status, body } = await post(bytes.map((byte, index) => (index === at ? byte ^ (1 << (at % 8)) : byte)), '?preview=true');
    if (status !== 422) assert.deepEqual(body, meaning, `byte ${at}`);
  }
});

test('a file may be saved by any editor, and edited on purpose', async () => {
  const meaning = await preview(VERSION_1);
  const reordered = JSON.stringify(Object.fromEntries(Object.entries(JSON.parse(VERSION_1)).reverse()), null, '\t').replace('ë', '\\u00eb');
  for (const file of [`\ufeff${VERSION_1.replaceAll('\n', '\r\n')}`, Buffer.from(`\ufeff${VERSION_1}`, 'utf16le'), reordered, resaved({})]) assert.deepEqual(await preview(file), meaning);
  const edited = VERSION_1.replace('"attempts": 7', '"attempts": 9');
  assert.deepEqual(await preview(edited.replace(/.*"checksum".*\n/, '')), { ...meaning, attempts: 9 });
  assert.deepEqual(await preview(edited, '&edited=true'), { ...meaning, attempts: 9 });
});

test('the fixture of version 1 loads with the new dates, once for each key, and keeps its world from students', async () => {
  const send = () => expect(201, post(VERSION_1, '?release=2001-01-01T00:00Z&deadline=2099-01-15T23:59-05:00', { headers: { 'Idempotency-Key': 'once' } }));
  const loaded = await send();
  assert.equal((await send()).id, loaded.id);
  const { title, release, deadline, attempts, late_hours, late_penalty, weight, report_weight, handout, starter, starter_name, settings } = loaded;
  assert.deepEqual([title, release, deadline, attempts, late_hours, late_penalty, weight, report_weight], ['Parking for Zoë', '2001-01-01T00:00:00Z', '2099-01-16T04:59:00Z', 7, 48, 12.5, 2, 10]);
  assert.deepEqual([handout, starter, starter_name], ['# Park\n\nDrive 20 m "straight" ahead.\n', 'print(\'{"segments": [{"length": 20}]}\')\n', 'park.py']);
  assert.deepEqual([settings.worlds, settings.submit, settings.problems, settings.cpu_seconds, settings.tolerance.position], [[ITS_WORLD], 'program', 2, 4, 0.4]);
  assert.deepEqual(JSON.parse(await save(instructor, loaded)).worlds, JSON.parse(VERSION_1).worlds);

  assert.deepEqual((await expect(200, ada.get('/v1/worlds'))).worlds, []);
  await expect(403, ada.get(`${pathOf(loaded)}/file`));
  await expect(204, instructor.delete(pathOf(loaded)));
  assert.equal((await load(VERSION_1)).deadline, null);
});

test('every kind comes back as it was, without dates, secret or students', async () => {
  const costly = { world: { rows: ['....', '.##.', '....'], cell_size: 0.1, costs: [[1, 2.5, 1, 1], [1, 1, 1, 1], [1, 1 / 3 + 1, 9, 1]] }, problems: [{ start: { cell: [0, 1] }, goal: { cell: [3, 1] } }] };
  const { id } = await expect(201, ada.post('/v1/worlds', { ...costly, name: 'By Ada' }));
  const common = { title: '"{[,', handout: 'a\r\n\n\\"\t😀', starter: '\n', problems: 0, practice_problems: 1, aliases: true, release: '2001-01-01T00:00Z', deadline: '2002-01-01T00:00Z' };
  const kinds = [
    { game: 'grid', worlds: [id, id], algorithm: 'astar', heuristic_weight: 1.1 },
    { game: 'arm', joints: 2, limits: [null, [-2.5, 2.5]], tree: true },
    { game: 'pursuit', rules: { preset: 'intercept', columns: 16, rows: 16 }, turn_seconds: 7 },
  ];
  for (const changes of kinds) {
    const original = await assign(instructor, { ...common, ...changes });
    const file = await save(ada, original);
    assert.doesNotMatch(file, new RegExp(`Ada|secret|release|deadline|${original.id}`));
    const loaded = await load(file, '?release=2001-01-01T00:00Z&deadline=2002-01-01T00:00Z');
    for (const member of [...Object.keys(common), 'settings']) assert.deepEqual(loaded[member], original[member], member);
    assert.equal(await save(instructor, loaded), file);
    if (changes.game === 'arm') assert.notDeepEqual(await problemOf(ada, loaded, 'practice-1'), await problemOf(ada, original, 'practice-1'));
  }
});

test('an assignment of the first release keeps its formula on another daemon', async (t) => {
  const data = temporaryFolder();
  cpSync(`${FIXTURES}/class_v1/data`, data, { recursive: true });
  const { tokens } = JSON.parse(readFileSync(`${FIXTURES}/class_v1/expected.json`, 'utf8'));
  const old = clientOf(await ownDaemon(t, { data, args: ['--class'] }), { token: Object.values(tokens)[0] });
  const { assignments } = await expect(200, old.get('/v1/assignments'));
  for (const title of ['Fire', 'Straight']) {
    const original = assignments.find((each) => each.title === title);
    const loaded = await load(await save(old, original));
    assert.equal(loaded.settings.scoring, 1);
    for (const [name, value] of Object.entries(original.settings)) assert.deepEqual(loaded.settings[name], value, name);
    if (title !== 'Straight') continue;
    // 12 of the 20 metres, with half of the weights. The newer formula gives at most 10.
    assert.equal((await expect(201, attempt(ada, loaded, 'practice-1', go(12)))).score, 30);
  }
});

test('`paddock grade` takes a saved file with its worlds, and refuses a damaged one', () => {
  const folder = folderWith({ 'saved.json': `\ufeff${VERSION_1.replaceAll('\n', '\r\n')}`, 'changed.json': VERSION_1.replace('12.25', '12.26'), 'cut.json': VERSION_1.slice(0, 700) });
  assert.deepEqual(grade('saved.json', shell(`echo '${JSON.stringify(go(20))}'`), folder).problems.map(({ score }) => score), [100, 100]);
  assert.match(paddock(2, ['grade', 'changed.json', '--', 'true'], folder).stderr, /changed since it was saved/);
  assert.match(paddock(2, ['grade', 'cut.json', '--', 'true'], folder).stderr, /cut.json: it is cut short/);
});
