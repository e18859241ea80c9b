// People who have the same name.

/** @typedef {{id: string, name: string, columns?: Record<string, string>}} Named */

/** Of Paddock's own id, which is random. */
const SHORT_ID_LENGTH = 4;

/**
 * By id: the name and, for namesakes, the first of the roster's columns in which they all differ, or else a short id.
 * @param {Named[]} people
 * @returns {Map<string, string>}
 */
export function labelsOf(people) {
  /** @type {Map<string, Named[]>} */
  const byName = new Map();
  for (const person of people) byName.set(person.name, [...(byName.get(person.name) ?? []), person]);
  return new Map([...byName.values()].flatMap((group) => {
    const tellsApart = (/** @type {string} */ title) => new Set(group.map(({ columns }) => columns?.[title]).filter(Boolean)).size === group.length;
    const title = Object.keys(group[0].columns ?? {}).find(tellsApart) ?? '';
    return group.map(({ id, name, columns }) => [id, group.length === 1 ? name : `${name} (${columns?.[title] ?? `#${id.slice(0, SHORT_ID_LENGTH)}`})`]);
  }));
}

/** @param {string} name "Ames, Ann" gives the same as "Ann Ames". */
const wordsOf = (name) => name.toLowerCase().split(/[\s,]+/).sort().join(' ');

/**
 * Matches each undecided row of a roster with its one candidate, if they have the same name and no other such row wants that
 * person. This is for a class whose emails or numbers have all changed.
 * @param {import('./types.js').Preview["rows"]} rows
 * @param {Named[]} unmatched People whom no row is matched with.
 * @returns {import('./types.js').Corrections["rows"]}
 */
export function matchesByName(rows, unmatched) {
  const names = new Map(unmatched.map(({ id, name }) => [id, wordsOf(name)]));
  const undecided = rows.filter(({ action }) => action === 'undecided').map((row) => ({ ...row, free: row.candidates.filter((id) => names.has(id)) }));
  const wanted = undecided.flatMap(({ free }) => free);
  return undecided
    .filter(({ name, free: [id, rival] }) => !rival && names.get(id) === wordsOf(name) && wanted.indexOf(id) === wanted.lastIndexOf(id))
    .map(({ line, free: [student] }) => ({ line, action: 'match', student }));
}
