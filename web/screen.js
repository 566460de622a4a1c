// Chooses which frames the viewer sees, and paints them. Nothing else may put a frame on the page,
// so this is the one place that keeps it from flashing.

import { Blender, MAX_STEADY_FRAMES, steadyFrameCount } from './blend.js';
import { StrobeDetector } from './strobe.js';

/** @import {Description, Frame} from "./types.js" */
/** @typedef {"undecided" | "steady" | "real"} View */

/** What changes no more often than this stays under WCAG's three flashes a second. */
const STILL_MS = 400;

export class Screen {
  /** @type {View} */
  view = 'undecided';
  paused = false;

  #canvas;
  #context;
  #onShow;
  #instance = '';
  #limit = 0;
  #image = new ImageData(1, 1);
  #blender = new Blender(1);
  #strobe = new StrobeDetector();
  /** @type {Frame[]} The latest frames, oldest first. */
  #recent = [];
  /** @type {Frame[]} */
  #painted = [];
  #paintedAt = -Infinity;
  /** @type {Frame[]} */
  #announced = [];
  #announcedAt = -Infinity;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {(frames: Frame[]) => void} onShow Gets the frames that the picture is made of.
   */
  constructor(canvas, onShow) {
    this.#canvas = canvas;
    this.#context = /** @type {CanvasRenderingContext2D} */ (
      canvas.getContext('2d', { alpha: false })
    );
    this.#onShow = onShow;
  }

  /** @param {Description} description */
  start({ instance, width, height, pixel_aspect, limit }) {
    if (instance === this.#instance) return;
    this.#instance = instance;
    this.#limit = limit;
    Object.assign(this.#canvas, { width, height });
    this.#canvas.style.setProperty('--aspect', String((width * pixel_aspect) / height));
    this.#image = new ImageData(width, height);
    this.#blender = new Blender(width * height);
    this.#recent = [];
    this.#painted = this.#announced = [];
    this.#onShow([]);
  }

  /**
   * Called at every refresh of the display.
   * @param {Frame[]} fresh The frames that have come due since the last.
   * @param {number} now
   */
  refresh(fresh, now) {
    if (fresh.length > 0) this.#recent = [...this.#recent, ...fresh].slice(-MAX_STEADY_FRAMES);
    if (this.#recent.length === 0) return;
    for (const { picture } of fresh) this.#strobe.add(picture, now);

    const frames = this.view === 'real' ? this.#chooseReal(fresh) : this.#chooseSafe(now);
    const changed =
      frames.length !== this.#painted.length || frames.at(-1) !== this.#painted.at(-1);
    if (changed) this.#paint(frames, now);

    // Text cannot be blended, so beside a moving blend it changes no faster than a still.
    const textMayChange = this.view === 'real' || now - this.#announcedAt >= STILL_MS;
    if (this.#announced !== this.#painted && (textMayChange || frames.length === 1)) {
      this.#announced = this.#painted;
      this.#announcedAt = now;
      this.#onShow(this.#painted);
    }
  }

  /** @param {Frame[]} fresh */
  #chooseReal(fresh) {
    if (fresh.length > 0) return this.#recent.slice(-fresh.length);
    return this.paused ? this.#recent.slice(-1) : this.#painted;
  }

  /** @param {number} now */
  #chooseSafe(now) {
    const { sprites } = this.#recent[this.#recent.length - 1];
    const count = this.paused ? 1 : steadyFrameCount(sprites, this.#limit);
    // Only a full blend is steady. Single frames would flash under quick steps.
    const full = !this.paused && this.#recent.length >= count;
    const steady = this.view === 'steady' && full && !this.#strobe.strobing(now);
    return steady || now - this.#paintedAt >= STILL_MS ? this.#recent.slice(-count) : this.#painted;
  }

  /**
   * @param {Frame[]} frames
   * @param {number} now
   */
  #paint(frames, now) {
    this.#blender.blend(frames, new Int32Array(this.#image.data.buffer));
    this.#context.putImageData(this.#image, 0, 0);
    this.#painted = frames;
    this.#paintedAt = now;
  }
}
