// The rotation policy and the demo's parameters, built from what the server declares.

import { byId, element, setText } from './dom.js';
import { attempt } from './notices.js';
import { NumberField } from './number-field.js';

/** @import {Session} from "./session.js" */
/** @import {Description, Parameter} from "./types.js" */

/** @type {Record<string, string | undefined>} */
const MODE_EXPLANATIONS = {
  native: 'Whatever the program does by itself. For a demo, this restores its default.',
  fixed: 'Always in list order, so the same objects always vanish.',
  rotate: 'The list starts one step later each frame, so objects take turns.',
  reverse: 'Forwards and backwards in turn, so only the middle of a long list stays lost.',
  shuffle: 'A new pseudo-random order each frame.',
  fair: 'A queue: whoever was drawn goes to the back. Equal shares, shortest gaps.',
  unlimited: 'The limit is lifted, which no real chip can do.',
};

const APPLIED_BY = {
  program: 'Applied by the program, in its own code, as on real hardware.',
  chip: 'Applied by the chip, as an override. The program runs unchanged.',
};

const STEP = { name: 'step', description: 'How far rotate moves on each frame', min: 1, max: 64 };
const PINNED = { name: 'pinned', description: 'Objects that always go first', min: 0, max: 64 };

export class SettingsPanel {
  #session;
  #modes = byId('modes');
  #builtFor = '';
  /** @type {Map<string, NumberField>} */
  #params = new Map();
  #step = new NumberField(STEP, () => this.#submitPolicy());
  #pinned = new NumberField(PINNED, () => this.#submitPolicy());
  #mode = '';
  #unanswered = 0;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    byId('policy-numbers').append(this.#step.root, this.#pinned.root);
    this.#modes.addEventListener('change', ({ target }) => {
      this.#mode = /** @type {HTMLInputElement} */ (target).value;
      this.#submitPolicy();
    });
  }

  /** @param {Description} instance */
  show(instance) {
    if (instance.instance !== this.#builtFor) this.#build(instance);
    // News of an earlier change must not undo a later one that is still on its way.
    if (this.#unanswered === 0) this.#showPolicy(instance);
    for (const [name, field] of this.#params) field.show(instance.params[name]);
    byId('settings', HTMLFieldSetElement).disabled = !this.#session.commandable;
    byId('paused-hint').classList.toggle(
      'invisible',
      !(instance.paused && this.#session.commandable),
    );
  }

  /** @param {Description} instance */
  #showPolicy({ policy: { mode, step, pinned }, applied_by }) {
    this.#mode = mode;
    for (const radio of this.#modes.querySelectorAll('input')) radio.checked = radio.value === mode;
    this.#step.show(step);
    this.#pinned.show(pinned);
    setText(byId('mode-explanation'), MODE_EXPLANATIONS[mode] ?? '');
    setText(byId('applied-by'), APPLIED_BY[applied_by]);
  }

  /** @param {Description} instance */
  #build({ instance, modes, demo }) {
    this.#builtFor = instance;
    byId('settings').hidden = modes.length === 1; // An upload on a chip that takes no override.
    this.#modes.replaceChildren(
      ...modes.map(({ mode, applied_by }) => {
        const radio = element('input', { type: 'radio', name: 'mode', value: mode });
        const title = `${MODE_EXPLANATIONS[mode] ?? ''} ${APPLIED_BY[applied_by]}`;
        return element('label', { title }, radio, mode);
      }),
    );
    const declared = this.#session.demos.find(({ id }) => id === demo)?.params ?? [];
    this.#params = new Map(
      declared.map((parameter) => [parameter.name, this.#paramField(parameter)]),
    );
    byId('params').replaceChildren(...[...this.#params.values()].map((field) => field.root));
  }

  /** @param {Parameter} parameter */
  #paramField(parameter) {
    return new NumberField(parameter, (value) =>
      attempt(() => this.#session.command('set_params', { params: { [parameter.name]: value } })),
    );
  }

  /** @returns {Promise<boolean>} */
  async #submitPolicy() {
    const policy = { mode: this.#mode, step: this.#step.value, pinned: this.#pinned.value };
    this.#unanswered++;
    const taken = await attempt(() => this.#session.command('set_policy', { policy }));
    this.#unanswered--;
    if (this.#session.instance) this.show(this.#session.instance);
    return taken;
  }
}
