// What `paddock grade` adds to each run of a program: drawing the problem, the sandbox, measuring and marking.
// Usage: PADDOCK=paddock node grade_bench.js
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

const RUNS = 50, REPEATS = 5, TARGET_MS = 30;
const { PADDOCK = 'build/paddock' } = process.env;
const ASSIGNMENT = JSON.stringify({ kind: 'grid', problems: RUNS });
// It answers with the start alone. So the referee still judges it, and finds the cheapest way.
const PROGRAM = ['sed', '-E', String.raw`s/.*"start":\{"cell":([^}]*)\}.*/{"cells":[\1]}/`];

/** The CPU time of all children that have ended, which the kernel counts in ticks of 10 ms. */
function childrenCpuMs() {
  const fields = readFileSync('/proc/self/stat', 'utf8').split(') ')[1].split(' ');
  return 10 * (Number(fields[13]) + Number(fields[14]));
}

/**
 * The least wall time and the mean CPU time, for each run of the program.
 * @param {() => void} work
 */
function measure(work) {
  const cpuBefore = childrenCpuMs();
  const walls = Array.from({ length: REPEATS }, () => {
    const began = performance.now();
    work();
    return performance.now() - began;
  });
  return { wall: Math.min(...walls) / RUNS, cpu: (childrenCpuMs() - cpuBefore) / RUNS / REPEATS };
}

/** @param {string[]} flags */
function grade(flags) {
  const { problems } = JSON.parse(execFileSync(PADDOCK, ['grade', ASSIGNMENT, '--json', ...flags, '--', ...PROGRAM], { encoding: 'utf8' }));
  if (problems.some((/** @type {{status: string}} */ problem) => problem.status !== 'answered')) throw new Error(JSON.stringify(problems[0]));
}

const alone = measure(() => execFileSync('sh', ['-c', `for i in $(seq ${RUNS}); do "$@" </dev/null; done`, 'sh', ...PROGRAM]));
console.log(`| A run | Wall, ms | CPU, ms | Added wall, ms (target: under ${TARGET_MS}) | Added CPU, ms |\n|---|--:|--:|--:|--:|`);
for (const [name, { wall, cpu }] of Object.entries({
  'The program alone': alone,
  '`paddock grade`': measure(() => grade([])),
  '`paddock grade --sandbox`': measure(() => grade(['--sandbox'])),
}))
  console.log(`| ${name} | ${wall.toFixed(1)} | ${cpu.toFixed(1)} | ${(wall - alone.wall).toFixed(1)} | ${(cpu - alone.cpu).toFixed(1)} |`);
