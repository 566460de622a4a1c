// Takes a ROM from a drop or the file picker, runs it, and reports what the server made of it.

import { byId, element, setText } from './dom.js';

/** @import {Session} from "./session.js" */
/** @import {System} from "./types.js" */

export class Upload {
  #session;
  #run;
  #overrides = byId('overrides', HTMLFormElement);
  /** @type {File | null} Kept to be sent again with overrides. */
  #file = null;
  #inFlight = new AbortController();

  /**
   * @param {Session} session
   * @param {(rom: string) => Promise<void>} run
   */
  constructor(session, run) {
    this.#session = session;
    this.#run = run;

    const picker = byId('rom-file', HTMLInputElement);
    byId('choose-rom').addEventListener('click', () => picker.click());
    picker.addEventListener('change', () => {
      this.#take([...(picker.files ?? [])]);
      picker.value = ''; // Or a rebuilt file of the same name would raise no event.
    });
    acceptDrops((files) => this.#take(files));
    this.#overrides.addEventListener('submit', (event) => {
      event.preventDefault();
      if (this.#file) this.#send(this.#file);
    });
    byId('upload-dismiss').addEventListener('click', () => this.dismiss());
  }

  /** @param {System[]} systems */
  offerSystems(systems) {
    const select = byId('systems', HTMLSelectElement);
    if (select.length === 1) select.append(...systems.map(({ id, name }) => new Option(name, id)));
  }

  dismiss() {
    this.#inFlight.abort();
    byId('upload').hidden = true;
  }

  /** @param {File[]} files */
  #take(files) {
    if (files.length === 0) return;
    this.#overrides.reset();
    this.#file = files.length === 1 ? files[0] : null;
    if (this.#file) this.#send(this.#file);
    else this.#report('failed', `That was ${files.length} files. Drop one at a time.`);
  }

  /** @param {File} file */
  async #send(file) {
    this.#inFlight.abort();
    const { signal } = (this.#inFlight = new AbortController());
    this.#report('busy', `Loading ${file.name}…`);
    try {
      const { rom, name, notes } = await this.#post(file, signal);
      await this.#run(rom);
      if (!signal.aborted) this.#report('loaded', `Loaded ${name}.`, notes);
    } catch (error) {
      const { message } = /** @type {Error} */ (error);
      if (!signal.aborted) this.#report('failed', `${file.name} was not loaded: ${message}`);
    }
  }

  /**
   * @param {File} file
   * @param {AbortSignal} signal
   * @returns {Promise<{rom: string, name: string, notes: string[]}>}
   */
  async #post(file, signal) {
    const { token, node } = this.#session;
    const query = new URLSearchParams({ name: file.name, ...(node && { node }) });
    for (const [name, value] of new FormData(this.#overrides)) {
      if (`${value}`.trim()) query.set(name, `${value}`.trim());
    }
    const headers = new Headers(token ? { Authorization: `Bearer ${token}` } : {});
    const response = await fetch(`roms?${query}`, {
      method: 'POST',
      headers,
      body: file,
      signal,
    }).catch(() => {
      throw new Error(
        'it could not be sent. The server is out of reach, or the file has changed or is a folder.',
      );
    });
    // A proxy in between may refuse in HTML.
    const body = await response.json().catch(() => null);
    if (!response.ok)
      throw new Error(body?.error?.message ?? `the server answered ${response.status}.`);
    return body;
  }

  /**
   * @param {"busy" | "loaded" | "failed"} state
   * @param {string} text
   * @param {string[]} notes
   */
  #report(state, text, notes = []) {
    const panel = byId('upload');
    panel.hidden = false;
    panel.dataset.state = state;
    setText(byId('upload-summary'), text);
    byId('upload-notes').replaceChildren(...notes.map((note) => element('li', {}, note)));
    const details = byId('upload-details', HTMLDetailsElement);
    details.hidden = this.#file === null;
    if (state !== 'busy') details.open = state === 'failed' && this.#session.rights.can_upload;
    scrollTo(0, 0);
  }
}

/**
 * Makes the whole page a drop target.
 * @param {(files: File[]) => void} onDrop
 */
function acceptDrops(onDrop) {
  const veil = byId('drop-veil');
  const carriesFiles = (/** @type {DragEvent} */ event) =>
    event.dataTransfer?.types.includes('Files');
  addEventListener('dragover', (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    veil.hidden = false;
  });
  veil.addEventListener('dragleave', () => (veil.hidden = true));
  addEventListener('drop', (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    veil.hidden = true;
    onDrop([...(event.dataTransfer?.files ?? [])]);
  });
}
