// Pictures as packed RGB. ffmpeg decodes them, so that our own libraries do not judge our output.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

import { runFlickerd, scratchDirectory } from './daemon.js';

/** @typedef {{width: number, height: number}} Size */

/** How far any channel of any pixel may be from the emulator's, once averaged back. */
export const TOLERANCE = 32;

/**
 * @param {string[]} args
 * @param {Buffer | undefined} input
 * @param {Size} size
 */
export function decode(args, input, { width, height }) {
  const output = ['-fps_mode', 'passthrough', '-f', 'rawvideo', '-pix_fmt', 'rgb24', '-'];
  const all = execFileSync('ffmpeg', ['-v', 'error', ...args, ...output], {
    input,
    maxBuffer: 1 << 30,
  });
  const size = width * height * 3;
  return Array.from({ length: all.length / size }, (_, i) =>
    all.subarray(i * size, (i + 1) * size),
  );
}

/**
 * The emulator's own frames, through `flickerd capture`.
 * @param {string[]} args
 * @param {Size} size
 */
export function capturePictures(args, size) {
  const directory = scratchDirectory();
  const run = runFlickerd(['capture', ...args, '--png', join(directory, '%06d.png')]);
  if (run.status !== 0) throw new Error(run.stderr);
  return decode(['-pattern_type', 'glob', '-i', join(directory, '*.png')], undefined, size);
}

/**
 * @param {Buffer[]} packets
 * @param {Size} size
 */
function ivfFile(packets, { width, height }) {
  const header = Buffer.alloc(32);
  header.write('DKIF\0\0\x20\0VP80', 'latin1');
  header.writeUInt16LE(width, 12);
  header.writeUInt16LE(height, 14);
  header.writeUInt32LE(60, 16);
  header.writeUInt32LE(1, 20);
  const frames = packets.flatMap((packet, index) => {
    const prefix = Buffer.alloc(12);
    prefix.writeUInt32LE(packet.length, 0);
    prefix.writeUInt32LE(index, 4);
    return [prefix, packet];
  });
  return Buffer.concat([header, ...frames]);
}

/**
 * @param {Buffer} doubled
 * @param {Size} size the native one
 */
export function averageBack(doubled, { width, height }) {
  const native = Buffer.alloc(width * height * 3);
  const row = width * 6;
  for (let y = 0, to = 0; y < height; y++) {
    for (let from = 2 * y * row, end = from + row; from < end; from += 6) {
      for (let at = from; at < from + 3; at++) {
        const sum = doubled[at] + doubled[at + 3] + doubled[at + row] + doubled[at + row + 3];
        native[to++] = (sum + 2) >> 2;
      }
    }
  }
  return native;
}

/**
 * One native picture for each message.
 * @param {import('./socket.js').Message[]} messages
 * @param {Size} size the native one
 */
export function decodeStream(messages, size) {
  const doubled = { width: 2 * size.width, height: 2 * size.height };
  const packets = messages.map((message) => message.vp8).filter((vp8) => vp8.length);
  const args = ['-f', 'ivf', '-i', '-', '-sws_flags', 'neighbor+accurate_rnd+full_chroma_int'];
  const pictures = decode(args, ivfFile(packets, doubled), doubled);
  if (pictures.length !== packets.length) throw new Error('some frames did not decode');
  const native = pictures.map((picture) => averageBack(picture, size));
  let index = -1;
  return messages.map((message) => native[message.vp8.length ? ++index : index]);
}

/**
 * The largest difference in any channel of any pixel.
 * @param {Uint8Array} a
 * @param {Uint8Array} b
 */
export function worstDifference(a, b) {
  if (a.length !== b.length) throw new Error('the pictures differ in size');
  let worst = 0;
  for (let i = 0; i < a.length; i++) worst = Math.max(worst, Math.abs(a[i] - b[i]));
  return worst;
}
