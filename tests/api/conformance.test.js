// What every planner must do with every robot that it serves. The cases come from GET /v1/planners, so a new planner
// is tested without a change here.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertArmPathIsSound } from '../support/arm.js';
import { contract } from '../support/contract.js';
import { assertProblem, sharedDaemon } from '../support/matches.js';
import { ask, check, drive, plan, withoutTimings } from '../support/plans.js';

const daemon = sharedDaemon();
const { schemas } = contract.components;
const table = async () => (await daemon.get('/v1/planners')).body.planners;
const box = ([left, bottom, right, top]) => [[left, bottom], [right, bottom], [right, top], [left, top]];

/** The arm must fold to pass either post. */
const ARM_PROBLEM = { world: { bounds: [0, 0, 10, 10], polygons: [box([4.8, 7.5, 5.2, 9]), box([4.8, 1, 5.2, 2.5])] },
  vehicle: { type: 'arm', base: [5, 5], links: [2, 1.2, 0.8], width: 0.1 }, start: [0, 0, 0], goal: [3, 0, 0] };

/** Hundreds of posts between start and goal, for a planner that has no option to make it slow. */
const CROWDED = { bounds: [0, 0, 44, 32], polygons: Array.from({ length: 900 }, (_, i) => [14 + (i % 30) / 2, 1 + Math.floor(i / 30)])
  .map(([x, y]) => box([x, y, x + 0.1, y + 0.1])) };

/** A wall stands between start and goal, and both face away from the way round it, so that reversing is tempting. */
function problemFor(type, reverse) {
  if (type === 'arm') return { request: ARM_PROBLEM };
  const unit = { diff_drive: 0.3, trailer: 1.5 }[type] ?? 1;
  const scaled = (numbers) => numbers.map((number) => number * unit);
  const [bounds, wall] = [scaled([0, 0, 44, 32]), scaled([21, 0, 23, 18])];
  const [start, goal] = [[...scaled([11, 14]), -1.2], [...scaled([33, 14]), -1.9]];
  if (type === 'trailer') start[2] = 1.2;
  const vehicle = type === 'cells' ? undefined : { preset: type, ...(reverse ? {} : { reverse }) };
  return { wall, request: { world: { bounds, polygons: [box(wall)] }, vehicle, start, goal } };
}

/** Each planner and preset, with a problem for each robot that it serves. */
async function* methods() {
  for (const planner of await table()) {
    for (const preset of [undefined, ...planner.presets.map(({ name }) => name)]) {
      const robots = planner.robots.flatMap((type) => (['cells', 'point', 'arm'].includes(type) ? [true] : [true, false]).map((reverse) => [type, reverse]));
      const cases = robots.map(([type, reverse]) => {
        const { wall, request } = problemFor(type, reverse);
        const label = `${planner.name} ${preset ?? ''} ${type}${reverse ? '' : ' forward-only'}`;
        return { label, type, wall, isExact: !/within the tolerance/.test(planner.guarantee), ask: (options, more) => ({ ...request, planner: planner.name, options: { preset, ...options }, ...more }) };
      });
      yield { planner, cases };
    }
  }
}

/** Points on the outline of a box around a pose. */
function outline([x, y, heading], { length, width, rear_overhang = length / 2, radius }) {
  const local = Array.from({ length: 21 }, (_, i) => i / 20).flatMap((t) => (radius
    ? [[radius * Math.cos(t * 2 * Math.PI), radius * Math.sin(t * 2 * Math.PI)]]
    : [[t, -0.5], [t, 0.5], [0, t - 0.5], [1, t - 0.5]].map(([u, v]) => [u * length - rear_overhang, v * width])));
  return local.map(([u, v]) => [x + u * Math.cos(heading) - v * Math.sin(heading), y + u * Math.sin(heading) + v * Math.cos(heading)]);
}

