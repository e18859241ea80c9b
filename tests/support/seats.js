// Plays a remote seat by hand.
import assert from 'node:assert/strict';
import { create } from './matches.js';

export const remote = (allowance = { untimed: true }) => ({ agent: 'remote', ...allowance });

/** The seat's three routes. It follows the daemon through restarts. */
export function seatOf(daemon, match, name, token = match.seats[name].token) {
  const path = `/v1/matches/${match.id}/seats/${name}`;
  const options = { headers: { Authorization: `Bearer ${token}` } };
  const seat = {
    briefing: () => daemon.get(path, options),
    look: (wait = 0) => daemon.get(`${path}/turn?wait=${wait}`, options),
    send: (order) => daemon.post(`${path}/orders`, order, options),
    turn: async () => (await seat.look(60)).body,
    /** Answers the next turn, and returns the one after it. */
    async play(order) {
      const { status, text } = await seat.send({ turn: (await seat.turn()).turn, ...order });
      assert.equal(status, 200, text);
      return seat.turn();
    },
  };
  return seat;
}

/** Cells of 5 m. The truck faces east from (10, 12.5), towards the cell [8, 5], whose west side is at x = 40. */
export const YARD = {
  world: { cell_size: 5, rows: ['............', '.........#..', '............', '............', '............', '........#...', '............', '............'] },
  rules: { duration: 100, truck_start: [10, 12.5, 0], wumpus_start: [11, 0], spread_radius: 0, roadmap_nodes: 30 },
};

/** A match in the yard at full speed, with one seat remote. */
export async function takeSeat(daemon, name, allowance = undefined, changes = {}) {
  const match = await create(daemon, { ...YARD, speed: 'max', agents: { [name]: remote(allowance) }, ...changes });
  return { match, seat: seatOf(daemon, match, name) };
}
