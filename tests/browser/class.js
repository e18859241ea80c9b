// What the tests of a class's pages share.

export const button = (page, name) => page.getByRole('button', { name, exact: true });

/** The cells of a saved sheet whose texts have no commas. */
export const rowsOf = ({ bytes }) => String(bytes).trim().split('\r\n').map((line) => line.split(',').map((cell) => cell.replace(/^"|"$/g, '')));

export const chooseRoster = (page, text) => page.getByLabel('Upload a roster').setInputFiles({ name: 'roster.csv', mimeType: 'text/csv', buffer: Buffer.from(text) });
