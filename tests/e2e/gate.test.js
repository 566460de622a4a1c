// The report on the command line, the gate, and comparing policies.
import assert from 'node:assert/strict';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { capture, DEMO, linesOf, listing } from './support/capture.js';
import { runFlickerd, scratchDirectory } from './support/daemon.js';
import { NES } from './support/machines.js';
import { decode } from './support/pictures.js';
import { assemble } from './support/programs.js';

const ROW = [assemble('row').path, '--skip', '10', '--frames', '120'];

/**
 * @param {string[]} args
 * @param {string} [cwd]
 */
const run = (args, cwd) => runFlickerd(['capture', ...args], { cwd });

test('the report and the CSV give twelve objects in room for eight their two thirds', () => {
  const outputs = ['--report', '-', '--csv', '-'];
  const { stdout, stderr } = capture([...ROW, '--policy', 'rotate,step=2', ...outputs]);
  const [json, heading, ...rows] = linesOf(stdout);
  const report = JSON.parse(json);
  assert.deepEqual([report.first_frame, report.frames, report.objects.length], [11, 120, 12]);
  assert.match(stderr, /12 objects \(tracked\), 12 flickering.*longest gap 2 frames/);

  const columns = heading.split(',').slice(1);
  assert.equal(rows.length, 12);
  rows.forEach((row, i) => {
    const cells = row.replace('"rotate,step=2",', '').split(',');
    assert.equal(cells.length, columns.length);
    const object = report.objects[i];
    assert.deepEqual([object.present, object.drawn, object.longest_gap], [120, 80, 2]);
    for (const name of columns.filter((column) => column in object)) {
      assert.equal(cells[columns.indexOf(name)], `${object[name]}`, name);
    }
  });
});

test('the gate passes at the longest gap, and fails one below it', () => {
  const cwd = scratchDirectory();
  const args = [...DEMO, '--skip', '10', '--gap-png', 'gap.png', '--report', 'report.json'];
  assert.equal(run([...args, '--max-gap', '4'], cwd).status, 0);
  assert.deepEqual(listing(cwd), ['report.json']);
  const failed = run([...args, '--max-gap', '3'], cwd);
  assert.equal(failed.status, 1);
  assert.match(
    failed.stderr,
    /object \d+ .*4 frames \(\d+-\d+\) on lines \d+-\d+, dropped by the chip/,
  );
  assert.deepEqual(listing(cwd), ['gap.png', 'report.json']);
});

test('--only narrows the gate, and its picture outlines just the missing object', () => {
  assert.equal(run([...ROW, '--max-gap', '0', '--only', 'x=0-170']).status, 0);
  const failed = run([...ROW, '--max-gap', '5', '--only', 'x=190-210', '--gap-png', '-']);
  assert.equal(failed.status, 1);
  assert.match(failed.stderr, /first exceeded in frame 16\n.*x 196, y 101.*120 frames \(11-130\)/);

  const [picture] = decode(['-i', '-'], failed.stdout, NES);
  for (let y = 0; y < NES.height; y++) {
    for (let x = 0; x < NES.width; x++) {
      const onBox = Math.max(Math.abs(x - 199.5), Math.abs(y - 104.5)) === 4.5;
      assert.equal(picture.readUIntBE(3 * (y * NES.width + x), 3) === 0xff00ff, onBox);
    }
  }
});

test('the gate never passes with nothing to judge', () => {
  /** @type {[string[], RegExp][]} */
  const cases = [
    [[...ROW, '--only', 'pattern=77'], /no object matched --only/],
    [[...DEMO, '--frames', '0'], /no object appeared/],
    [[assemble('jam').path], /jammed/],
  ];
  for (const [args, cause] of cases) {
    const { status, stderr } = run([...args, '--max-gap', '1000']);
    assert.match(stderr, cause);
    assert.equal(status, 2);
  }
});

test('--objects takes identities from RAM', () => {
  const table = 'count=12,x=0x203,y=0x200,stride=4,dy=1';
  const report = JSON.parse(`${capture([...ROW, '--objects', table, '--report', '-']).stdout}`);
  assert.equal(report.identity, 'table');
  const drawn = report.objects.map((/** @type {any} */ object) => object.drawn);
  assert.deepEqual(drawn, [...Array(8).fill(120), ...Array(4).fill(0)]);
});

/**
 * The row, gated with a table of one object that a script pokes. Its square is at (16, 101).
 * @param {string} script
 * @param {string[]} args
 */
function gateTable(script, ...args) {
  const table = ['--objects', 'count=1,x=$300,y=$301,active=$302', '--input', '-'];
  const { status, stdout } = runFlickerd(
    ['capture', ...ROW, ...table, '--max-gap', '4', '--report', '-', ...args],
    { input: script },
  );
  const objects = JSON.parse(`${stdout}`).objects;
  return [status, ...objects.map((/** @type {any} */ each) => [each.present, each.left_out])];
}

test('an entry of the table that is not in use has no gap, and keeps its one row', () => {
  const script = '1 poke $300 10 65 01\n21 poke $302 00\n31 poke $302 01\n41 poke $302 00\n';
  assert.deepEqual(gateTable(`${script}121 poke $302 01`), [0, [30, 0]]);
});

test('--only does not pass over an object that never had a sprite', () => {
  const demo = ['--demo', 'c64-rotation', '--policy', 'fixed', '--skip', '200'];
  assert.equal(run([...demo, '--max-gap', '4', '--only', 'colour=0-15']).status, 1);

  const late = '1 poke $300 10 10 01\n31 poke $301 65';
  assert.deepEqual(gateTable(late, '--only', 'pattern=1'), [1, [120, 20]]);
  assert.deepEqual(gateTable(late, '--only', 'pattern=2'), [2]);
  const brief = '21 poke $300 10 10 01\n23 poke $302 00';
  assert.deepEqual(gateTable(brief, '--only', 'pattern=2'), [2, [2, 2]]);
});

test('several policies give a file and a row each, and the worst status', () => {
  const cwd = scratchDirectory();
  const gaps = { fixed: 120, rotate: 4, 'rotate,step=4': 1, unlimited: 0 };
  const policies = Object.keys(gaps).flatMap((policy) => ['--policy', policy]);
  const args = [...ROW, ...policies, '--max-gap', '4', '--report', '{policy}.json'];
  const { status, stderr } = run(args, cwd);
  assert.equal(status, 1);
  assert.deepEqual(stderr.match(/under [^ ]+, --max-gap/g), ['under fixed, --max-gap']);
  for (const [policy, gap] of Object.entries(gaps)) {
    assert.match(stderr, new RegExp(`^${policy} +chip +12 +\\d+ +${gap} `, 'm'));
    const alone = capture([...ROW, '--policy', policy, '--report', '-']).stdout;
    assert.deepEqual(fs.readFileSync(join(cwd, `${policy}.json`)), alone);
  }
});
