import { themePalette } from '../draw/palette.js';
import { onAction } from './actions.js';
import { element } from './dom.js';
import { download } from './download.js';
import { flash } from './shell.js';

/** Slides take H.264 more readily, but not every browser writes it. */
const TYPES = ['video/mp4;codecs=avc1', 'video/webm', 'video/mp4'];
const MAX_WIDTH = 1920;
const MAX_HEIGHT = 1080;
const BITS_PER_SECOND = 5e6;
const FRAMES_PER_SECOND = 30;
const MAX_SECONDS = 600;
/** The last picture stays for a moment, which also gives the shortest clip some frames. */
const HOLD_MS = 600;
/** The height of the captions' strip, as a share of the video's. */
const CAPTION_SHARE = 1 / 14;

/** A button that films canvases, side by side, and saves the video when it is pressed again. */
export class Recorder {
  /** @type {MediaRecorder | null} */
  #recorder = null;
  #button;
  #subject;

  /**
   * @param {HTMLElement} button
   * @param {{name: string, canvases: () => HTMLCanvasElement[], captions?: () => string[], onStart: () => void}} subject
   */
  constructor(button, subject) {
    this.#button = button;
    this.#subject = subject;
    button.ariaPressed = 'false';
    onAction(button, () => (this.#recorder ? this.stop() : this.#start()));
  }

  /** Does nothing unless it is recording. */
  stop() {
    const recorder = this.#recorder;
    if (!recorder) return;
    this.#recorder = null;
    this.#button.ariaPressed = 'false';
    setTimeout(() => recorder.stop(), HOLD_MS);
  }

  #start() {
    const mimeType = TYPES.find((type) => window.MediaRecorder?.isTypeSupported(type));
    if (!mimeType) return flash('This browser cannot record video.');
    this.#subject.onStart();
    const canvases = this.#subject.canvases();
    const film = filmFor(canvases);
    const recorder = new MediaRecorder(film.captureStream(FRAMES_PER_SECOND), { mimeType, videoBitsPerSecond: BITS_PER_SECOND });
    recorder.addEventListener('dataavailable', ({ data }) => this.#save(data, mimeType));
    recorder.start();
    this.#recorder = recorder;
    this.#button.ariaPressed = 'true';
    flash('Recording. Press the button again to stop early.');
    this.#keepFilming(recorder, film, canvases);
  }

  /**
   * @param {MediaRecorder} recorder
   * @param {HTMLCanvasElement} film
   * @param {HTMLCanvasElement[]} canvases
   */
  #keepFilming(recorder, film, canvases) {
    const [palette, deadline] = [themePalette(), performance.now() + 1000 * MAX_SECONDS];
    const shoot = () => {
      copyFrame(film, canvases, this.#subject.captions?.() ?? [], palette);
      if (performance.now() > deadline) this.stop();
      if (recorder.state !== 'inactive') requestAnimationFrame(shoot);
    };
    requestAnimationFrame(shoot);
  }

  /**
   * @param {Blob} video
   * @param {string} mimeType
   */
  #save(video, mimeType) {
    if (video.size === 0) flash('The browser recorded nothing.');
    else download(video, `${this.#subject.name}.${mimeType.split(/[/;]/)[1]}`);
  }
}

/** @param {HTMLCanvasElement[]} canvases All of one size. */
function filmFor(canvases) {
  const [width, height] = [canvases.length * canvases[0].width, canvases[0].height];
  // H.264 needs even sides.
  const fitted = (/** @type {number} */ side) => 2 * Math.floor((side * Math.min(1, MAX_WIDTH / width, MAX_HEIGHT / height)) / 2);
  return Object.assign(element('canvas'), { width: fitted(width), height: fitted(height) });
}

/**
 * @param {HTMLCanvasElement} film
 * @param {HTMLCanvasElement[]} canvases
 * @param {string[]} captions None, or one above each canvas.
 * @param {import('../draw/palette.js').Palette} palette
 */
function copyFrame(film, canvases, captions, palette) {
  const context = /** @type {CanvasRenderingContext2D} */ (film.getContext('2d'));
  const width = film.width / canvases.length;
  const share = captions.length > 0 ? CAPTION_SHARE : 0;
  const strip = share * film.height;
  // A video has no transparency.
  context.fillStyle = palette('page');
  context.fillRect(0, 0, film.width, film.height);
  canvases.forEach((canvas, index) => context.drawImage(canvas, (index + share / 2) * width, strip, (1 - share) * width, film.height - strip));
  Object.assign(context, { fillStyle: palette('ink'), font: `bold ${0.6 * strip}px sans-serif`, textAlign: 'center', textBaseline: 'middle' });
  captions.forEach((caption, index) => context.fillText(caption, (index + 0.5) * width, strip / 2, width));
}
