// Small grid searches as students write them, right and wrong. They share no code with the daemon.

export function seededRandom(seed) {
  let state = seed >>> 0;
  return () => {
    state = (state + 0x6d2b79f5) >>> 0;
    let bits = Math.imul(state ^ (state >>> 15), state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };
}

export const pick = (random, items) => items[Math.floor(random() * items.length)];
const shuffled = (random, items) => items.map((item) => [random(), item]).sort((a, b) => a[0] - b[0]).map(([, item]) => item);

const MOVES = [{ neighbours: 4 }, { neighbours: 8 }, { neighbours: 8, cut_corners: true }, { neighbours: 8, squeeze: true }];

/** A request without a way. About one in eight has no solution. */
export function randomProblem(random, side = 12) {
  const [density, hasCosts] = [pick(random, [0.05, 0.2, 0.3, 0.35]), random() < 0.5];
  const anyCell = () => [Math.floor(random() * side), Math.floor(random() * side)];
  const [start, goal] = [anyCell(), anyCell()];
  const table = (valueOf) => Array.from({ length: side }, (_, row) => Array.from({ length: side }, (__, column) => valueOf([column, row])));
  const rows = table((cell) => (random() < density && `${cell}` !== `${start}` && `${cell}` !== `${goal}` ? '#' : '.')).map((row) => row.join(''));
  const world = { cell_size: pick(random, [1, 0.1, 3]), rows, ...(hasCosts && { costs: table(() => pick(random, [1, 1, 2, 2.5, 9])) }) };
  return { world, moves: pick(random, MOVES), start: { cell: start }, goal: { cell: goal } };
}

const HEURISTICS = {
  zero: () => 0,
  manhattan: (dx, dy) => dx + dy,
  euclidean: Math.hypot,
  octile: (dx, dy) => dx + dy + (Math.SQRT2 - 2) * Math.min(dx, dy),
};

/** The problem as a graph whose nodes are texts such as "3,4". `style` may change its rules, by mistake. */
export function graphOf({ world: { rows, costs, cell_size }, moves, start, goal }, style = {}) {
  const { neighbours, cut_corners, squeeze } = { ...moves, ...style.moves };
  const isFree = (x, y) => rows[y]?.[x] === '.';
  const costOf = (x, y) => (costs && !style.ignoresCosts ? costs[y][x] : 1);
  const stepsFrom = (node) => {
    const [x, y] = cellOf(node);
    return [-1, 0, 1].flatMap((dx) => [-1, 0, 1].flatMap((dy) => {
      const beside = isFree(x + dx, y) + isFree(x, y + dy);
      if ((!dx && !dy) || !isFree(x + dx, y + dy) || (dx && dy && (neighbours === 4 || beside < (squeeze ? 0 : cut_corners ? 1 : 2)))) return [];
      const length = cell_size * (dx && dy ? (style.diagonal ?? Math.SQRT2) : 1);
      return [[`${x + dx},${y + dy}`, (length * (costOf(x, y) + costOf(x + dx, y + dy))) / 2]];
    }));
  };
  const estimate = (name, node) => cell_size * HEURISTICS[name](...cellOf(node).map((value, axis) => Math.abs(value - goal.cell[axis])));
  return { start: `${start.cell}`, goal: `${goal.cell}`, stepsFrom, estimate };
}

const cellOf = (node) => node.split(',').map(Number);

function answerOf({ goal }, parents, expanded, isFound, listsGoal) {
  const way = [];
  for (let node = isFound && goal; node; node = parents.get(node)) way.unshift(cellOf(node));
  return { cells: way, expanded: [...expanded, ...(isFound && listsGoal ? [goal] : [])].map(cellOf) };
}

/** BFS with a queue, or DFS with a stack. */
export function listSearch(graph, random, { isStack, marksOnPop, keepsFirstParent, testsOnPush, listsStale, listsGoal }) {
  const [open, marked, parents, expanded] = [[[graph.start]], new Set(marksOnPop ? [] : [graph.start]), new Map(), []];
  while (open.length > 0) {
    const [node, parent] = isStack ? open.pop() : open.shift();
    if (marksOnPop && marked.has(node)) {
      if (listsStale) expanded.push(node);
      continue;
    }
    marked.add(node);
    if (!keepsFirstParent) parents.set(node, parent);
    if (node === graph.goal) return answerOf(graph, parents, expanded, true, listsGoal);
    expanded.push(node);
    for (const [next] of shuffled(random, graph.stepsFrom(node)).filter(([other]) => !marked.has(other))) {
      if (!parents.has(next)) parents.set(next, node);
      if (testsOnPush && next === graph.goal) return answerOf(graph, parents, expanded, true, listsGoal);
      if (!marksOnPop) marked.add(next);
      open.push([next, node]);
    }
  }
  return answerOf(graph, parents, expanded, false);
}

export function recursiveSearch(graph, random, { listsGoal }) {
  const [parents, expanded] = [new Map(), []];
  const visit = (node, parent) => {
    parents.set(node, parent);
    if (node === graph.goal) return true;
    expanded.push(node);
    return shuffled(random, graph.stepsFrom(node)).some(([next]) => !parents.has(next) && visit(next, node));
  };
  return answerOf(graph, parents, expanded, visit(graph.start), listsGoal);
}

/** Dijkstra and A*, with a list that holds old entries too. `closedCells` is "skip", "update" or "reopen". */
export function bestFirstSearch(graph, random, style) {
  const { heuristic = 'zero', weight = 1, closedCells = 'skip', round = (f) => f, listsStale, listsGoal, testsOnPush, isGreedy, closesOnPush, keepsOldKey, keepsFirstParent } = style;
  const [g, parents, closed, expanded] = [new Map([[graph.start, 0]]), new Map(), new Set(), []];
  const open = [{ node: graph.start, f: 0, tie: 0 }];
  while (open.length > 0) {
    const { node } = open.sort((a, b) => b.f - a.f || b.tie - a.tie).pop();
    if (closed.has(node)) {
      if (listsStale) expanded.push(node);
      continue;
    }
    if (node === graph.goal) return answerOf(graph, parents, expanded, true, listsGoal);
    closed.add(node);
    expanded.push(node);
    for (const [next, cost] of shuffled(random, graph.stepsFrom(node))) {
      const [isNew, better] = [!g.has(next), g.get(node) + cost];
      if (!isNew && (closesOnPush || better >= g.get(next) || (closed.has(next) && closedCells === 'skip'))) continue;
      g.set(next, better);
      if (isNew || !keepsFirstParent) parents.set(next, node);
      if (testsOnPush && next === graph.goal) return answerOf(graph, parents, expanded, true, listsGoal);
      if (closedCells === 'reopen') closed.delete(next);
      if (isNew || !keepsOldKey) open.push({ node: next, f: round((isGreedy ? 0 : better) + weight * graph.estimate(heuristic, next)), tie: random() });
    }
  }
  return answerOf(graph, parents, expanded, false);
}

/**
 * Whether an answer cannot be that of BFS, Dijkstra, or A* with a consistent heuristic. These expand cells in the order of
 * their true f, so this needs only the true distances, and does not run the search again.
 */
export function showsMistake(graph, { algorithm, heuristic = 'zero' }, { cells, expanded }, allStepsCostTheSame) {
  const steps = (node) => graph.stepsFrom(node).map(([next, cost]) => [next, algorithm === 'bfs' ? 1 : cost]);
  const g = new Map([[graph.start, 0]]);
  for (const queue = [graph.start]; queue.length > 0;) {
    const node = queue.shift();
    for (const [next] of steps(node).filter(([other, cost]) => g.get(node) + cost < (g.get(other) ?? Infinity) && g.set(other, g.get(node) + cost))) queue.push(next);
  }
  const f = (node) => g.get(node) + graph.estimate(heuristic, node);
  const isTight = (from, to) => steps(from).some(([next, cost]) => next === to && Math.abs(g.get(from) + cost - g.get(to)) < 1e-9);
  const [done, left] = [new Set(), new Set(g.keys())];
  const [order, way] = [expanded.map(String).filter((node) => node !== graph.goal), cells.map(String)];
  const mayBeNext = (node) => (node === graph.start || [...done].some((from) => isTight(from, node))) && [...left].every((other) => f(node) <= f(other) * (1 + 1e-5));
  for (const node of order) {
    if (!done.has(node) && !mayBeNext(node)) return true;
    done.add(node);
    left.delete(node);
  }
  if (way.length === 0) return left.size > 0;
  const parentsOfGoal = order.filter((node) => isTight(node, graph.goal));
  const stopsOnPush = (algorithm === 'bfs' || allStepsCostTheSame) && parentsOfGoal[0] === order.at(-1);
  return !(stopsOnPush || mayBeNext(graph.goal)) || way.slice(1).some((node, i) => !done.has(way[i]) || !isTight(way[i], node));
}
