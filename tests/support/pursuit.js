// The rules of Pursuit, written from docs/pursuit.md. It shares nothing with the engine.
export const same = (a, b) => a[0] === b[0] && a[1] === b[1];
export const costAt = (world, [column, row]) => world.costs?.[row][column] ?? 1;
export const isFree = (world, [column, row]) => world.rows[row]?.[column] === '.';
export const targetAt = ({ route, goal }, tick) => goal ?? route[Math.min(tick, route.length - 1)];

/** The cells that the robot may be on after a tick, its own included. */
export function movesFrom(isOpen, rules, [column, row]) {
  const cells = [];
  for (const across of [-1, 0, 1]) {
    for (const down of [-1, 0, 1]) {
      const beside = isOpen([column + across, row]) + isOpen([column, row + down]);
      const passes = !across || !down || (rules.neighbours === 8 && (beside === 2 || rules.squeeze || (beside === 1 && rules.cut_corners)));
      if (passes && isOpen([column + across, row + down])) cells.push([column + across, row + down]);
    }
  }
  return cells;
}

export function tickCost(world, rules, from, to) {
  const length = same(from, to) ? rules.wait_cost : Math.hypot(from[0] - to[0], from[1] - to[1]);
  return (length * world.cell_size * (costAt(world, from) + costAt(world, to))) / 2;
}

/** The least cost of a catch, by going backwards in time over every cell. Infinity if there is none. */
export function cheapestCatch(world, rules) {
  const columns = world.rows[0].length;
  const indexOf = ([column, row]) => row * columns + column;
  const cells = world.rows.flatMap((line, row) => [...line].map((_, column) => [column, row]));
  const isOpen = (cell) => isFree(world, cell);
  const edges = cells.map((cell) => (isOpen(cell) ? movesFrom(isOpen, rules, cell).map((to) => [indexOf(to), tickCost(world, rules, cell, to)]) : []));
  let toGo = cells.map(() => Infinity);
  for (let tick = Math.round(rules.duration / rules.tick); tick > 0; tick--) {
    const later = toGo.with(indexOf(targetAt(rules, tick)), 0);
    toGo = edges.map((list) => list.reduce((best, [to, cost]) => Math.min(best, cost + later[to]), Infinity));
  }
  return toGo[indexOf(rules.start)];
}

export class Model {
  tick = 0;
  cost = 0;
  outcome = 'playing';
  wrecks = [];

  constructor(world, rules) {
    Object.assign(this, { world, rules, robot: rules.start, chasers: rules.chaser_starts });
    this.known = world.rows.map((line) => [...line].map(() => '?'));
    this.look();
  }

  isOpen = (cell) => isFree(this.world, cell) && !this.wrecks.some((wreck) => same(wreck, cell));
  sees = ([column, row]) => !this.rules.sight || Math.hypot(column - this.robot[0], row - this.robot[1]) <= Math.max(this.rules.sight, 1.5);

  look() {
    this.known = this.known.map((line, row) => line.map((old, column) => (!this.sees([column, row]) ? old : this.isOpen([column, row]) ? '.' : '#')));
  }

  /** `landing` is where a teleport ends. */
  step(to, landing = to) {
    this.cost += tickCost(this.world, this.rules, this.robot, to);
    this.robot = landing;
    if (same(landing, targetAt(this.rules, ++this.tick))) this.outcome = 'arrived';
    else if (this.#moveChasers()) this.outcome = 'caught';
    else if (this.tick * this.rules.tick >= this.rules.duration) this.outcome = 'out_of_time';
    this.look();
  }

  #moveChasers() {
    const wanted = this.chasers.map(([column, row]) => {
      const [across, down] = [this.robot[0] - column, this.robot[1] - row];
      if (this.rules.neighbours === 8) return [column + Math.sign(across), row + Math.sign(down)];
      return Math.abs(across) >= Math.abs(down) ? [column + Math.sign(across), row] : [column, row + Math.sign(down)];
    });
    if (wanted.some((cell) => same(cell, this.robot))) return true;
    const ends = wanted.map((cell, index) => (this.isOpen(cell) ? cell : this.chasers[index]));
    const crashes = ends.map((end, index) => end !== wanted[index] || ends.filter((other) => same(other, end)).length > 1);
    this.wrecks.push(...ends.filter((_, index) => crashes[index]));
    this.chasers = ends.filter((_, index) => !crashes[index]);
    return false;
  }
}
