// Many viewers of one instance: joining late, and falling behind.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';

import { withDaemon } from './support/daemon.js';
import { DEMO, range, startMachine, startProgram } from './support/machines.js';

/** @typedef {import("./support/socket.js").Socket} Socket */

/**
 * @param {import("./support/daemon.js").Daemon} daemon
 * @param {object} params
 */
async function watch(daemon, params) {
  const viewer = await daemon.connect({ token: null });
  await viewer.call('watch', params);
  await viewer.until(() => viewer.messages.length);
  return viewer;
}

/**
 * @param {Socket} viewer
 * @param {number} count
 */
function moreFrames(viewer, count) {
  const total = viewer.messages.length + count;
  return viewer.until(() => viewer.messages.length >= total);
}

/**
 * The messages that do not follow on from the one before, with how many frames each leaves out.
 * @param {Socket} viewer
 */
function jumps({ messages }) {
  return messages
    .slice(1)
    .map(({ key, frame }, i) => ({ key, frames: frame - messages[i].frame - 1 }))
    .filter((jump) => jump.frames);
}

test(
  'a class shares one encode, and its joins cause at most two key frames a second',
  withDaemon(async (daemon) => {
    const machine = await startMachine(daemon, { demo: DEMO, paused: false });
    const started = performance.now();
    const viewers = [];
    while (viewers.length < 40) {
      viewers.push(await watch(daemon, { instance: machine.instance }));
      await moreFrames(viewers[0], 2);
    }
    const { frame, viewers: count } = await machine.call('pause');
    const halfSeconds = (performance.now() - started) / 500;
    assert.equal(count, 40);

    const stream = viewers[0].messages;
    for (const viewer of viewers) {
      await viewer.until(() => viewer.messages.at(-1)?.frame === frame);
      assert.equal(viewer.messages[0].key, true);
      assert.deepEqual(jumps(viewer), []);
      assert.deepEqual(
        viewer.messages.map((message) => message.vp8),
        stream.slice(-viewer.messages.length).map((message) => message.vp8),
      );
    }
    assert.ok(stream.filter((message) => message.key).length <= 1 + halfSeconds);
  }),
);

test(
  'a viewer that stops acknowledging is skipped ahead and told so, and the others lose nothing',
  withDaemon(async (daemon) => {
    const { instance } = await startMachine(daemon, { demo: DEMO, paused: false });
    const healthy = await watch(daemon, { instance });
    const slow = await watch(daemon, { instance, acks: true });
    await moreFrames(healthy, 200);
    assert.equal(slow.messages.length, 60);
    await assert.rejects(slow.call('ack', { messages: 61 }), /from 0 to 60/);

    slow.notify('ack', { messages: 60 });
    const { frames } = await slow.notification('skipped');
    await moreFrames(slow, 5);
    assert.deepEqual(jumps(slow), [{ key: true, frames }]);
    assert.deepEqual(jumps(healthy), []);
  }),
);

test(
  'so is one that stops reading',
  withDaemon(async (daemon) => {
    const machine = await startProgram(daemon, 'swarm', { paused: false });
    const healthy = await watch(daemon, { instance: machine.instance });
    const stalled = await watch(daemon, { instance: machine.instance });
    stalled.ws.pause();
    await moreFrames(healthy, 240);

    stalled.ws.resume();
    const { frames } = await stalled.notification('skipped');
    await moreFrames(stalled, 5);
    assert.deepEqual(jumps(stalled), [{ key: true, frames }]);
    assert.deepEqual(jumps(healthy), []);
  }),
);

test(
  'a socket watches one instance at a time',
  withDaemon(async (daemon) => {
    const first = await startMachine(daemon, { demo: DEMO, paused: false });
    const second = await startMachine(daemon);
    await second.call('step', { frames: 5000 });
    const viewer = await watch(daemon, { instance: first.instance });

    await viewer.call('watch', { instance: second.instance });
    await second.call('step', { frames: 3 });
    await viewer.call('unwatch');
    await second.call('step');
    await viewer.call('whoami');
    const frames = viewer.messages.map((message) => message.frame);
    assert.deepEqual(frames.slice(frames.indexOf(5000)), range(5000, 5003));
    assert.equal((await first.call('get')).viewers, 0);
  }),
);

test(
  'a viewer that left before its picture came does not keep the next one from a paused instance',
  withDaemon(async (daemon) => {
    const socket = await daemon.connect();
    // Leaving races with the key frame, so it gets several chances to win.
    for (let round = 0; round < 20; round++) {
      const machine = await startMachine(socket);
      await Promise.all([machine.call('watch'), socket.call('unwatch')]);
      await machine.call('get');
      const { messages } = await watch(daemon, { instance: machine.instance });
      assert.deepEqual([messages[0].key, messages[0].frame], [true, 0]);
      await machine.call('close');
    }
  }),
);

test(
  'a batch that watches and steps gets every frame',
  withDaemon(async (daemon) => {
    const { instance } = await startMachine(daemon);
    const socket = await daemon.connect();
    const batch = [
      { method: 'watch', params: { instance } },
      { method: 'step', params: { instance, frames: 5 }, id: 'step' },
      ...range(1, 98).map(() => ({ method: 'rpc.discover' })), // lets the step get ahead
    ];
    socket.ws.send(JSON.stringify(batch.map((call) => ({ jsonrpc: '2.0', ...call }))));
    await socket.until(() => socket.strayReplies.length);
    assert.deepEqual(
      socket.messages.map((message) => message.frame),
      range(0, 5),
    );
  }),
);

test(
  'a client that never reads its replies is dropped before they fill the memory',
  withDaemon(async (daemon) => {
    const socket = await daemon.connect();
    const machine = await startMachine(daemon);
    socket.ws.pause();
    const params = { instance: machine.instance, address: 0, length: 0x10000 };
    const calls = Promise.allSettled(range(1, 500).map(() => socket.call('peek', params)));
    const metrics = async () => (await daemon.request('GET', '/metrics')).text;
    for (let tries = 0; !/^flickerd_connections 1$/m.test(await metrics()); tries++) {
      assert.ok(tries < 600, 'it is still connected');
      await setTimeout(100);
    }
    socket.ws.resume();
    assert.equal((await calls).at(-1)?.status, 'rejected');
  }),
);
