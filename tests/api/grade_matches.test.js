// Matches over standard input and output, held against the daemon's seat routes.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { folderWith, grade, python, shell, WAITING_EXAMPLE } from '../support/grade.js';
import { create, sharedDaemon } from '../support/matches.js';

const daemon = sharedDaemon();
const WUMPUS = { kind: 'wildfire', seat: 'wumpus', problems: 1, rules: { duration: 100, columns: 20, rows: 20, roadmap_nodes: 50 } };
const only = (args, settings = {}) => grade({ ...WUMPUS, ...settings }, args).problems[0];

// It walks left or down until it can light a cell, and then does `after` at each turn.
const lighter = (after) => `
import json, sys
rows = json.loads(input())["world"]["rows"]
at = lambda c, r: rows[r][c] if 0 <= c < len(rows[0]) and 0 <= r < len(rows) else ""
for line in sys.stdin:
    turn = json.loads(line)
    print(json.dumps({"debug": turn["turn"], "turn": turn["turn"]}))
    if turn["cell_states"]:
        ${after}
        continue
    c, r = turn["wumpus"]["cell"]
    near = [[c + i, r + j] for i in (-1, 0, 1) for j in (-1, 0, 1) if at(c + i, r + j) == "#"]
    print({"target": near[0]} if near else {"steps": [(c - 1, r + 1)]})
`;

test('a program is told what the seat routes tell, without the seed, and its replay can be imported', async () => {
  const cwd = folderWith({});
  const echo = 'import json, sys\nprint(input(), file=sys.stderr)\nfor line in sys.stdin:\n  print(line, end="", file=sys.stderr)\n' +
    '  print(json.dumps({"segments": [{"length": 0.1, "curvature": 0}], "wake_tick": 0} if json.loads(line)["turn"] < 3 else {"wake_tick": json.loads(line)["tick"] + 300}))';
  const [problem] = grade({ ...WUMPUS, seat: 'truck' }, ['--out', '.', ...python(echo)], cwd).problems;
  const [briefing, ...turns] = problem.log.trim().split('\n').map((line) => JSON.parse(line));
  const replay = JSON.parse(readFileSync(join(cwd, 'problem-1.json'), 'utf8'));
  assert.match(readFileSync(join(cwd, 'problem-1.svg'), 'utf8'), /<\/svg>/);
  assert.equal((await daemon.post('/v1/replays', replay)).body.digest, problem.verdict.digest);

  const { seed, secret_seed, rules, world, agents } = replay;
  const match = await create(daemon, { seed, secret_seed, rules, world, agents, speed: 'max' });
  const [seat, as] = [`${match.path}/seats/truck`, { headers: { authorization: `Bearer ${match.seats.truck.token}` } }];
  const { id, series, seed: shownSeed, ...expected } = (await daemon.get(seat, as)).body;
  assert.deepEqual([id, series, shownSeed], [match.id, null, seed]);
  assert.deepEqual(briefing, expected);
  const orders = replay.orders.filter((order) => order.seat === 'truck');
  assert.ok(turns.length > 4 && turns.length === orders.length);
  const untimed = (turn) => ({ ...turn, seconds_left: 0, bank_seconds: 0 });
  for (const [i, { segments, wake_tick }] of orders.entries()) {
    assert.deepEqual(untimed(turns[i]), untimed((await daemon.get(`${seat}/turn?wait=30`, as)).body));
    assert.equal(turns[i].wumpus, undefined);
    assert.equal((await daemon.post(`${seat}/orders`, { turn: i + 1, segments, wake_tick }, as)).status, 200);
  }
  assert.equal((await daemon.get(`${match.path}?wait=30`)).body.digest, problem.verdict.digest);
});

test('a program that fails earns what standing still would have earned', () => {
  const still = only(python(lighter('print("{}")')));
  assert.equal(still.status, 'answered');
  assert.ok(still.score > 0 && still.score === Math.min(100, Math.round((1e4 * still.points) / still.reference_points) / 100));
  assert.match(still.log, /^{"debug": 1, "turn": 1}\n/);
  for (const [after, status] of [['sys.exit(1)', 'crashed'], ['sys.exit(0)', 'bad_answer']]) {
    const failed = only(python(lighter(after)));
    assert.deepEqual([failed.status, failed.score, failed.verdict.digest], [status, still.score, still.verdict.digest]);
    assert.match(failed.detail, /waiting for its order for turn \d/);
  }
});

test('a refused order is told, and may be corrected', () => {
  const code = 'import json, sys\ninput()\nfor line in sys.stdin:\n  turn = json.loads(line)\n  print(turn["turn"], turn.get("refused"))\n' +
    '  print({} if "refused" in turn else {"steps": [[3, 3]]})';
  const problem = only(python(code));
  assert.deepEqual([problem.status, problem.verdict.planning.wumpus.queries], ['answered', 1]);
  assert.match(problem.log, /^1 None\n.*refused.*\n1 {'detail': .*'pointer': '\/steps/);
  assert.match(problem.detail, /^1 of its orders was refused/);
});

for (const [name, args, status, detail, settings] of [
  ['only waits', python(WAITING_EXAMPLE), 'answered', /^$/],
  ['repeats a refused order', shell(`while read line; do echo '{"steps": [[3, 3]]}'; done`), 'bad_answer', /^21 of its orders were refused/],
  ['answers a turn that has not come', shell(`while read line; do echo '{"turn": 99}'; done`), 'bad_answer', /turn 1, not turn 99/],
  ['loops', shell('while :; do :; done'), 'timeout', /CPU time.*turn 1/, { cpu_seconds: 0.2 }],
  ['crashes at once', shell('exit 1'), 'crashed', /exit status 1/],
]) {
  test(`a program that ${name} is ${status}, and earns nothing`, () => {
    const problem = only(args, settings);
    assert.deepEqual([problem.status, problem.score], [status, 0], problem.detail);
    assert.match(problem.detail ?? '', detail);
  });
}
