// A captured video in Chromium's own player.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { capture } from '../e2e/support/capture.js';
import { assemble } from '../e2e/support/programs.js';
import { launchChromium } from './support/lab.js';

test('a WebM plays to its end, and seeks to the right frame', async (context) => {
  const browser = await launchChromium();
  context.after(() => browser.close());
  // The backdrop is red while A is held: here from 3.3 s to 3.7 s, far from any key frame.
  const args = [assemble('row').path, '--frames', '300', '--input', '-', '--webm', '-'];
  const webm = capture(args, { input: '200 buttons a\n220 buttons' }).stdout;

  const page = await browser.newPage();
  const seen = await page.evaluate(async (base64) => {
    const video = globalThis.document.createElement('video');
    /** @param {string} name */
    const event = (name) =>
      new Promise((resolve, reject) => {
        video.addEventListener(name, resolve, { once: true });
        video.onerror = () => reject(new Error(video.error?.message));
      });
    video.muted = true;
    video.src = `data:video/webm;base64,${base64}`;
    await event('loadeddata');
    const canvas = /** @type {any} */ (new globalThis.OffscreenCanvas(8, 8).getContext('2d'));
    const red = [];
    for (const time of [3.5, 1, 3.4, 4.5]) {
      video.currentTime = time;
      await event('seeked');
      canvas.drawImage(video, 0, 0);
      red.push(canvas.getImageData(4, 4, 1, 1).data[0] > 100);
    }
    await Promise.all([event('ended'), video.play()]);
    return { red, size: [video.videoWidth, video.videoHeight], seconds: video.duration.toFixed(2) };
  }, webm.toString('base64'));
  assert.deepEqual(seen, { red: [true, false, true, false], size: [585, 480], seconds: '4.99' });
});
