// Pause, step and reset.

import { byId, setText } from './dom.js';
import { attempt } from './notices.js';

/** @import {Session} from "./session.js" */
/** @import {Description} from "./types.js" */

export class Transport {
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    /** @type {(method: string, params?: object) => Promise<boolean>} */
    const send = (method, params) => attempt(() => session.command(method, params));
    byId('pause').addEventListener('click', () =>
      send(session.instance?.paused ? 'resume' : 'pause'),
    );
    byId('step').addEventListener('click', () => send('step', { frames: 1 }));
    byId('reset').addEventListener('click', () => send('reset'));
  }

  /** @param {Description} instance */
  show({ paused }) {
    const { commandable, ended, connection } = this.#session;
    const live = ended === null && connection === 'open';
    byId('transport', HTMLFieldSetElement).disabled = !commandable;
    setText(byId('pause'), paused ? 'Resume' : 'Pause');
    setText(byId('run-state'), !live ? 'Not live' : paused ? 'Paused' : 'Running');
  }
}
