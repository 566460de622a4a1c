// Notices when much of the picture is flashing. A blend cancels only periods that divide its length,
// and a program that flashes its background can pick any.

/** @import {Picture} from "./types.js" */

/** A prime, so that the samples do not line up with tiles. */
const SAMPLE_STEP = 61;
/** In a channel's mean: a sixteenth of the picture going from black to white. */
const JUMP = 16;
/** One flash, or a cut to black and back, is two jumps. */
const MAX_JUMPS = 2;
const MEMORY_MS = 1000;

export class StrobeDetector {
  /** @type {number[] | null} */
  #colour = null;
  /** @type {number[]} When the latest jumps were, oldest first. */
  #jumps = [];

  /**
   * @param {Picture} picture
   * @param {number} now
   */
  add(picture, now) {
    const colour = meanColour(picture);
    if (this.#colour?.some((level, i) => Math.abs(level - colour[i]) > JUMP)) {
      this.#jumps = [...this.#jumps.slice(-MAX_JUMPS), now];
    }
    this.#colour = colour;
  }

  /** @param {number} now */
  strobing(now) {
    return this.#jumps.length > MAX_JUMPS && now - this.#jumps[0] < MEMORY_MS;
  }
}

/** @param {Picture} picture */
function meanColour(picture) {
  const samples = Math.ceil(picture.length / SAMPLE_STEP);
  return [0, 8, 16].map((shift) => {
    let sum = 0;
    for (let i = 0; i < picture.length; i += SAMPLE_STEP) sum += (picture[i] >> shift) & 0xff;
    return sum / samples;
  });
}
