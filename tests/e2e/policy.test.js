// Changing the policy of a live instance. The shares of each mode are tested in tests/unit.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { withDaemon } from './support/daemon.js';
import { DEMO, objects, range, SETTLED, startMachine, startProgram } from './support/machines.js';

const MODES = ['fixed', 'rotate', 'reverse', 'shuffle', 'fair', 'unlimited'];

/**
 * @param {import("./support/machines.js").Caller} machine
 * @param {number} count
 */
async function nextDumps(machine, count) {
  const dumps = [];
  while (dumps.length < count) {
    await machine.call('step');
    dumps.push(await machine.call('dump_lines'));
  }
  return dumps;
}

test(
  "an upload's dump says what hardware drew and dropped",
  withDaemon(async (daemon) => {
    const machine = await startProgram(daemon, 'row');
    await machine.call('step', { frames: SETTLED });
    const { sprites, lines, ...dump } = await machine.call('dump_lines');
    assert.deepEqual(
      [dump.frame, dump.system, dump.limit, dump.policy.mode, dump.applied_by, dump.overflow],
      [SETTLED, 'nes', 8, 'native', 'program', true],
    );
    assert.deepEqual(
      sprites.map((/** @type {any} */ { slot, x, y, w, h }) => [slot, x, y, w, h]),
      range(0, 11).map((slot) => [slot, 16 + 20 * slot, 101, 8, 8]),
    );
    assert.deepEqual(
      lines,
      range(101, 108).map((line) => ({ line, drawn: range(0, 7), dropped: range(8, 11) })),
    );
  }),
);

for (const kind of ['demo', 'upload']) {
  test(
    `every mode takes hold of a running ${kind} within two frames`,
    withDaemon(async (daemon) => {
      const machine = await (kind === 'demo' ? startMachine(daemon) : startProgram(daemon, 'row'));
      await machine.call('step', { frames: SETTLED });
      for (const mode of MODES) {
        const policy = { mode, step: 4, pinned: 2 };
        const byChip = kind === 'upload' || mode === 'fair' || mode === 'unlimited';
        const reply = await machine.call('set_policy', { policy });
        assert.deepEqual([reply.policy, reply.applied_by], [policy, byChip ? 'chip' : 'program']);

        const dumps = (await nextDumps(machine, 31)).slice(1);
        for (const dump of dumps) {
          assert.deepEqual([dump.policy, dump.applied_by], [policy, reply.applied_by]);
          assert.deepEqual(objects(dump, 'drawn').slice(0, 2), [0, 1]);
          assert.equal(objects(dump, 'dropped').length, mode === 'unlimited' ? 0 : 4);
        }
        const seen = new Set(dumps.flatMap((dump) => objects(dump, 'drawn')));
        assert.equal(seen.size, mode === 'fixed' ? 8 : 12, mode);
      }
      const { policy } = await machine.call('set_policy', { policy: { mode: 'native' } });
      assert.equal(policy.mode, kind === 'demo' ? 'rotate' : 'native');
    }),
  );
}

test(
  "a crowded program's RAM is the same under every override",
  withDaemon(async (daemon) => {
    const memories = new Set();
    for (const mode of ['native', ...MODES]) {
      const machine = await startProgram(daemon, 'swarm', { policy: { mode } });
      await machine.call('step', { frames: 200 });
      memories.add((await machine.call('peek', { address: 0, length: 0x2008 })).hex);
    }
    assert.equal(memories.size, 1);
  }),
);

test(
  'a downloaded demo keeps its settings when it runs as a plain file',
  withDaemon(async (daemon) => {
    const policy = { mode: 'rotate', step: 3, pinned: 1 };
    const demo = await startMachine(daemon, { demo: DEMO, policy, params: { objects: 17 } });
    const { rom } = await daemon.upload(Buffer.from((await demo.call('get_rom')).base64, 'base64'));
    const plain = await startMachine(daemon, { rom });

    /** @param {any} dump */
    const positions = (dump) => dump.sprites.map((/** @type {any} */ sprite) => sprite.x);
    const expected = (await nextDumps(demo, 20)).map(positions);
    assert.equal(expected.at(-1).length, 17);
    assert.deepEqual((await nextDumps(plain, 20)).map(positions), expected);
  }),
);

test(
  "every demo's download is known again by its name and content",
  withDaemon(async (daemon) => {
    for (const { id, system } of (await daemon.call('list_demos')).demos) {
      const { name, base64 } = await (await startMachine(daemon, { demo: id })).call('get_rom');
      assert.match(name, new RegExp(`^${id}.*\\.\\w+$`));
      assert.equal((await daemon.upload(Buffer.from(base64, 'base64'), { name })).system, system);
    }
  }),
);
