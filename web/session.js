// This tab's standing with the server: its rights and the instance it shows. Both outlive a socket.

import { ConnectionLost, FORBIDDEN, NOT_FOUND, ServerError, Socket } from './socket.js';
import { tabStore } from './storage.js';

/** @import {Demo, Description, Rights, System} from "./types.js" */

const ACK_MS = 100;
const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 4000;

/**
 * Where the pictures go.
 * @typedef {object} Stream
 * @property {(instance: Description) => void} start The messages that follow belong to this one.
 * @property {(message: ArrayBuffer) => void} receive
 * @property {(frames: number) => void} skipped
 * @property {number} backlog How many of the messages received are yet to be shown.
 */

/** Fires "change" when a public field has changed. */
export class Session extends EventTarget {
  /** @type {"connecting" | "open" | "lost"} */
  connection = 'connecting';
  /** @type {Rights} */
  rights = { server: false, can_create: false, can_upload: false };
  tokenRefused = false;
  /** @type {Demo[]} */
  demos = [];
  /** @type {System[]} */
  systems = [];
  /** @type {Description | null} Kept once it has ended, as is its last picture. */
  instance = null;
  /** @type {string | null} Why the instance asked for cannot be shown any more. */
  ended = null;
  /** Whether this tab has the right to control the instance. */
  control = false;
  /** @type {string | undefined} The letter of the node that the socket is known to reach. */
  node;

  #stream;
  /** @type {Socket | null} */
  #socket = null;
  /** @type {Promise<Socket> | null} */
  #greeted = null;
  /** @type {string | null} The instance to return to after a reconnection. */
  #wanted = null;
  #acknowledged = 0;
  #retryMs = FIRST_RETRY_MS;
  #retryTimer = 0;

  /** @param {Stream} stream */
  constructor(stream) {
    super();
    this.#stream = stream;
    setInterval(() => this.#acknowledge(), ACK_MS);
  }

  get token() {
    return tabStore.get('token');
  }

  /** Whether a command sent now would be obeyed. */
  get commandable() {
    return this.control && this.connection === 'open' && this.ended === null;
  }

  /**
   * Takes a server token, or an instance's key, and presents it on a new socket.
   * @param {string} token
   */
  useToken(token) {
    tabStore.set('token', token);
    this.#disconnect();
  }

  /** Connects if need be, and watches afresh whatever this tab was showing. */
  async refresh() {
    await (this.#wanted ? this.watch(this.#wanted) : this.#connect());
  }

  /** @param {{demo: string} | {rom: string}} program */
  async create(program) {
    const socket = await this.#connect('rom' in program ? program.rom[0] : undefined);
    const { instance, key } = await socket.call('create', program);
    tabStore.set(`key.${instance}`, key);
    this.node = instance[0];
    await this.watch(instance);
  }

  /** @param {string} id */
  async watch(id) {
    this.#wanted = id;
    const socket = await this.#connect(id[0]);
    const key = tabStore.get(`key.${id}`);
    if (key) await this.#login(socket, key);
    try {
      const { control, ...instance } = await socket.call('watch', {
        instance: id,
        acks: true,
        sprites: true,
      });
      this.#stream.start(instance);
      this.#update({ instance, control, ended: null });
    } catch (error) {
      if (!(error instanceof ServerError)) throw error;
      const shown = this.instance?.instance;
      const showingAnother = shown !== undefined && shown !== id && this.ended === null;
      if (showingAnother) await this.watch(shown);
      if (showingAnother || error.code !== NOT_FOUND) throw error;
      this.#end(id, 'it was closed, the server was restarted, or the link is incomplete');
      return;
    }
    await this.#leavePrevious(socket, id);
  }

  /**
   * Calls a method on the instance shown.
   * @param {string} method
   * @param {object} [params]
   */
  async command(method, params) {
    if (!this.#socket) throw new ConnectionLost();
    return this.#socket.call(method, { instance: this.instance?.instance, ...params });
  }

  /** @param {string} [node] */
  #connect(node = this.node) {
    if (node !== this.node) this.#disconnect();
    this.node = node;
    return (this.#greeted ??= this.#greet());
  }

  async #greet() {
    clearTimeout(this.#retryTimer);
    this.#acknowledged = 0;
    const socket = (this.#socket = new Socket(this.node, {
      notification: (method, params) => this.#hear(method, params),
      binary: (message) => this.#stream.receive(message),
      lost: () => this.#retryLater(),
    }));

    const token = this.token;
    if (token) this.tokenRefused = !(await this.#login(socket, token));
    if (this.tokenRefused) tabStore.set('token', null);
    const [rights, { demos }, { systems }] = await Promise.all([
      socket.call('whoami'),
      socket.call('list_demos'),
      socket.call('list_systems'),
    ]);
    this.#retryMs = FIRST_RETRY_MS;
    this.#update({ connection: 'open', rights, demos, systems });
    return socket;
  }

  /**
   * @param {Socket} socket
   * @param {string} token
   * @returns {Promise<boolean>} Whether the server knows it.
   */
  async #login(socket, token) {
    try {
      await socket.call('login', { token });
      return true;
    } catch (error) {
      if (error instanceof ServerError) return false;
      throw error;
    }
  }

  #disconnect() {
    this.#socket?.close();
    this.#socket = this.#greeted = null;
  }

  #retryLater() {
    this.#disconnect();
    this.#update({ connection: 'lost' });
    // The spread keeps a class from coming back all in the same instant.
    const delay = this.#retryMs * (0.5 + Math.random());
    this.#retryMs = Math.min(2 * this.#retryMs, LAST_RETRY_MS);
    this.#retryTimer = setTimeout(() => {
      this.refresh().catch((error) => {
        if (error instanceof ServerError) this.#update({ ended: error.message });
      });
    }, delay);
  }

  /**
   * Closes the instance that this tab showed before, if it made it and nobody else is watching.
   * @param {Socket} socket
   * @param {string} current
   */
  async #leavePrevious(socket, current) {
    const instance = tabStore.get('shown');
    tabStore.set('shown', current);
    const key = tabStore.get(`key.${instance}`);
    if (instance === current || !key) return;
    try {
      if ((await socket.call('get', { instance })).viewers > 0) return;
      await socket.call('login', { token: key });
      await socket.call('close', { instance });
    } catch (error) {
      const gone = error instanceof ServerError && [NOT_FOUND, FORBIDDEN].includes(error.code);
      if (!gone) throw error;
    }
    tabStore.set(`key.${instance}`, null);
  }

  /**
   * @param {string} method
   * @param {any} params
   */
  #hear(method, params) {
    if (params.instance !== this.instance?.instance) return;
    if (method === 'state') this.#update({ instance: params });
    else if (method === 'skipped') this.#stream.skipped(params.frames);
    else if (method === 'closed') this.#end(params.instance, params.reason);
  }

  /**
   * @param {string} id
   * @param {string} reason
   */
  #end(id, reason) {
    if (this.#wanted === id) this.#wanted = null;
    this.#update({ ended: reason });
  }

  // Only what was shown counts, so a hidden tab falls silent and the server stops sending to it.
  #acknowledge() {
    const messages = (this.#socket?.binaryCount ?? 0) - this.#stream.backlog;
    if (messages <= this.#acknowledged) return;
    this.#acknowledged = messages;
    this.#socket?.notify('ack', { messages });
  }

  /** @param {Partial<Session>} fields */
  #update(fields) {
    Object.assign(this, fields);
    this.dispatchEvent(new Event('change'));
  }
}
