// Says when the viewer is not seeing each frame on its own.

import { byId, counted, setText } from './dom.js';

const SKIP_SHOWN_MS = 8000;
const SAMPLE_FRAMES = 120;
/** Clocks drift, so even a display that keeps up blends a pair now and then. */
const NOTABLE_BLENDED_SHARE = 0.2;

export class StreamStatus {
  #skipLine = byId('skipped');
  #blendLine = byId('blended');
  #skipTimer = 0;
  #frames = 0;
  #blendedFrames = 0;

  /** @param {number} frames */
  skipped(frames) {
    setText(this.#skipLine, `This page fell behind and skipped ${counted(frames, 'frame')}.`);
    clearTimeout(this.#skipTimer);
    this.#skipTimer = setTimeout(() => setText(this.#skipLine, ''), SKIP_SHOWN_MS);
  }

  /** @param {number} count How many frames of real flicker went into one picture. */
  shown(count) {
    this.#frames += count;
    if (count > 1) this.#blendedFrames += count;
    if (this.#frames < SAMPLE_FRAMES) return;
    const notable = this.#blendedFrames > NOTABLE_BLENDED_SHARE * this.#frames;
    const text =
      'This device cannot show every frame in time, so it blends them instead of leaving any out.';
    setText(this.#blendLine, notable ? text : '');
    this.#frames = this.#blendedFrames = 0;
  }

  clearBlended() {
    setText(this.#blendLine, '');
    this.#frames = this.#blendedFrames = 0;
  }
}
