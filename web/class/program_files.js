// Collects the files of a program from what a student chose or dropped.
import { UserError } from '../lib/actions.js';

/** @typedef {{name: string, file: File}} NamedFile The name has the file's folders. */

/** The daemon takes no more than this in a form. */
const MAX_FILES = 80;
const MAX_MEGABYTES = 32;
/** The daemon skips these too. Left in, they would use up the limits. */
const SKIPPED = /(^|\/)(__MACOSX|\.DS_Store|\.git|__pycache__|\.ipynb_checkpoints|\.?venv|\.idea|\.vscode|\._[^/]+)(\/|$)/i;

/** @param {NamedFile[]} files */
function withinLimits(files) {
  if (files.length === 0) throw new UserError('There is no file in that folder.');
  if (files.length > MAX_FILES) throw new UserError(`That is more than ${MAX_FILES} files. Leave out those that your program does not need, or choose a zip of them.`);
  if (totalBytes(files) > MAX_MEGABYTES * 2 ** 20) throw new UserError(`That is more than ${MAX_MEGABYTES} MB. Leave out the files that your program does not need.`);
  return files;
}

/** @param {NamedFile[]} files */
export function totalBytes(files) {
  return files.reduce((sum, { file }) => sum + file.size, 0);
}

/** @param {File[]} files From an input for files or for a folder. */
export function chosenFiles(files) {
  return withinLimits(files.map((file) => ({ name: file.webkitRelativePath || file.name, file })).filter(({ name }) => !SKIPPED.test(name)));
}

/**
 * Adds a file, or all files under a folder. It stops once there are too many.
 * @param {FileSystemEntry} entry
 * @param {NamedFile[]} files
 */
async function collect(entry, files) {
  if (SKIPPED.test(entry.name) || files.length > MAX_FILES) return;
  if (entry.isFile) {
    files.push({ name: entry.fullPath.slice(1), file: await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject)) });
    return;
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  // A reader gives a folder's entries in batches, and then an empty one.
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return;
    for (const child of batch) await collect(child, files);
  }
}

/** @param {DataTransfer} dropped It can be read only while its event is handled. */
export async function droppedFiles(dropped) {
  const entries = [...dropped.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some(({ isDirectory }) => isDirectory)) return chosenFiles([...dropped.files]);
  /** @type {NamedFile[]} */
  const files = [];
  for (const entry of entries) {
    await collect(entry, files).catch((cause) => {
      throw new UserError(`${entry.name} cannot be read. Choose a zip of it.`, { cause });
    });
  }
  return withinLimits(files);
}
