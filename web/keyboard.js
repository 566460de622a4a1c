// Plays the machine's pads and keyboard from the viewer's, and shows which key is which.

import { byId, element } from './dom.js';
import { keyCap, keyMap } from './key-map.js';

/** @import {Binding} from "./key-map.js" */
/** @import {Session} from "./session.js" */
/** @import {Description} from "./types.js" */

/** Stands where a player's number would, for the machine's own keyboard. */
const KEYS = 0;

/** @param {Binding} binding */
const deviceOf = (binding) => ('key' in binding ? KEYS : binding.player);
/** @param {Binding} binding */
const nameOf = (binding) => ('key' in binding ? binding.key : binding.button);

export class Keyboard {
  #session;
  #typing = byId('typing', HTMLInputElement);
  /** @type {Map<string, Binding>} */
  #map = new Map();
  /** @type {Map<string, Binding>} */
  #held = new Map();
  /** @type {Set<number>} Devices whose last change did not reach the server. */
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
    this.#typing.addEventListener('change', () => {
      if (session.instance) this.#bind(session.instance);
    });
  }

  /** @param {Description} instance */
  show(instance) {
    if (instance.instance !== this.#builtFor) {
      this.#builtFor = instance.instance;
      this.#held.clear();
      this.#stale.clear();
      this.#bind(instance);
    }
    // The server never heard of keys that were let go while the connection was down.
    if (this.#session.commandable) [...this.#stale].forEach((device) => this.#send(device));
    byId('keys').hidden = !this.#session.control;
    byId('typing-choice').hidden = !this.#session.control || instance.keys.length === 0;
  }

  releaseAll() {
    for (const code of this.#held.keys()) this.#release(code);
  }

  /** @param {Description} instance */
  #bind(instance) {
    this.#map = keyMap(instance, this.#typing.checked);
    const devices = [1, 2, KEYS].flatMap((device) => describeDevice(this.#map, device));
    const paddle = [element('dt', {}, 'Paddle'), element('dd', {}, 'point at the picture')];
    byId('keys').replaceChildren(...devices, ...(instance.paddles ? paddle : []));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const binding = this.#map.get(event.code);
    if (!binding || !this.#session.commandable) return;
    const ctrlIsOurs = event.code === 'ControlRight' || this.#held.has('ControlRight');
    if ((event.ctrlKey && !ctrlIsOurs) || belongsToPage(event)) return;
    event.preventDefault();
    if (this.#held.has(event.code)) return;
    this.#held.set(event.code, binding);
    this.#send(deviceOf(binding));
  }

  /** @param {string} code */
  #release(code) {
    const binding = this.#held.get(code);
    this.#held.delete(code);
    if (binding) this.#send(deviceOf(binding));
  }

  /** @param {number} device */
  #send(device) {
    const names = [...this.#held.values()].filter((it) => deviceOf(it) === device).map(nameOf);
    const input = device === KEYS ? { keys: names } : { player: device, buttons: names };
    this.#stale.delete(device);
    this.#session.command('input', input).catch(() => this.#stale.add(device));
  }
}

/**
 * Whether the browser or the focused control has a use for this key.
 * @param {KeyboardEvent} event
 */
function belongsToPage({ target, code, altKey, metaKey }) {
  if (altKey || metaKey) return true;
  if (!(target instanceof Element)) return false;
  if (target.matches('input, select, textarea, dialog *, [role=region]')) return true;
  return (code === 'Enter' || code === 'Space') && target.matches('button, a, summary');
}

/**
 * Of a keyboard, it lists only the keys that the viewer's own has no cap for.
 * @param {Map<string, Binding>} map
 * @param {number} device
 */
function describeDevice(map, device) {
  const items = [...map].flatMap(([code, binding]) => {
    const name = nameOf(binding).replace('_', ' ');
    const isObvious = device === KEYS && (name.length < 2 || code.toLowerCase().includes(name));
    if (deviceOf(binding) !== device || (isObvious && code !== 'ControlRight')) return [];
    const cap = element('kbd', {}, keyCap(code));
    return element('span', {}, cap, keyCap(code) === name ? '' : ` ${name}`);
  });
  const label = device === KEYS ? 'Keyboard' : `Player ${device}`;
  return items.length ? [element('dt', {}, label), element('dd', {}, ...items)] : [];
}
