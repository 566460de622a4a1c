// Usage: node tests/browser/bench.js [ROM]...
// Prints the CPU time that a frame costs the page, for the demo and each ROM, on both decoders.

import { readFileSync } from 'node:fs';
import { basename } from 'node:path';

import { Daemon } from '../e2e/support/daemon.js';
import { CLASS_HOST, launchChromium } from './support/lab.js';
import { Tab } from './support/tab.js';

const WARM_UP_FRAMES = 120;
const FRAMES = 300;

/**
 * Milliseconds a frame: in the page's layout, its whole main thread, its whole process.
 * @param {Tab} tab
 */
async function measure(tab) {
  const devtools = await tab.page.context().newCDPSession(tab.page);
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  const sample = async () => {
    const { metrics } = await devtools.send('Performance.getMetrics');
    return Object.fromEntries([
      ['frame', await tab.frame()],
      ...metrics.map((it) => [it.name, it.value]),
    ]);
  };
  await tab.reaches((await tab.frame()) + WARM_UP_FRAMES);
  const start = await sample();
  await tab.page.waitForTimeout((FRAMES * 1000) / 60);
  const end = await sample();
  const cost = (/** @type {string} */ name) =>
    Number(((1000 * (end[name] - start[name])) / (end.frame - start.frame)).toFixed(2));
  return {
    layout: cost('LayoutDuration'),
    mainThread: cost('TaskDuration'),
    process: cost('ProcessTime'),
  };
}

const daemon = await Daemon.start({ args: ['--allow-host', CLASS_HOST] });
const browser = await launchChromium();
const results = [];
for (const path of [undefined, ...process.argv.slice(2)]) {
  const upload = path && (await daemon.upload(readFileSync(path), { name: basename(path) }));
  for (const [host, view] of [
    ['127.0.0.1', 'Show real flicker'],
    [CLASS_HOST, 'Show real flicker'],
    [CLASS_HOST, 'Steady view'],
  ]) {
    const { instance, title } = await daemon.call(
      'create',
      upload ? { rom: upload.rom } : { demo: 'nes-rotation' },
    );
    const tab = new Tab(await browser.newPage());
    await tab.page.goto(`http://${host}:${daemon.port}/#watch=${instance}`);
    await tab.button(view).click();
    const costs = await measure(tab);
    results.push({ title, decoder: await tab.canvas.getAttribute('data-decoder'), view, ...costs });
    await tab.page.close();
    await daemon.call('close', { instance });
  }
}
console.table(results);
await browser.close();
await daemon.stop();
