// Runs `flickerd capture`, and looks at what it leaves.
import assert from 'node:assert/strict';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';

import { runFlickerd, scratchDirectory } from './daemon.js';

/** @typedef {import('node:child_process').SpawnSyncOptions} Options */
/** @typedef {Record<string, Buffer | string>} Files */

export const DEMO = ['--demo', 'nes-rotation'];

/**
 * @param {string[]} args
 * @param {Options} [options]
 */
export function capture(args, options) {
  const run = runFlickerd(['capture', ...args], options);
  assert.equal(run.status, 0, run.stderr);
  return run;
}

/**
 * @param {string[]} args
 * @param {RegExp} cause
 * @param {Options} [options]
 */
export function assertRefused(args, cause, options) {
  const run = runFlickerd(['capture', ...args], options);
  assert.match(run.stderr, cause);
  assert.equal(run.status, 2);
  assert.equal(run.stdout.length, 0);
}

/** @param {Buffer} text */
export const linesOf = (text) => text.toString().trimEnd().split('\n');

/** @param {string[]} args */
export const dumps = (args) =>
  linesOf(capture([...args, '--lines', '-']).stdout).map((line) => JSON.parse(line));

/** @param {string} folder */
export const listing = (folder) => fs.readdirSync(folder).sort();

/** @param {Files} files */
export function folderOf(files) {
  const folder = scratchDirectory();
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(folder, name)), { recursive: true });
    fs.writeFileSync(join(folder, name), content);
  }
  return folder;
}

/**
 * @param {string} url
 * @param {Files} fields
 * @param {string | null} token
 * @param {AbortSignal} [signal]
 */
export function postForm(url, fields, token, signal) {
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) {
    body.append(name, typeof value === 'string' ? value : new Blob([new Uint8Array(value)]));
  }
  const headers = new Headers(token ? { Authorization: `Bearer ${token}` } : {});
  return fetch(url, { method: 'POST', body, headers, signal });
}
