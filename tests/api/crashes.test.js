// Kills the daemon again and again while clients write, and then holds it to all that it acknowledged.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { create, finish, ownDaemon, play, restart, withoutLinks } from '../support/matches.js';
import { ask } from '../support/plans.js';
import { takeSeat, YARD } from '../support/seats.js';

const KILLS = 50;
const LONGEST_DELAY_MS = 40;
const SEED = 20261225;

const RULES = { duration: 60, columns: 16, rows: 16, roadmap_nodes: 30, truck_shortcut_rounds: 10 };
const REQUESTS = [{ seed: 1, rules: RULES }, { seed: 2, rules: RULES }, { game: 'valet', vehicle: 'point', seed: 3, rules: {} }];
const SERIES_REQUEST = { ...REQUESTS[0], rounds: 2 };

/** Park and Miller's generator, in [0, 1). */
const seeded = (state) => () => (state = (state * 48271) % 2147483647) / 2147483647;

test(`nothing acknowledged is lost in ${KILLS} kills under load, and every match ends as usual`, async (t) => {
  const daemon = await ownDaemon(t);
  const usual = await Promise.all(REQUESTS.map((request) => play(daemon, request)));
  const { match: driven, seat } = await takeSeat(daemon, 'truck');
  const told = { worlds: [], matches: [], ends: [], series: [], deleted: [], orders: [] };
  const random = seeded(SEED);
  let count = 0;

  const clients = [
    async () => told.worlds.push(await ask(daemon, '/v1/worlds', { cell_size: ++count / 100, rows: ['.#', '..'] }, 201)),
    async () => {
      const kind = ++count % REQUESTS.length;
      const match = await create(daemon, { ...REQUESTS[kind], speed: count % 2 ? 'max' : 1000 });
      told.matches.push([match, usual[kind].digest]);
      told.ends.push(await finish(daemon, match));
    },
    async () => {
      const { id } = await ask(daemon, `${usual[0].path}/forks`, { tick: ++count % usual[0].tick }, 201);
      told.matches.push([{ path: `/v1/matches/${id}` }, usual[0].digest]);
      told.series.push(await create(daemon, SERIES_REQUEST, '/v1/series'));
      await finish(daemon, told.series.at(-1));
    },
    async () => {
      const { path } = await create(daemon, { ...YARD, paused: true });
      assert.equal((await daemon.delete(path)).status, 204);
      told.deleted.push(path);
    },
    async () => {
      const { turn, status } = await seat.turn();
      if (status !== 'your_turn') return;
      const segments = [{ length: (turn % 2 ? 1 : -1) * (0.5 + ++count / 1e6), curvature: 0 }];
      assert.equal((await seat.send({ turn, segments })).status, 200);
      told.orders.push([turn, segments]);
    },
  ];

  for (let kill = 0; kill < KILLS; kill++) {
    // Each kill follows a step of some client, so that even a slow machine has work under way.
    const trigger = Math.floor(random() * clients.length);
    let isKilled = false, onStep;
    const stepped = new Promise((resolve) => (onStep = resolve));
    const load = Promise.all(clients.map(async (client, index) => {
      try {
        while (!isKilled) await client().then(() => index === trigger && onStep());
      } catch (error) {
        if (!isKilled || error instanceof assert.AssertionError) throw error;
      }
    }));
    await Promise.race([stepped, load]);
    await sleep(random() * LONGEST_DELAY_MS);
    isKilled = true;
    await Promise.all([restart(daemon), load]);
  }

  t.diagnostic(Object.entries(told).map(([name, list]) => `${list.length} ${name}`).join(', '));
  for (const list of Object.values(told)) assert.ok(list.length > 0);
  for (const world of told.worlds) assert.deepEqual((await daemon.get(`/v1/worlds/${world.id}`)).body, world);
  for (const [match, digest] of told.matches) assert.equal((await finish(daemon, match)).digest, digest);
  for (const end of told.ends) assert.deepEqual(withoutLinks(await finish(daemon, end)), withoutLinks(end));
  for (const series of told.series) assert.deepEqual((await finish(daemon, series)).rounds.map(({ digest }) => digest), [usual[0].digest, usual[1].digest]);
  for (const path of told.deleted) assert.equal((await daemon.get(path)).status, 404);
  const orders = (await daemon.get(`${driven.path}/replay`)).body.orders.filter((order) => order.seat === 'truck');
  for (const [turn, segments] of told.orders) assert.deepEqual(orders[turn - 1].segments, segments);
});
