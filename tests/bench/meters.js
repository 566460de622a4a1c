// What a daemon costs, as the kernel counts it, and what its viewers receive.
import { readdirSync, readFileSync } from 'node:fs';

import { Daemon } from '../e2e/support/daemon.js';
import { sum } from './report.js';

export const DEMO = 'nes-rotation';

/**
 * Gives each measure a daemon of its own, so that none inherits another's heap or instances.
 * @template T
 * @param {(daemon: Daemon) => Promise<T>} measure
 */
export async function withDaemon(measure) {
  const daemon = await Daemon.start();
  try {
    return await measure(daemon);
  } finally {
    await daemon.stop();
  }
}

/**
 * User and kernel time of all its threads. /proc/PID/stat would round to 10 ms.
 * @param {Daemon} daemon
 */
export function cpuMicroseconds(daemon) {
  const tasks = `/proc/${daemon.child.pid}/task`;
  const nanoseconds = readdirSync(tasks).map((task) =>
    parseInt(readFileSync(`${tasks}/${task}/schedstat`, 'utf8')),
  );
  return sum(nanoseconds) / 1000;
}

/** @param {Daemon} daemon */
export function residentMegabytes(daemon) {
  const rollup = readFileSync(`/proc/${daemon.child.pid}/smaps_rollup`, 'utf8');
  return Number(/^Rss:\s*(\d+) kB/m.exec(rollup)?.[1]) / 1024;
}

/**
 * @param {Daemon} daemon
 * @param {string} instance
 * @returns a viewer that has its first picture
 */
export async function watch(daemon, instance) {
  const viewer = await daemon.connect();
  await viewer.call('watch', { instance });
  await viewer.until(() => viewer.messages.length);
  return viewer;
}

/**
 * Whole messages, headers included.
 * @param {import('../e2e/support/socket.js').Message[]} messages
 * @param {number} fps
 */
export function kilobitsPerSecond(messages, fps) {
  return (sum(messages.map((message) => message.size)) * 8 * fps) / messages.length / 1000;
}