/** Drives the segments in small steps, with none of Paddock's code. */
function assertSound({ label, wall, isExact }, { world }, { vehicle = { radius: 1e-9 }, start, goal, segments }) {
  const within = ([x, y], [left, bottom, right, top], margin) => x > left + margin && x < right - margin && y > bottom + margin && y < top - margin;
  const { trailer } = vehicle;
  let [pose, towed] = [start.slice(0, 3), start[3]];
  for (const { length = 0, curvature = 0, turn = 0 } of segments) {
    assert.ok(length >= 0 || vehicle.reverse !== false, `${label} reverses`);
    assert.ok(!vehicle.turning_radius || (turn === 0 && Math.abs(curvature) * vehicle.turning_radius <= 1 + 1e-9), `${label} turns too tightly`);
    const steps = Math.ceil((Math.abs(length) + Math.abs(turn)) / 0.05);
    for (let i = 0; i < steps; i++) {
      const [ds, heading] = [length / steps, pose[2]];
      pose = drive(pose, [{ length: ds, curvature, turn: turn / steps }]);
      const points = outline(pose, vehicle);
      if (trailer) {
        const midway = towed + (ds / 2) * Math.sin(heading - towed) / trailer.hitch_to_axle;
        towed += ds * Math.sin(heading + (ds * curvature) / 2 - midway) / trailer.hitch_to_axle;
        assert.ok(Math.cos(pose[2] - towed) > -0.01, `${label} jackknifes`);
        points.push(...outline([pose[0] - trailer.hitch_to_axle * Math.cos(towed), pose[1] - trailer.hitch_to_axle * Math.sin(towed), towed], trailer));
      }
      const slack = trailer ? 0.01 : 1e-5;
      assert.ok(points.every((point) => within(point, world.bounds, -slack) && !within(point, wall, slack)), `${label} collides at ${pose}`);
    }
  }
  const [distance, angle] = isExact ? [1e-5, 1e-5] : [0.25001, Math.PI / 12 + 1e-5];
  assert.ok(Math.hypot(pose[0] - goal[0], pose[1] - goal[1]) <= distance, `${label} ends at ${pose}`);
  assert.ok(vehicle.radius || Math.cos(pose[2] - goal[2]) >= Math.cos(angle), `${label} ends at ${pose}`);
  if (trailer) assert.ok(Math.cos(towed - goal[3]) > Math.cos(0.07), `${label} leaves its trailer askew`);
}

test('every planner solves, passes an independent check and the referee, and repeats for a seed', async () => {
  for await (const { cases } of methods()) {
    for (const each of cases) {
      // A planner that improves its path uses its whole budget, so a small one comes first.
      let request = each.ask({ seed: 5, max_expansions: 600 });
      let answer = await plan(daemon, request);
      if (answer.status === 'budget_exhausted') answer = await plan(daemon, (request = each.ask({ seed: 5 })));
      assert.equal(answer.status, 'solved', `${each.label}: ${answer.reason}`);
      if (each.type === 'arm') assertArmPathIsSound(request, answer.path, each.label);
      else assertSound(each, request, answer);
      const { trace, ...again } = await plan(daemon, each.ask({ ...request.options, trace: true, max_trace: 20 }));
      assert.deepEqual(withoutTimings(again), withoutTimings(answer), each.label);
      assert.ok(trace.events.length > 0 && trace.events.length <= 20, each.label);
      if (answer.vehicle) assert.equal((await check(daemon, { ...request, ...(answer.segments ? { segments: answer.segments } : { path: answer.path }) })).fault, null, each.label);
    }
  }
});

test('every planner stops at its budget of expansions and at its deadline', async () => {
  for await (const { planner, cases } of methods()) {
    for (const each of cases) {
      const { status, limit, stats } = await plan(daemon, each.ask({ max_expansions: 1 }));
      assert.ok(stats.expansions <= 1 && (status === 'solved' || limit === 'expansions'), each.label);

      // The most work that its options can ask for, and far more than a millisecond's.
      const shortcuts = planner.options.find(({ name }) => name === 'shortcuts')?.maximum;
      const slow = each.type === 'cells' ? { cell_size: 0.01 } : { shortcuts };
      const more = each.type === 'cells' || shortcuts ? {} : { world: CROWDED };
      assert.equal((await plan(daemon, each.ask({ ...slow, timeout_ms: 1 }, more))).limit, 'time', each.label);
    }
  }
});

