// What each output of `flickerd capture` costs, here and through a daemon.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';

import { BINARY, scratchDirectory } from '../e2e/support/daemon.js';
import { assemble } from '../e2e/support/programs.js';
import { DEMO, withDaemon } from './meters.js';
import { table, verdict } from './report.js';

const NES_FPS = 60.0988;
const HOUR = Math.round(3600 * NES_FPS);
const ROUNDS = 3;

/**
 * CPU microseconds a frame and peak megabytes, from GNU time.
 * @param {string[]} args
 * @param {number} frames
 * @param {string} [token]
 */
function measure(args, frames, token = '') {
  const run = spawnSync('time', ['-f', '%U %S %M', BINARY, 'capture', ...args], {
    cwd: scratchDirectory(),
    env: { ...process.env, FLICKERD_TOKEN: token },
    encoding: 'utf8',
  });
  if (run.status !== 0) throw run.error ?? new Error(run.stderr);
  const [user, system, kilobytes] = run.stderr.trim().split(/\s/).slice(-3).map(Number);
  return { cost: ((user + system) * 1e6) / frames, megabytes: kilobytes / 1024 };
}

/**
 * Coarser than meters.js's count, but it includes the threads that have ended.
 * @param {import('../e2e/support/daemon.js').Daemon} daemon
 */
function ticksInMicroseconds(daemon) {
  const [user, system] = readFileSync(`/proc/${daemon.child.pid}/stat`, 'utf8')
    .split(' ')
    .slice(13);
  return (Number(user) + Number(system)) * 10_000;
}

/** @type {Record<string, [number, (frames: string) => string[]]>} */
const OUTPUTS = {
  'bare emulation': [10000, (frames) => ['--skip', frames, '--frames', '0']],
  '`--report`': [10000, (frames) => ['--frames', frames, '--report', 'out']],
  '`--lines`': [5000, (frames) => ['--frames', frames, '--lines', '/dev/null']],
  '`--webm`': [1200, (frames) => ['--frames', frames, '--webm', 'out']],
  '`--png` of each frame': [300, (frames) => ['--frames', frames, '--png', '%d']],
};

/**
 * The best of some rounds, in each of which the outputs take turns.
 * @param {(args: string[], frames: number) => number} cost
 */
function costsOf(cost) {
  const rounds = Array.from({ length: ROUNDS }, () =>
    Object.values(OUTPUTS).map(([frames, args]) => cost(args(`${frames}`), frames)),
  );
  return rounds[0].map((_, i) => Math.min(...rounds.map((round) => round[i])));
}

/** @param {{roms: string[]}} inputs */
export async function capture({ roms }) {
  const demo = ['--demo', DEMO];
  const programs = [demo, ...[assemble('swarm').path, ...roms].map((path) => [path])];
  const costs = programs.map((program) =>
    costsOf((args, frames) => measure([...program, ...args], frames).cost),
  );
  const remote = await withDaemon(async (daemon) =>
    costsOf((args, frames) => {
      const before = ticksInMicroseconds(daemon);
      const { cost } = measure([...demo, ...args, '--server', daemon.url], frames, daemon.token);
      return cost + (ticksInMicroseconds(daemon) - before) / frames;
    }),
  );
  const everything = ['--webm', 'video', '--lines', '/dev/null', '--report', 'report'];
  const { megabytes } = measure([...demo, '--frames', `${HOUR}`, ...everything], HOUR);

  const overhead = Math.max(...costs.map(([bare, report]) => report / bare - 1));
  const speed = 1e6 / NES_FPS / costs[0][Object.keys(OUTPUTS).indexOf('`--webm`')];
  const names = programs.map((program) => basename(program[program.length - 1]));
  names.push(`${DEMO} with \`--server\`, both ends`);
  return table(
    'Capture: CPU microseconds a frame',
    ['', ...Object.keys(OUTPUTS)],
    [...costs, remote].map((row, i) => [names[i], ...row.map((cost) => cost.toFixed(0))]),
    `A report adds at most ${(100 * overhead).toFixed(0)}%. ${verdict('25%', overhead <= 0.25)}`,
    `WebM of the demo runs at ${speed.toFixed(0)}x real time. ${verdict('25x', speed >= 25)}`,
    `An hour of video, dumps and report peaks at ${megabytes.toFixed(0)} MB. ${verdict('50 MB', megabytes < 50)}`,
  );
}
