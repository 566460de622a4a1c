// Each machine's emulation against a libretro core for it.
import { readFileSync } from 'node:fs';

import { geometricMean, table, verdict } from './report.js';
import { race } from './versus.js';

/** @typedef {{machine: string, peer: string, core: string, options?: string[], roms: string[]}} Rival */

const MAX_RATIO = 1.5;

/** @param {import('./main.js').Inputs} inputs */
export async function machines({ rivals }) {
  if (!rivals) return 'The other machines are timed only with --rivals.';
  /** @type {Rival[]} */
  const list = JSON.parse(readFileSync(rivals, 'utf8'));
  const results = list.map(({ machine, peer, core, options, roms }) => {
    const races = roms.map((rom) => race(core, rom, options));
    const ours = geometricMean(races.map((it) => it.ours));
    const theirs = geometricMean(races.map((it) => it.peer));
    const worst = Math.max(...races.map((it) => it.ours / it.peer));
    const times = [ours.toFixed(0), theirs.toFixed(0), (ours / theirs).toFixed(2)];
    const names = races.map(({ name }) => name.replace(/\.\w+$/, '')).join(', ');
    return { worst, row: [`\`${machine}\``, peer, ...times, worst.toFixed(2), names] };
  });
  return table(
    'Every machine against its peer',
    ['machine', 'peer', 'flickerd, µs', 'peer, µs', 'ratio', 'worst', 'programs'],
    results.map(({ row }) => row),
    verdict(
      `at most ${MAX_RATIO} times the peer's time`,
      results.every(({ worst }) => worst <= MAX_RATIO),
    ),
  );
}
