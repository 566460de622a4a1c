// The client's arithmetic, which needs no browser.

import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { test } from 'node:test';

import { Blender, steadyFrameCount } from '../../web/blend.js';
import { lineRuns } from '../../web/line-runs.js';
import { MAX_WAITING, Pacer } from '../../web/pacer.js';
import { StrobeDetector } from '../../web/strobe.js';
import { toNativePicture } from '../../web/yuv.js';

/** @import {Frame, SpriteState} from "../../web/types.js" */

const NTSC_FPS = 60.0988;

/**
 * Whole numbers below a bound, from the Lehmer generator.
 * @param {number} seed
 */
function seeded(seed) {
  return (/** @type {number} */ bound) => (seed = (seed * 48271) % 0x7fffffff) % bound;
}

/** @param {Int32Array} picture */
const channels = (picture) => new Uint8Array(picture.buffer);

/**
 * @param {{first: number, count: number, objects: number[], room: number}[]} bands
 * @returns {SpriteState}
 */
function spriteState(bands, policy = { mode: 'rotate', step: 1, pinned: 0 }) {
  return {
    policy,
    appliedBy: 'chip',
    bands: bands.map(({ first, count, objects, room }) => ({
      first,
      count,
      entries: objects.map((object, slot) => ({
        sprite: { slot, object, x: 0, y: first, w: 8, h: count },
        dropped: slot >= room,
      })),
    })),
  };
}

test("a native pixel is the BT.601 colour of its 2x2's mean", () => {
  const random = seeded(1);
  const plane = (/** @type {number} */ stride, /** @type {number} */ rows) => ({
    bytes: Uint8Array.from({ length: stride * rows }, () => random(256)),
    stride,
  });
  const [y, u, v] = [plane(70, 40), plane(35, 20), plane(37, 20)];
  const got = channels(toNativePicture({ y, u, v }, 64, 40));
  for (let pixel = 0; pixel < 32 * 20; pixel++) {
    const [row, x] = [Math.floor(pixel / 32), pixel % 32];
    const at = 2 * row * 70 + 2 * x;
    const mean = (y.bytes[at] + y.bytes[at + 1] + y.bytes[at + 70] + y.bytes[at + 71]) / 4;
    const luma = (mean - 16) / 219;
    const red = luma + (2 * (1 - 0.299) * (v.bytes[row * 37 + x] - 128)) / 224;
    const blue = luma + (2 * (1 - 0.114) * (u.bytes[row * 35 + x] - 128)) / 224;
    const green = (luma - 0.299 * red - 0.114 * blue) / 0.587;
    [red, green, blue, 1].forEach((level, i) => {
      const expected = 255 * Math.min(1, Math.max(0, level));
      assert.ok(Math.abs(got[4 * pixel + i] - expected) < 0.51, `pixel ${pixel}, channel ${i}`);
    });
  }
});

test('a blend is the mean of its frames, however its window moves', () => {
  const random = seeded(2);
  /** @type {Frame[]} */
  const frames = Array.from({ length: 200 }, (_, number) => {
    const bytes = Uint8Array.from({ length: 32 }, (_, i) =>
      i % 4 === 3 || i < 4 ? 255 : random(256),
    );
    return { number, picture: new Int32Array(bytes.buffer), sprites: spriteState([]) };
  });
  const blender = new Blender(8);
  const out = new Int32Array(8);
  for (let round = 0; round < 300; round++) {
    const start = random(130);
    const window = frames.slice(start, start + 1 + random(64));
    blender.blend(window, out);
    channels(out).forEach((level, i) => {
      const sum = window.reduce((total, { picture }) => total + channels(picture)[i], 0);
      assert.ok(Math.abs(level - sum / window.length) < 0.7, `round ${round}, byte ${i}`);
    });
  }
});

test('the steady view blends whole turns of a rotation', () => {
  for (let count = 9; count <= 64; count++) {
    for (const pinned of [0, 1, 7]) {
      const objects = [...Array(count).keys()];
      const policy = { mode: 'rotate', step: 3, pinned };
      const frames = steadyFrameCount(
        spriteState([{ first: 0, count: 8, objects, room: 8 }], policy),
        8,
      );
      assert.equal(frames % (count - pinned), 0, `${count} objects, ${pinned} pinned`);
    }
  }
});

test('a flashing background is noticed at any period, and a cut to black and back is not', () => {
  /** @param {(frame: number) => boolean} lit */
  function strobes(lit) {
    const detector = new StrobeDetector();
    for (let frame = 0; frame < 60; frame++) {
      detector.add(new Int32Array(1000).fill(lit(frame) ? 0xff : 0), frame * 16);
    }
    return detector.strobing(60 * 16);
  }
  for (let period = 2; period <= 20; period++) {
    assert.ok(
      strobes((frame) => frame % period < period / 2),
      `period ${period}`,
    );
  }
  assert.ok(!strobes((frame) => frame < 20 || frame > 30));
});

test('line runs count what each object wanted and got on each line', () => {
  const runs = lineRuns([
    spriteState([{ first: 10, count: 8, objects: [2, 0, 1], room: 2 }]),
    spriteState([
      { first: 14, count: 4, objects: [1, 2], room: 1 },
      { first: 30, count: 1, objects: [5], room: 1 },
    ]),
  ]);
  const summary = runs.map(({ first, last, wanted, dropped, shares }) => {
    const objects = shares.map((share) => `${share.object}:${share.drawn}/${share.wanted}`);
    return `${first}-${last} ${wanted} ${dropped} ${objects.join(' ')}`;
  });
  assert.deepEqual(summary, [
    '10-13 3 1 0:1/1 1:0/1 2:1/1',
    '14-17 3 1 0:1/1 1:1/2 2:1/2',
    '30-30 1 0 5:1/1',
  ]);
});

/**
 * Plays a minute of frames, each late by up to `jitterMs`, and gives the share that was blended.
 * @param {number} displayHz
 * @param {number} jitterMs
 */
function blendedShare(displayHz, jitterMs) {
  const random = seeded(3);
  const pacer = new Pacer();
  const arrivals = Array.from(
    { length: 3600 },
    (_, i) => (i * 1000) / NTSC_FPS + random(jitterMs + 1),
  );
  let [arrived, shown, blended] = [0, 0, 0];
  for (let now = 0; shown < arrivals.length; now += 1000 / displayHz) {
    while (arrivals[arrived] <= now) arrived++;
    const taken = pacer.take(arrived - shown, NTSC_FPS / displayHz);
    shown += taken;
    if (taken > 1) blended += taken;
    assert.ok(shown <= arrived && arrived - shown <= MAX_WAITING);
  }
  return blended / arrivals.length;
}

test('a display that can keep up shows nearly every frame alone, despite jitter', () => {
  for (const displayHz of [59.94, 60, 75, 120, 144]) {
    for (const jitterMs of [0, 10, 40]) {
      assert.ok(blendedShare(displayHz, jitterMs) < 0.03, `${displayHz} Hz, ${jitterMs} ms`);
    }
  }
});

test('a 30 Hz display blends every pair', () => {
  assert.ok(blendedShare(30, 0) > 0.99);
});

test('the build embeds every file of the client', () => {
  const web = new URL('../../web/', import.meta.url);
  const build = readFileSync(new URL('meson.build', web), 'utf8');
  const served = readdirSync(web).filter((name) => /\.(html|js|css|svg)$/.test(name));
  const missing = served.filter((name) => !build.includes(`'${name}'`));
  assert.deepEqual(missing, ['types.js']);
});
