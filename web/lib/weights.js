// The fields of a form for the weights of an assignment's criteria.

/** @param {Record<string, number>} defaults */
export function weightFields(defaults) {
  return Object.entries(defaults).map(([name, weight]) => ({ name: `weights/${name}`, label: `Weight: ${name.replace('_free', '-free').replace('_', ' ')}`, default: weight }));
}
