// Records canvases as a video file.
import { onAction } from './actions.js';
import { element } from './dom.js';
import { download } from './files.js';
import { showBriefNotice } from './page.js';
import { themePalette } from './theme.js';

/** In order of preference. Presentation programs support H.264 best, but not every browser can write it. */
const TYPES = ['video/mp4;codecs=avc1', 'video/webm', 'video/mp4'];
const MAX_WIDTH = 1920;
const MAX_HEIGHT = 1080;
const BITS_PER_SECOND = 5e6;
const FRAMES_PER_SECOND = 30;
const MAX_SECONDS = 600;
/** Recording continues this long after the stop, so that even the shortest video has some frames. */
const LAST_FRAME_MS = 600;
/** The height of the captions, as a fraction of the video's height. */
const CAPTION_FRACTION = 1 / 14;

/** Makes a button record canvases side by side. Pressing it again saves the video. */
export class Recorder {
  /** @type {MediaRecorder | null} */
  #recorder = null;
  #button;
  #source;

  /**
   * @param {HTMLElement} button
   * @param {{name: string, canvases: () => HTMLCanvasElement[], captions?: () => string[], onStart: () => void}} source
   */
  constructor(button, source) {
    this.#button = button;
    this.#source = source;
    button.ariaPressed = 'false';
    onAction(button, () => (this.#recorder ? this.stop() : this.#start()));
  }

  /** Does nothing unless it is recording. */
  stop() {
    const recorder = this.#recorder;
    if (!recorder) return;
    this.#recorder = null;
    this.#button.ariaPressed = 'false';
    setTimeout(() => recorder.stop(), LAST_FRAME_MS);
  }

  #start() {
    const mimeType = TYPES.find((type) => window.MediaRecorder?.isTypeSupported(type));
    if (!mimeType) return showBriefNotice('This browser cannot record video.');
    this.#source.onStart();
    const canvases = this.#source.canvases();
    const videoCanvas = createVideoCanvas(canvases);
    const recorder = new MediaRecorder(videoCanvas.captureStream(FRAMES_PER_SECOND), { mimeType, videoBitsPerSecond: BITS_PER_SECOND });
    recorder.addEventListener('dataavailable', ({ data }) => this.#save(data, mimeType));
    recorder.start();
    this.#recorder = recorder;
    this.#button.ariaPressed = 'true';
    showBriefNotice('Recording. Press the button again to stop early.');
    this.#copyFrames(recorder, videoCanvas, canvases);
  }

  /**
   * @param {MediaRecorder} recorder
   * @param {HTMLCanvasElement} videoCanvas
   * @param {HTMLCanvasElement[]} canvases
   */
  #copyFrames(recorder, videoCanvas, canvases) {
    const [palette, deadline] = [themePalette(), performance.now() + 1000 * MAX_SECONDS];
    const onFrame = () => {
      copyFrame(videoCanvas, canvases, this.#source.captions?.() ?? [], palette);
      if (performance.now() > deadline) this.stop();
      if (recorder.state !== 'inactive') requestAnimationFrame(onFrame);
    };
    requestAnimationFrame(onFrame);
  }

  /**
   * @param {Blob} video
   * @param {string} mimeType
   */
  #save(video, mimeType) {
    if (video.size === 0) showBriefNotice('The browser recorded nothing.');
    else download(video, `${this.#source.name}.${mimeType.split(/[/;]/)[1]}`);
  }
}

/** @param {HTMLCanvasElement[]} canvases All of one size. */
function createVideoCanvas(canvases) {
  const [width, height] = [canvases.length * canvases[0].width, canvases[0].height];
  // H.264 needs an even width and height.
  const fitted = (/** @type {number} */ side) => 2 * Math.floor((side * Math.min(1, MAX_WIDTH / width, MAX_HEIGHT / height)) / 2);
  return Object.assign(element('canvas'), { width: fitted(width), height: fitted(height) });
}

/**
 * @param {HTMLCanvasElement} videoCanvas
 * @param {HTMLCanvasElement[]} canvases
 * @param {string[]} captions None, or one above each canvas.
 * @param {import('./theme.js').Palette} palette
 */
function copyFrame(videoCanvas, canvases, captions, palette) {
  const context = /** @type {CanvasRenderingContext2D} */ (videoCanvas.getContext('2d'));
  const width = videoCanvas.width / canvases.length;
  const fraction = captions.length > 0 ? CAPTION_FRACTION : 0;
  const captionHeight = fraction * videoCanvas.height;
  // A video has no transparency.
  context.fillStyle = palette('page');
  context.fillRect(0, 0, videoCanvas.width, videoCanvas.height);
  canvases.forEach((canvas, index) => context.drawImage(canvas, (index + fraction / 2) * width, captionHeight, (1 - fraction) * width, videoCanvas.height - captionHeight));
  Object.assign(context, { fillStyle: palette('text'), font: `bold ${0.6 * captionHeight}px sans-serif`, textAlign: 'center', textBaseline: 'middle' });
  captions.forEach((caption, index) => context.fillText(caption, (index + 0.5) * width, captionHeight / 2, width));
}
