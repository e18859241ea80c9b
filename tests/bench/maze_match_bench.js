// A Wildfire match with the default rules on a maze of 512 by 512 cells of 5 m. The roadmap is far too sparse
// for it, so the truck plans almost every path with Hybrid A*.
// Usage: PADDOCK=paddock node maze_match_bench.js [MAP]
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { sharedPath } from '../support/plans.js';

const SEEDS = [1, 2, 3];
const { PADDOCK = 'build/paddock' } = process.env;
const map = process.argv[2] ?? sharedPath('maps/movingai/maze512-32-9.map');

if (existsSync(map)) {
  console.log("| Wildfire on maze512 | Whole match, s | The truck's queries | Their CPU time, s | The truck's score |\n|---|--:|--:|--:|--:|");
  for (const seed of SEEDS) {
    const began = performance.now();
    const { planning, scores } = JSON.parse(execFileSync(PADDOCK, ['match', map, '--cell-size', '5', JSON.stringify({ game: 'wildfire', seed })], { encoding: 'utf8' }));
    const seconds = (performance.now() - began) / 1000;
    console.log(`| Seed ${seed} | ${seconds.toFixed(2)} | ${planning.truck.queries} | ${(planning.truck.cpu_ms / 1000).toFixed(2)} | ${scores.truck} |`);
  }
} else {
  console.log(`Skipped Wildfire on a maze: it needs the Moving AI map ${map}`);
}