function otherValues({ type, choices, minimum, maximum }, value) {
  if (type === 'boolean') return [!value];
  if (type === 'choice') return choices.filter((choice) => choice !== value);
  const numbers = [value / 3, value * 3 + 2, minimum].map((number) => Math.min(Math.max(number, minimum), maximum));
  return numbers.map((number) => (type === 'integer' ? Math.ceil(number) : number)).filter((number) => number !== value);
}

/** What a search did. The costs are left out, since they change even if the search ignores the option. */
function behaviour({ status, segments, path, stats, progress, trace }) {
  return JSON.stringify([status, segments, path, stats.expansions, progress?.map(({ expansions }) => expansions), trace?.events.filter(({ type }) => type !== 'path')]);
}

/** Some options act only together with others. */
const NEEDED_BY = { clearance_cost: { clearance: 4 }, restarts: { reverse_cost: 10, direction_change_cost: 50 } };

test('every planner obeys each option that it lists, and refuses every other', async () => {
  const names = Object.keys(schemas.PlanOptions.properties);
  const wrong = [];
  for await (const { planner, cases } of methods()) {
    const listed = planner.options.map(({ name }) => name);
    const base = { trace: true, max_trace: 100, ...(listed.includes('shortcuts') && { shortcuts: 0, max_expansions: 800 }) };
    const usual = new Map();
    // The deadline has its own test above.
    for (const option of planner.options.filter(({ name }) => name !== 'timeout_ms')) {
      let changes = false;
      const options = { ...base, ...NEEDED_BY[option.name] };
      for (const each of cases) {
        if (changes) break;
        const key = JSON.stringify([each.label, options]);
        if (!usual.has(key)) usual.set(key, await plan(daemon, each.ask(options)));
        for (const value of otherValues(option, usual.get(key).trace.options[option.name])) {
          if (changes) break;
          const { status, body } = await daemon.post('/v1/plans', each.ask({ ...options, [option.name]: value }));
          changes = status === 200 && behaviour(body) !== behaviour(usual.get(key));
        }
      }
      if (changes === Boolean(option.ignored)) wrong.push(`${cases[0].label}: ${option.name}`);
    }
    for (const name of names.filter((other) => !listed.includes(other))) {
      assertProblem(await daemon.post('/v1/plans', cases[0].ask({ [name]: 1 })), 422, /no field/, `/options/${name}`);
    }
  }
  assert.deepEqual(wrong, []);
});

test('every planner refuses the robots that it does not serve', async () => {
  for (const { name, robots } of await table()) {
    for (const type of schemas.PlannerInfo.properties.robots.items.enum.filter((other) => !robots.includes(other))) {
      await ask(daemon, '/v1/plans', { ...problemFor(type, true).request, planner: name }, 422);
    }
  }
});

test('openapi.yaml lists the same planners and options as the table', async () => {
  const planners = await table();
  assert.deepEqual(schemas.Planner.enum, planners.map(({ name }) => name));
  const options = planners.flatMap((planner) => planner.options);
  assert.deepEqual(Object.keys(schemas.PlanOptions.properties).sort(), [...new Set(options.map(({ name }) => name))].sort());
  for (const option of options) {
    const { $ref, ...own } = schemas.PlanOptions.properties[option.name];
    const schema = { ...schemas[$ref?.split('/').at(-1)], ...own };
    // The schema allows what any planner allows.
    const namesakes = options.filter(({ name }) => name === option.name);
    assert.equal(schema.type, option.type === 'choice' ? 'string' : option.type, option.name);
    assert.deepEqual(new Set(schema.enum), new Set(namesakes.flatMap(({ choices }) => choices ?? [])), option.name);
    const [minimum, maximum] = [Math.min(...namesakes.map((each) => each.minimum)), Math.max(...namesakes.map((each) => each.maximum))];
    for (const [key, value] of Object.entries({ minimum, maximum, default: option.default })) {
      if (key in schema && !option.ignored) assert.equal(schema[key], value, `${option.name} ${key}`);
    }
  }
});
