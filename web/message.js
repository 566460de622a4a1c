// Reads the binary message that carries one frame (docs/protocol.md).

/** @import {SpriteState} from "./types.js" */

const KIND_FRAME = 1;
const FLAG_KEY = 1;
const SECTION_SPRITES = 2;
const ENTRY_DROPPED = 0x8000;
const MODES = ['native', 'fixed', 'rotate', 'reverse', 'shuffle', 'fair', 'unlimited'];

class Reader {
  #view;
  #offset = 0;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  get done() {
    return this.#offset >= this.#view.byteLength;
  }

  u8() {
    return this.#view.getUint8(this.#advance(1));
  }

  u16() {
    return this.#view.getUint16(this.#advance(2), true);
  }

  i16() {
    return this.#view.getInt16(this.#advance(2), true);
  }

  u32() {
    return this.#view.getUint32(this.#advance(4), true);
  }

  /** A u32 length, and that many bytes. */
  block() {
    const length = this.u32();
    return new Uint8Array(this.#view.buffer, this.#view.byteOffset + this.#advance(length), length);
  }

  /**
   * @template T
   * @param {number} count
   * @param {() => T} readOne
   */
  list(count, readOne) {
    const items = [];
    while (items.length < count) items.push(readOne());
    return items;
  }

  /** @param {number} size */
  #advance(size) {
    this.#offset += size;
    return this.#offset - size;
  }
}

/**
 * @param {ArrayBuffer} message Of a watch that asked for sprites.
 * @returns Null for a kind of message that is no frame.
 */
export function readMessage(message) {
  const reader = new Reader(new Uint8Array(message));
  if (reader.u8() !== KIND_FRAME) return null;
  const key = (reader.u8() & FLAG_KEY) !== 0;
  const epoch = reader.u16();
  const number = reader.u32();
  const vp8 = reader.block();
  while (!reader.done) {
    const type = reader.u8();
    const section = reader.block();
    if (type === SECTION_SPRITES) return { key, epoch, number, vp8, sprites: readSprites(section) };
  }
  throw new Error(`Frame ${number} came without its sprites.`);
}

/**
 * @param {Uint8Array} section
 * @returns {SpriteState}
 */
function readSprites(section) {
  const reader = new Reader(section);
  const policy = { mode: MODES[reader.u8()], step: reader.u8(), pinned: reader.u8() };
  const appliedBy = reader.u8() ? 'chip' : 'program';
  const sprites = reader.list(reader.u16(), () => ({
    slot: reader.i16(),
    object: reader.i16(),
    x: reader.i16(),
    y: reader.i16(),
    w: reader.u8(),
    h: reader.u16(),
  }));
  const bands = reader.list(reader.u16(), () => ({
    first: reader.u16(),
    count: reader.u16(),
    entries: reader.list(reader.u8(), () => {
      const entry = reader.u16();
      return { sprite: sprites[entry & ~ENTRY_DROPPED], dropped: (entry & ENTRY_DROPPED) !== 0 };
    }),
  }));
  return { policy, appliedBy, bands };
}
