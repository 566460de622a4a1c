// Plays the machine's pads from the keyboard, and shows which key is which.

import { byId, element } from './dom.js';

/** @import {Session} from "./session.js" */
/** @import {Description} from "./types.js" */

/** @type {Record<string, string>[]} For each player, a key's position and the button it presses. */
const PADS = [
  {
    ArrowUp: 'up',
    ArrowLeft: 'left',
    ArrowDown: 'down',
    ArrowRight: 'right',
    KeyZ: 'b',
    KeyX: 'a',
    ShiftRight: 'select',
    Enter: 'start',
  },
  {
    KeyW: 'up',
    KeyA: 'left',
    KeyS: 'down',
    KeyD: 'right',
    KeyG: 'b',
    KeyH: 'a',
    KeyT: 'select',
    KeyY: 'start',
  },
];

/** @type {Record<string, string | undefined>} */
const KEY_CAPS = {
  ArrowUp: '↑',
  ArrowLeft: '←',
  ArrowDown: '↓',
  ArrowRight: '→',
  ShiftRight: 'Right Shift',
};

export class Keyboard {
  #session;
  /** @type {Set<string>} */
  #held = new Set();
  /** @type {Record<string, string>[]} PADS, less what this machine lacks. */
  #pads = [];
  /** @type {Set<number>} Pads whose last change did not reach the server. */
  #stale = new Set();
  #builtFor = '';

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    addEventListener('keydown', (event) => this.#press(event));
    // macOS sends no keyup for keys that were let go while Command was down.
    addEventListener('keyup', ({ key, code }) =>
      key === 'Meta' ? this.releaseAll() : this.#release(code),
    );
    for (const type of ['blur', 'pagehide', 'contextmenu'])
      addEventListener(type, () => this.releaseAll());
  }

  /** @param {Description} instance */
  show({ instance, players, buttons }) {
    if (instance !== this.#builtFor) {
      this.#builtFor = instance;
      this.#held.clear();
      this.#stale.clear();
      this.#pads = PADS.slice(0, players).map((pad) =>
        Object.fromEntries(Object.entries(pad).filter(([, button]) => buttons.includes(button))),
      );
      byId('keys').replaceChildren(...this.#pads.flatMap(describePad));
    }
    // The server never heard of keys that were let go while the connection was down.
    if (this.#session.commandable) [...this.#stale].forEach((pad) => this.#send(pad));
    byId('keys').hidden = !this.#session.control;
  }

  releaseAll() {
    for (const code of this.#held) this.#release(code);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const pad = this.#padOf(event.code);
    if (pad < 0 || !this.#session.commandable || belongsToPage(event)) return;
    event.preventDefault();
    if (this.#held.has(event.code)) return;
    this.#held.add(event.code);
    this.#send(pad);
  }

  /** @param {string} code */
  #release(code) {
    if (this.#held.delete(code)) this.#send(this.#padOf(code));
  }

  /** @param {string} code */
  #padOf(code) {
    return this.#pads.findIndex((pad) => code in pad);
  }

  /** @param {number} pad */
  #send(pad) {
    const buttons = [...this.#held].flatMap((code) => this.#pads[pad][code] ?? []);
    this.#stale.delete(pad);
    this.#session.command('input', { player: pad + 1, buttons }).catch(() => this.#stale.add(pad));
  }
}

/**
 * Whether the browser or the focused control has a use for this key.
 * @param {KeyboardEvent} event
 */
function belongsToPage({ target, code, ctrlKey, altKey, metaKey }) {
  if (ctrlKey || altKey || metaKey) return true;
  if (!(target instanceof Element)) return false;
  if (target.matches('input, select, textarea, dialog *, [role=region]')) return true;
  return code === 'Enter' && target.matches('button, a, summary');
}

/**
 * @param {Record<string, string>} pad
 * @param {number} index
 */
function describePad(pad, index) {
  const keys = Object.entries(pad).map(([code, button]) => {
    const cap = element('kbd', {}, KEY_CAPS[code] ?? code.replace('Key', ''));
    return element('span', {}, cap, ` ${button}`);
  });
  return [element('dt', {}, `Player ${index + 1}`), element('dd', {}, ...keys)];
}
