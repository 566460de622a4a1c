// Decodes the stream and hands its frames to the screen, in order and in time with the display.

import { openWasmDecoder } from './decoder-wasm.js';
import { openWebCodecsDecoder } from './decoder-webcodecs.js';
import { readMessage } from './message.js';
import { Pacer } from './pacer.js';

/** @import {Screen} from "./screen.js" */
/** @import {Description, Frame, Picture} from "./types.js" */

/**
 * @typedef {object} PlayerHandlers
 * @property {(frames: number) => void} skipped The server left out frames that were wanted.
 * @property {() => void} restart The stream must begin again with a key frame.
 * @property {(error: Error) => void} failed
 */

export class Player {
  decoderName = '';

  #screen;
  #handlers;
  #pacer = new Pacer();
  #decoder = openWebCodecsDecoder().then((decoder) => decoder ?? openWasmDecoder());
  /** @type {Promise<Picture> | null} The newest picture; null until a key frame has come. */
  #picture = null;
  /** @type {{ready: Frame[], decoding: number}} Replaced when a stream starts. */
  #queue = { ready: [], decoding: 0 };
  #fps = 0;
  #lastRefresh = 0;
  /** A hidden tab is meant to fall behind, so that skip is no news. */
  #skipExpected = document.hidden;

  /**
   * @param {Screen} screen
   * @param {PlayerHandlers} handlers
   */
  constructor(screen, handlers) {
    this.#screen = screen;
    this.#handlers = handlers;
    document.addEventListener('visibilitychange', () => (this.#skipExpected ||= document.hidden));
    requestAnimationFrame(this.#refresh);
  }

  get backlog() {
    return this.#queue.ready.length + this.#queue.decoding;
  }

  /** @param {Description} instance */
  start(instance) {
    this.#fps = instance.fps;
    this.#abandonStream();
    this.#screen.start(instance);
  }

  /** @param {number} frames */
  skipped(frames) {
    if (!this.#skipExpected) this.#handlers.skipped(frames);
    this.#skipExpected = document.hidden;
  }

  /** @param {ArrayBuffer} bytes */
  async receive(bytes) {
    const message = readMessage(bytes);
    if (!message || (!message.key && !this.#picture)) return;
    const { number, key, vp8, sprites } = message;
    if (!this.#picture || vp8.length > 0) {
      this.#picture = this.#decoder.then((decoder) => {
        this.decoderName = decoder.name;
        return decoder.decode(vp8, key);
      });
    }

    const queue = this.#queue;
    queue.decoding++;
    try {
      const picture = await this.#picture;
      queue.decoding--;
      queue.ready.push({ number, picture, sprites });
    } catch (error) {
      if (queue === this.#queue) this.#recover(/** @type {Error} */ (error));
    }
  }

  #abandonStream() {
    this.#picture = null;
    this.#queue = { ready: [], decoding: 0 };
  }

  /**
   * Browsers take their decoder back from a tab that has been idle; ours stays.
   * @param {Error} error
   */
  #recover(error) {
    this.#abandonStream();
    if (this.decoderName !== 'WebCodecs') {
      this.#handlers.failed(error);
      return;
    }
    this.decoderName = '';
    this.#decoder = openWasmDecoder();
    this.#handlers.restart();
  }

  /** @param {number} now */
  #refresh = (now) => {
    requestAnimationFrame(this.#refresh);
    const elapsed = ((now - this.#lastRefresh) / 1000) * this.#fps;
    this.#lastRefresh = now;
    const { ready } = this.#queue;
    this.#screen.refresh(ready.splice(0, this.#pacer.take(ready.length, elapsed)), now);
  };
}
