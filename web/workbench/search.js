// What the events of a planner's trace say about its search. Every planner emits the same kinds of event, so nothing here
// depends on which one ran.

/**
 * The fields of openapi.yaml's TraceEvent that are used.
 * @typedef {object} TraceEvent
 * @property {string} type
 * @property {number[]} [state]
 * @property {number} [node]
 * @property {number} [parent]
 * @property {number[][]} [path]
 * @property {number[]} [cell]
 * @property {boolean} [from_goal]
 * @property {number} [g]
 * @property {number | null} [f]
 * @property {number} [cost]
 * @property {boolean} [invalid] The referee found this expansion or edge of the user's to be wrong.
 */

/**
 * A trace with the places at which its playback can stop. Each is a number of events.
 * @typedef {object} Search
 * @property {TraceEvent[]} events
 * @property {number[]} stepEnds A step is one expansion, sample, removed edge or move, with all that follows from it.
 * @property {number[]} moveEnds Empty unless the robot moves while it plans.
 */

const STEP_TYPES = ['expand', 'sample', 'remove', 'move'];
/** Cells are told apart by one number. No grid has this many columns. */
const MAX_COLUMNS = 2 ** 26;
/** Likewise for nodes: no trace has this many legs. */
const MAX_LEGS = 2 ** 20;

/**
 * @param {TraceEvent[]} events
 * @returns {Search}
 */
export function searchOf(events) {
  const [stepEnds, moveEnds] = [[0], /** @type {number[]} */ ([])];
  let [hasBegun, hasNode] = [false, false];
  events.forEach(({ type }, index) => {
    // A tree that grows without samples takes a step for each node.
    if (STEP_TYPES.includes(type) || (type === 'node' && hasNode)) {
      if (hasBegun) stepEnds.push(index);
      [hasBegun, hasNode] = [true, false];
    }
    if (type === 'node') hasBegun = hasNode = true;
    if (type === 'move') moveEnds.push(index + 1);
  });
  return { events, stepEnds: events.length > 0 ? [...stepEnds, events.length] : stepEnds, moveEnds };
}

/**
 * How many events are shown at a fraction of the playback. A robot that moves while it plans keeps a steady speed.
 * @param {Search} search
 * @param {number} fraction
 */
export function eventCountAt({ events, moveEnds }, fraction) {
  const ends = [0, ...moveEnds.slice(0, -1), events.length];
  const place = fraction * (ends.length - 1);
  const index = Math.min(Math.floor(place), ends.length - 2);
  return Math.ceil(ends[index] + (place - index) * (ends[index + 1] - ends[index]));
}

/**
 * The inverse of eventCountAt.
 * @param {Search} search
 * @param {number} count
 */
export function fractionAt({ events, moveEnds }, count) {
  const ends = [0, ...moveEnds.slice(0, -1), events.length];
  const index = Math.max(ends.findLastIndex((end) => end < count), 0);
  return (index + (count - ends[index]) / (ends[index + 1] - ends[index])) / (ends.length - 1) || 0;
}

/** @param {TraceEvent} event */
const placeOf = ({ cell, state }) => (cell ? cell[1] * MAX_COLUMNS + cell[0] : String(state));

/**
 * The two trees may use the same numbers for their nodes, and so may the legs between waypoints.
 * @param {TraceEvent} event
 * @param {number} leg
 */
const nodeKeyOf = (event, leg) => (event.node === undefined ? event : (2 * event.node + Number(Boolean(event.from_goal))) * MAX_LEGS + leg);

/**
 * What the search looks like after some events. Events of unknown types are skipped.
 * @param {TraceEvent[]} events
 */
export function searchAfter(events) {
  /** @type {Record<"tree" | "frontier" | "cells" | "earlierCells" | "roadmapEdges", Map<unknown, TraceEvent>>} */
  const { tree, frontier, cells, earlierCells, roadmapEdges } = { tree: new Map(), frontier: new Map(), cells: new Map(), earlierCells: new Map(), roadmapEdges: new Map() };
  /** @type {Record<string, TraceEvent[]>} The events that only add to a list, by type. */
  const lists = { sample: [], path: [], rewire: [], remove: [], move: [], obstacle: [], ellipse: [] };
  /** @type {TraceEvent[]} */
  const roadmapNodes = [];
  let [hasMoved, leg] = [false, 0];
  for (const event of events) {
    const { type, node, parent } = event;
    if (Object.hasOwn(lists, type)) lists[type].push(event);
    // The cells of earlier searches are kept apart, so that the work of the latest one can be seen.
    if (type === 'restart' || (type === 'expand' && hasMoved)) {
      for (const [place, cell] of cells) earlierCells.set(place, cell);
      cells.clear();
      hasMoved = false;
    }
    if (type === 'restart' && lists.move.length === 0) leg++;
    if (type === 'expand' && frontier.size > 0) frontier.delete(placeOf(event));

    if (type === 'restart') frontier.clear();
    else if (type === 'move') hasMoved = true;
    else if (type === 'open') frontier.set(placeOf(event), event);
    else if (type === 'obstacle') frontier.delete(placeOf(event));
    else if (type === 'edge') roadmapEdges.set(`${parent} ${node}`, event);
    else if (type === 'remove') roadmapEdges.delete(roadmapEdges.has(`${parent} ${node}`) ? `${parent} ${node}` : `${node} ${parent}`);
    else if (type === 'expand' && event.cell) cells.set(placeOf(event), event);
    else if (type === 'node' && !event.path) roadmapNodes.push(event);
    // A later event about a node updates it, so a rewire replaces the edge from the old parent.
    else if (['node', 'expand', 'rewire'].includes(type)) tree.set(nodeKeyOf(event, leg), { ...tree.get(nodeKeyOf(event, leg)), ...event });
  }
  return {
    tree: [...tree.values()], frontier: [...frontier.values()], cells: [...cells.values()], earlierCells: [...earlierCells.values()],
    roadmapNodes, roadmapEdges: [...roadmapEdges.values()], removedEdges: lists.remove,
    samples: lists.sample, rewires: lists.rewire, moves: lists.move, obstacles: lists.obstacle,
    invalid: events.filter(({ invalid }) => invalid),
    path: lists.path.at(-1), ellipse: lists.ellipse.at(-1),
  };
}

/**
 * The events of one step.
 * @param {Search} search
 * @param {number} step From 1. Step 0 and those past the end have none.
 */
export function eventsOfStep({ events, stepEnds }, step) {
  return step > 0 && step < stepEnds.length ? events.slice(stepEnds[step - 1], stepEnds[step]) : [];
}
