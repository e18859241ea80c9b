// Writes new tokens as CSV, for a mail merge. The daemon cannot do this, because it stores only their hashes.

/** @param {string} text If it looks like a formula, it gets an apostrophe in front, so that a spreadsheet does not run it. */
function cell(text) {
  return `"${(/^\s*[=+\-@]/.test(text) ? `'${text}` : text).replaceAll('"', '""')}"`;
}

/**
 * @param {import('./types.js').Student[]} people Each with a token.
 * @param {string} address The URL at which they sign in.
 * @param {string} separator
 */
export function tokensCsv(people, address, separator) {
  const titles = [...new Set(people.flatMap(({ columns }) => Object.keys(columns)))];
  const rows = people.map(({ name, columns, alias, token }) => [name, ...titles.map((title) => columns[title] ?? ''), alias, token ?? '', address]);
  const lines = [['Name', ...titles, 'Paddock alias', 'Paddock token', 'Paddock address'], ...rows].map((row) => `${row.map(cell).join(separator)}\r\n`);
  // Without the byte-order mark, Excel misreads accents.
  return `\uFEFF${lines.join('')}`;
}

/** Where decimals have a comma, spreadsheets expect semicolons. */
export function prefersSemicolons() {
  return (0.5).toLocaleString().includes(',');
}
