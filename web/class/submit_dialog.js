// The dialog in which a student hands in a path. It shows how the daemon reads the path before an attempt is used.
import { onSubmit, showFormError } from '../lib/actions.js';
import { byId, setText } from '../lib/dom.js';
import { onFilesChosen } from '../lib/files.js';
import { describeReading, readPathFile } from '../lib/path_files.js';
import { checkUnchanged } from './common.js';

/** The text is read once the typing has paused for this long. */
const TYPING_PAUSE_MS = 500;
const BOUNDARY = 'paddock-path-file-5c1e7a90d3b24f68';

export class SubmitDialog {
  #form = byId('submit-form', HTMLFormElement);
  #text = byId('path-text', HTMLTextAreaElement);
  #placeholder;
  /** @type {number | undefined} */
  #joints;
  /** @type {File | string} The chosen file or the typed text, whichever came last. */
  #path = '';
  #problem = '';
  #timer = 0;

  /**
   * @param {string} answerForm What each line of a path holds.
   * @param {(problem: string, body: File | {path_text: string}) => Promise<unknown>} send
   */
  constructor(answerForm, send) {
    this.#placeholder = `${answerForm}\nPaste what your program printed, or choose its file.`;
    this.#text.addEventListener('input', () => this.#setPath(this.#text.value, TYPING_PAUSE_MS));
    onFilesChosen('path-file', ([file]) => {
      this.#text.value = '';
      this.#setPath(file, 0);
    });
    onSubmit(this.#form, async () => send(this.#problem, await bodyOf(this.#path)));
  }

  /**
   * The path is kept if the dialog was last open for the same problem.
   * @param {string} problem
   * @param {string} title
   * @param {string} cost
   * @param {number} [joints] For an arm's path.
   */
  show(problem, title, cost, joints) {
    this.#joints = joints;
    if (problem !== this.#problem) {
      this.#form.reset();
      this.#setPath('', 0);
    }
    this.#problem = problem;
    setText(byId('submit-title'), title);
    setText(byId('cost'), cost);
    byId('submit', HTMLDialogElement).showModal();
  }

  /**
   * @param {File | string} path
   * @param {number} delayMs
   */
  #setPath(path, delayMs) {
    this.#path = path;
    this.#text.required = !(path instanceof File);
    this.#text.placeholder = path instanceof File ? `The file ${path.name} will be submitted.` : this.#placeholder;
    setText(byId('reading'), '');
    clearTimeout(this.#timer);
    if (path) this.#timer = window.setTimeout(() => this.#showReading(path), delayMs);
  }

  /** @param {File | string} path */
  async #showReading(path) {
    try {
      const pathFile = await readPathFile(path instanceof File ? path : new File([path], 'Your path'), this.#joints);
      if (path === this.#path) setText(byId('reading'), describeReading(pathFile));
    } catch (error) {
      if (path === this.#path) showFormError(this.#form, /** @type {Error} */ (error));
    }
  }
}

/**
 * The path is never the whole body, or else JSON in it would be taken for the request and not read as it was shown.
 * @param {File | string} path
 */
async function bodyOf(path) {
  if (typeof path === 'string') return { path_text: path };
  await checkUnchanged(path);
  // FormData would draw a new boundary each time, and the daemon knows a repeated request by its bytes.
  const head = `--${BOUNDARY}\r\nContent-Disposition: form-data; name="file"; filename="the path"\r\n\r\n`;
  return new File([head, path, `\r\n--${BOUNDARY}--\r\n`], path.name, { type: `multipart/form-data; boundary=${BOUNDARY}`, lastModified: path.lastModified });
}
