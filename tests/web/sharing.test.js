// Workbench links, and requests as shell commands and Python.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { pythonProgram, requestCommand, seatCommand } from '../../web/lib/snippets.js';
import { fromFragment, toFragment } from '../../web/workbench/link.js';
import { setPlanners } from '../../web/workbench/planners.js';
import { queryOf } from '../../web/workbench/setup.js';

const AWKWARD = `it's "$HOME" \`id\` \\ \n JSON\n é 🚗`;
const SETUP = {
  world: { cell_size: 1, rows: ['.#?', '...'] },
  vehicle: { preset: 'trailer', length: 4 },
  start: [1e10 + 0.125, 2, 0.5, 0.25],
  goal: [3, 4, -1],
  sources: [{ planner: 'hybrid_astar', options: { preset: 'textbook' } }, { path: [[1, 2]], path_frame: { y: 'down' } }],
  layers: ['search'],
};

test('a shell reads the curl line back unchanged, however long', () => {
  const url = 'http://[::1]:8080/v1/plans';
  const curl = 'curl() { if [ "$2" = @- ]; then cat; else printf "%s\\n" "$2"; fi; env echo "$3"; }';
  for (const body of [{ name: AWKWARD }, { name: AWKWARD.repeat(10000) }]) {
    const input = `${curl}\n${requestCommand('posix', { url, body })}`;
    assert.deepEqual(execFileSync('sh', { input, encoding: 'utf8' }).trim().split('\n'), [JSON.stringify(body), url]);
  }
});

const POWERSHELL_TEXT = `${AWKWARD} ‘a’ ‚b‛ “c” $(1) @'`;

test('a PowerShell command has its body in ASCII, in one verbatim string', () => {
  const [, quoted] = /-Body '((?:[ -&(-~]|'')*)'\)\.Content$/.exec(requestCommand('powershell', { url: 'http://host:1', body: [POWERSHELL_TEXT] }));
  assert.deepEqual(JSON.parse(quoted.replaceAll("''", "'")), [POWERSHELL_TEXT]);
});

test('PowerShell reads the commands back unchanged', { skip: Boolean(spawnSync('pwsh', ['-Version']).error) && 'pwsh is not installed' }, () => {
  const url = 'http://[::1]:8080/v1/seat';
  const script = [
    'function Invoke-WebRequest($Uri, [switch]$UseBasicParsing, $Method, $Headers, $ContentType, $Body) {',
    '  @{Content = ConvertTo-Json -Compress -EscapeHandling EscapeNonAscii @($Uri, $Method, $Headers.Authorization, $Body)} }',
    requestCommand('powershell', { url, body: [POWERSHELL_TEXT], token: true }),
    seatCommand('powershell', url, POWERSHELL_TEXT),
  ].join('\n');
  const env = { ...process.env, PADDOCK_TOKEN: 'mine', POWERSHELL_TELEMETRY_OPTOUT: '1', POWERSHELL_UPDATECHECK: 'Off' };
  const output = execFileSync('pwsh', ['-NoProfile', '-EncodedCommand', Buffer.from(script, 'utf16le').toString('base64')], { env, encoding: 'utf8' });
  const [post, turn] = output.trim().split('\n').map((line) => JSON.parse(line));
  assert.deepEqual([...post.slice(0, 3), JSON.parse(post[3])], [url, 'POST', 'Bearer mine', [POWERSHELL_TEXT]]);
  assert.deepEqual(turn, [`${url}/turn?wait=30`, null, `Bearer ${POWERSHELL_TEXT}`, null]);
});

test('Python reads the program back unchanged', () => {
  const body = { world: AWKWARD, start: [1e-7, -1e21], options: { both_ends: false, trace: true, [AWKWARD]: null } };
  const client = [
    'import json, sys, types',
    'Paddock = lambda url: types.SimpleNamespace(plan=lambda **fields: json.dumps([url, fields]))',
    'sys.modules["paddock"] = types.SimpleNamespace(Paddock=Paddock)',
  ];
  const input = [...client, pythonProgram('http://host:1', 'http://host:1/paddock.whl', 'plan', { ...body, vehicle: undefined })].join('\n');
  assert.deepEqual(JSON.parse(execFileSync('python3', { input, encoding: 'utf8' })), ['http://host:1', body]);
});

test('a link gives back its setup, and needs no escaping', async () => {
  const setup = { ...SETUP, world: AWKWARD };
  const fragment = await toFragment(setup);
  assert.match(fragment, /^[\w-]+$/);
  assert.deepEqual(await fromFragment(fragment), setup);
});

// Links stand in course notes for years, so this one is never written anew.
test('a link of the first release opens', async () => {
  const fragment = 'eJxVj0FOxTAQQ-9itkPUlN9NNhwkiqr8dviNCEk1CZRS5e6oXSDhnSXLfj6wZYkzzIGJYxxL-GEYTZC8FRgL9fQKglIKrhG-eAlT5DO-CheuMKjiQ2QBIXJ61AXm1gileqkwV'
    + 'nd_UrofqKdODdSpfnCER_YRxr7QjZ61I5T8KROfuwfW6FNigcGy3yXMoz8rQchrDTmV_wz8Xe85v6M1OrD6k8JaTb1zdNnxTfzHxb3DYM5bQmuOEP3Och0t7GVa4NovjsRW4Q';
  assert.deepEqual(await fromFragment(fragment), SETUP);
});

test('a damaged link is refused', async () => {
  const changes = [{ start: [1, 'x', 0] }, { sources: [] }, { sources: [{ planner: 7 }] }, { sources: [SETUP.sources[0], null] }, { layers: 1 }];
  const misshapen = await Promise.all(changes.map((change) => toFragment({ ...SETUP, ...change })));
  for (const fragment of [(await toFragment(SETUP)).slice(0, -12), '%%', 'AAAA', ...misshapen]) await assert.rejects(fromFragment(fragment), /damaged/);
});

test('a request holds only what its planner takes', () => {
  setPlanners([{ name: 'hybrid_astar', robots: ['car', 'trailer'], presets: [] }, { name: 'jps', robots: ['cells'], presets: [] }]);
  const body = (changes, pane) => JSON.parse(JSON.stringify(queryOf({ ...SETUP, ...changes }, pane).body));
  const { world, vehicle, start, goal } = SETUP;
  assert.deepEqual(body({}, 1), { world, vehicle, start, goal, ...SETUP.sources[1] });
  assert.deepEqual(body({ vehicle: 'car' }, 0).start, start.slice(0, 3));
  const onCells = { sources: [{ planner: 'jps' }, SETUP.sources[1]] };
  assert.deepEqual(body(onCells, 0), { world, start: start.slice(0, 3), goal, planner: 'jps' });
  assert.equal(body(onCells, 1).vehicle, undefined);
});
