// Small assignments of games, programs that play them, and their tournaments.
import { assign, expect } from './classroom.js';
import { eventually } from './daemon.js';

const SMALL = { submit: 'program', problems: 0, practice_problems: 1 };
const FIELD = { duration: 100, columns: 14, rows: 14, roadmap_nodes: 30 };

export const assignWildfire = (instructor, seat, changes = {}) => assign(instructor, { ...SMALL, title: `The ${seat}`, game: 'wildfire', seat, rules: FIELD, ...changes });
export const assignPursuit = (instructor, changes = {}) =>
  assign(instructor, { ...SMALL, title: 'Intercept', game: 'pursuit', rules: { preset: 'intercept', columns: 12, rows: 12, duration: 30 }, ...changes });

/** A shell script that stands still. `before` runs once the briefing is in $briefing. */
export const standsStill = (before = '', order = '{}') => ({ run: `#!/bin/sh\nread -r briefing\n${before}\nwhile read -r turn; do echo '${order}'; done\n` });

/** It plays its practice problem, which has a built-in opponent, and runs `what` against a program. */
export const againstProgram = (what) => standsStill(`case $briefing in *'"remote"'*'"remote"'*) ${what};; esac`);

export async function startTournament(instructor, assignment, changes = {}, options = undefined) {
  const tournament = await expect(201, instructor.post('/v1/tournaments', { assignment: assignment.id, ...changes }, options));
  return { ...tournament, path: `/v1/tournaments/${tournament.id}` };
}

/** The tournament once it meets the condition. */
export async function tournamentWhen(reader, { path }, condition = ({ status }) => status === 'finished') {
  let tournament;
  await eventually(async () => condition((tournament = await expect(200, reader.get(path)))) || new Promise((resolve) => setTimeout(resolve, 40, false)));
  return tournament;
}

/** All matches that have been played, in the order of the schedule. */
export async function matchesOf(reader, { path }, filter = '') {
  const matches = [];
  for (let next = `${path}/matches?limit=7${filter}`; next; ) {
    const page = await expect(200, reader.get(next));
    matches.push(...page.matches);
    next = page.next;
  }
  return matches.reverse();
}
