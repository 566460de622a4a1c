// What can be run, and the way in for someone who has no right to run it.

import { byId, element } from './dom.js';

/** @import {Session} from "./session.js" */
/** @import {Demo} from "./types.js" */

export class Library {
  #session;
  #runDemo;
  /** @type {Demo[]} */
  #listed = [];

  /**
   * @param {Session} session
   * @param {{runDemo: (id: string) => void, logIn: (token: string) => void}} actions
   */
  constructor(session, { runDemo, logIn }) {
    this.#session = session;
    this.#runDemo = runDemo;
    const token = byId('token', HTMLInputElement);
    byId('login').addEventListener('submit', (event) => {
      event.preventDefault();
      logIn(token.value.trim());
      token.value = '';
    });
    byId('to-library').addEventListener('click', () => {
      byId('library').focus({ preventScroll: true });
      byId('library').scrollIntoView();
    });
  }

  show() {
    const { demos, rights, connection, instance } = this.#session;
    if (demos !== this.#listed) {
      this.#listed = demos;
      byId('demos').replaceChildren(...demos.map((demo) => this.#card(demo)));
    }
    const online = connection === 'open';
    byId('library').hidden = connection === 'connecting';
    byId('demos', HTMLFieldSetElement).disabled = !(online && rights.can_create);
    byId('choose-rom', HTMLButtonElement).disabled = !(online && rights.can_upload);
    byId('login').hidden = !online || rights.can_upload;
    byId('to-library').hidden = !(instance && rights.can_create);
  }

  /** @param {Demo} demo */
  #card({ id, system, title, summary }) {
    return element(
      'button',
      { type: 'button', className: 'card', onclick: () => this.#runDemo(id) },
      element('span', { className: 'tag' }, system),
      element('strong', {}, title),
      element('span', { className: 'hint' }, summary),
    );
  }
}
