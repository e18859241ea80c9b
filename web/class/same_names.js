// Distinguishes people who have the same name, and matches roster rows to people by name.

/** @typedef {{id: string, name: string, columns?: Record<string, string>}} Named */

/** How many characters of Paddock's own random id are shown. */
const SHORT_ID_LENGTH = 4;

/**
 * The display name of each person, by id. If several people have the same name, something is added in brackets:
 * the first roster column in which they all differ, or else a short id.
 * @param {Named[]} people
 * @returns {Map<string, string>}
 */
export function displayNamesOf(people) {
  /** @type {Map<string, Named[]>} */
  const byName = new Map();
  for (const person of people) byName.set(person.name, [...(byName.get(person.name) ?? []), person]);
  return new Map([...byName.values()].flatMap((group) => {
    const isUnique = (/** @type {string} */ title) => new Set(group.map(({ columns }) => columns?.[title]).filter(Boolean)).size === group.length;
    const title = Object.keys(group[0].columns ?? {}).find(isUnique) ?? '';
    return group.map(({ id, name, columns }) => [id, group.length === 1 ? name : `${name} (${columns?.[title] ?? `#${id.slice(0, SHORT_ID_LENGTH)}`})`]);
  }));
}

/** @param {string} name "Ames, Ann" gives the same as "Ann Ames". */
const normalisedName = (name) => name.toLowerCase().split(/[\s,]+/).sort().join(' ');

/**
 * Matches each undecided row with its only candidate, if they have the same name and no other undecided row has that
 * candidate. This helps when the emails or numbers of a whole class have changed.
 * @param {import('./types.js').Preview["rows"]} rows
 * @param {Named[]} unmatched The people who match no row.
 * @returns {import('./types.js').Corrections["rows"]}
 */
export function matchesByName(rows, unmatched) {
  const names = new Map(unmatched.map(({ id, name }) => [id, normalisedName(name)]));
  const undecided = rows.filter(({ action }) => action === 'undecided').map((row) => ({ ...row, free: row.candidates.filter((id) => names.has(id)) }));
  const wanted = undecided.flatMap(({ free }) => free);
  return undecided
    .filter(({ name, free: [id, secondCandidate] }) => !secondCandidate && names.get(id) === normalisedName(name) && wanted.indexOf(id) === wanted.lastIndexOf(id))
    .map(({ line, free: [student] }) => ({ line, action: 'match', student }));
}
