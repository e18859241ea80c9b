// The daemon through HTTP, against the bare engine and against nginx. The sides of each ratio take turns.
// Usage: PADDOCK=paddock PLANS=plans_bench node http_bench.js [PART...]
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { lastLineOf, load, PROBLEMS, writePlanRequests, WRK } from './load.js';
import { megabytes, NCHAN, NGINX, withDaemon, withNginx } from './servers.js';
import { VIEWERS, watchNchan, watchPaddock } from './viewers.js';

const ROUNDS = 5;
// Leaves out the few lots that take seconds, since one of them would decide a short round.
const QUICK = { max_expansions: 4000 };
const PLANS_A_SECOND_COLUMN = 5;

const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];
const shown = (value) => value.toLocaleString('en', { maximumSignificantDigits: 3 });
const printRow = (cells) => console.log(`| ${cells.join(' | ')} |`);

/** `pairs` has [ours, theirs] for each round, and `field` names the figure in them. */
function printRatio(work, against, pairs, field) {
  const [ours, theirs] = [0, 1].map((side) => shown(median(pairs.map((pair) => pair[side][field]))));
  const ratio = median(pairs.map(([first, second]) => first[field] / second[field]));
  printRow([work, ours, `${against}: ${theirs}`, ratio.toFixed(2)]);
}

const printAmount = (work, value) => printRow([work, shown(value), '', '']);

async function inTurns(ours, theirs) {
  const pairs = [];
  while (pairs.length < ROUNDS) pairs.push([await ours(), await theirs()]);
  return pairs;
}

async function engineRate() {
  const row = await lastLineOf(process.env.PLANS, ['car_kerb', PROBLEMS]);
  const perCpuSecond = Number(row.split('|')[PLANS_A_SECOND_COLUMN]);
  return { perSecond: perCpuSecond, perCpuSecond };
}

async function startMatches(daemon, count, speed) {
  for (let seed = 1; seed <= count; seed++) {
    assert.equal((await daemon.post('/v1/matches', { game: 'wildfire', seed, speed })).status, 201);
  }
}

const PARTS = {
  plans: () =>
    withDaemon(1, async (daemon) => {
      const bodies = await writePlanRequests(daemon, 'car');
      const pairs = await inTurns(() => load(daemon, '/v1/plans', { clients: 4, seconds: 1, bodies }), engineRate);
      printRatio('car_kerb plans a second, on one worker', 'the engine', pairs, 'perSecond');
      printRatio("The same, per second of the daemon's CPU", 'the engine', pairs, 'perCpuSecond');
    }),

  workers: () =>
    withDaemon(2, (two) =>
      withDaemon(1, async (one) => {
        const bodies = await writePlanRequests(two, 'trailer', QUICK);
        const rateOf = (daemon) => () => load(daemon, '/v1/plans', { clients: 4, seconds: 2, bodies });
        const pairs = await inTurns(rateOf(two), rateOf(one));
        printRatio('trailer plans a second, on two workers', 'one', pairs, 'perSecond');
      }),
    ),

  small: () =>
    withDaemon(1, async (daemon) =>
      withNginx((await daemon.get('/healthz')).text, async (nginx) => {
        const rateOf = (server) => () => load(server, '/healthz', { clients: 64, seconds: 1 });
        const pairs = await inTurns(rateOf(daemon), rateOf(nginx));
        printRatio('Small JSON answers a second', 'nginx', pairs, 'perSecond');
        printRatio('The same, per second of CPU', 'nginx', pairs, 'perCpuSecond');
      }),
    ),

  async viewers() {
    let ticks;
    const pairs = await inTurns(
      async () => ({ ticks } = await withDaemon(1, watchPaddock)),
      () => withNginx('', (nginx) => watchNchan(nginx, ticks)),
    );
    printRatio(`CPU for a tick to one of ${shown(VIEWERS)} viewers, µs`, 'nchan', pairs, 'microseconds');
    printAmount('Memory for each viewer, kB', median(pairs.map(([ours]) => ours.kilobytes)));
  },

  latency: () =>
    withDaemon(2, (busy) =>
      withDaemon(2, async (idle) => {
        const bodies = await writePlanRequests(busy, 'trailer', QUICK);
        await startMatches(busy, 20, 10);
        const probe = (daemon) => load(daemon, '/healthz', { clients: 1, seconds: 2, pauseMs: 1 });
        const underLoad = async () => {
          const plans = load(busy, '/v1/plans', { clients: 8, seconds: 3, bodies });
          return (await Promise.all([sleep(300).then(() => probe(busy)), plans]))[0];
        };
        const pairs = await inTurns(underLoad, () => probe(idle));
        printRatio('`/healthz` with every worker busy and 20 matches, p99 ms', 'idle', pairs, 'p99Ms');
      }),
    ),

  memory: () =>
    withDaemon(2, async (daemon) => {
      printAmount('Memory when idle, MB', megabytes(daemon));
      const bodies = await writePlanRequests(daemon, 'trailer');
      await startMatches(daemon, 100, 300);
      await load(daemon, '/v1/plans', { clients: 64, seconds: 12, bodies });
      printAmount('Peak with 100 matches and 64 planning clients, MB', megabytes(daemon, 'VmHWM'));
    }),
};

const missing = [WRK, NGINX, NCHAN].filter((file) => !existsSync(file));
if (missing.length > 0) {
  console.log(`Skipped: the HTTP benchmark needs ${missing.join(' and ')}. \`make setup bench\` installs them.`);
} else {
  console.log('| Through HTTP | Paddock | Against | Ratio |\n|---|--:|--:|--:|');
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS)) {
    assert.ok(Object.hasOwn(PARTS, name), `The parts are: ${Object.keys(PARTS).join(', ')}.`);
    await PARTS[name]();
  }
}
