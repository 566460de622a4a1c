// Capture on a daemon: through `--server`, and by a plain form.
import assert from 'node:assert/strict';
import { execFile, execFileSync } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { createServer } from 'node:tls';
import { promisify } from 'node:util';

import { capture, DEMO, folderOf, listing, postForm } from './support/capture.js';
import { BINARY, runFlickerd, scratchDirectory, withDaemon } from './support/daemon.js';
import { assemble } from './support/programs.js';

const row = assemble('row');
const demo = DEMO[1];

/**
 * All that a run leaves behind.
 * @param {string[]} args
 * @param {string} token
 */
function outcome(args, token) {
  const cwd = folderOf({ script: '20 tap a\r\n', bad: '20 poke 0x8000 00', empty: '' });
  const run = runFlickerd(['capture', ...args], {
    cwd,
    env: { ...process.env, FLICKERD_TOKEN: token },
  });
  return { ...run, files: listing(cwd).map((name) => [name, fs.readFileSync(join(cwd, name))]) };
}

test(
  '--server gives the same files, messages and status as a local run',
  withDaemon(async (daemon) => {
    const all = '--webm v --png %d.png --png last --lines l --report r --csv c --peek 0:32';
    /** @type {[string[], string, number][]} */
    const cases = [
      [[row.path], `--input script --skip 18 --frames 4 --outline --blend 2 ${all}`, 0],
      [DEMO, '--frames 20 --webm -', 0],
      [DEMO, '--policy fixed --policy fair --max-gap 9 --gap-png {policy} --csv -', 1],
      [[assemble('jam').path], '--lines l', 2],
      [[row.path], '--input bad --lines l', 2],
      [['empty'], '--lines l', 2],
    ];
    for (const [program, options, status] of cases) {
      const args = [...program, ...options.split(' ')];
      const local = outcome(args, '');
      assert.equal(local.status, status, local.stderr);
      assert.deepEqual(outcome([...args, '--server', `${daemon.url}/`], daemon.token), local);
    }
    assert.deepEqual((await daemon.call('list_roms')).roms, []);
    assert.match(outcome([...DEMO, '--server', daemon.url], '').stderr, /FLICKERD_TOKEN/);
  }),
);

test(
  'a plain form gets the output, and never a whole response for a failure',
  withDaemon(async (daemon) => {
    /** @param {import('./support/capture.js').Files} fields */
    const post = (fields) => postForm(`${daemon.url}/capture`, fields, daemon.token);
    const video = await post({ file: row.bytes, frames: '20', webm: '-' });
    assert.equal(video.headers.get('content-type'), 'video/webm');
    const local = capture([row.path, '--frames', '20', '--webm', '-']).stdout;
    assert.deepEqual(Buffer.from(await video.arrayBuffer()), local);
    await assert.rejects(post({ demo, 'max-gap': '3', report: '-' }).then((it) => it.text()));

    /** @type {[Record<string, string>, number, RegExp][]} */
    const cases = [
      [{ demo, 'max-gap': '4' }, 200, /longest gap 4/],
      [{ demo, 'max-gap': '3' }, 422, /first exceeded/],
      [{ demo, input: '5 poke 0x8000 00' }, 400, /line 1: there is no RAM/],
      [{ demo, png: join(daemon.data, 'a.png') }, 400, /writes no files/],
      [{ demo, firmware: daemon.data }, 400, /no option/],
      [{ demo, frames: '1000001' }, 429, /limit of 1000000/],
      [{ demo: 'none' }, 404, /unknown demo/],
    ];
    for (const [fields, status, text] of cases) {
      const response = await post(fields);
      assert.match(await response.text(), text);
      assert.equal(response.status, status);
    }
    const part = '--b\r\nContent-Disposition: form-data; name="demo"\r\n\r\nx\r\n--b';
    for (let length = 0; length <= part.length; length++) {
      assert.equal((await daemon.request('POST', '/capture', part.slice(0, length))).status, 400);
    }
  }),
);

test(
  'captures queue within a limit, and callers that leave cancel theirs',
  withDaemon(async (daemon) => {
    const threads = () => fs.readdirSync(`/proc/${daemon.child.pid}/task`).length;
    const idle = threads();
    const leave = new AbortController();
    /** @param {Record<string, string>} fields */
    const post = (fields) =>
      postForm(`${daemon.url}/capture`, { demo, ...fields }, daemon.token, leave.signal);

    // One is held back by a reader that takes nothing, and the others have nothing to send yet.
    await post({ frames: '1000000', lines: '-' });
    const others = Array.from({ length: 64 }, () => post({ frames: '1000000' }));
    assert.equal((await Promise.race(others)).status, 429);
    while (threads() < idle + 4) await sleep(20);
    assert.equal(threads(), idle + 4);

    leave.abort();
    await Promise.allSettled(others);
    for (let tries = 0; threads() > idle; tries++) {
      assert.ok(tries < 400, 'the captures run on');
      await sleep(50);
    }
    assert.equal(outcome([...DEMO, '--server', daemon.url], daemon.token).status, 0);

    // The daemon has to stop cleanly with this one under way.
    await postForm(`${daemon.url}/capture`, { demo, frames: '1000000', lines: '-' }, daemon.token);
  }),
);

test(
  'https needs a trusted certificate, and a download that is cut off leaves no file',
  withDaemon(async (daemon) => {
    const keys = scratchDirectory();
    const request = 'req -x509 -newkey ed25519 -nodes -keyout key -out cert -subj /CN=127.0.0.1';
    execFileSync('openssl', request.split(' '), { cwd: keys, stdio: 'ignore' });
    const [key, cert] = ['key', 'cert'].map((name) => fs.readFileSync(join(keys, name)));
    const proxy = createServer({ key, cert }, (client) => {
      const upstream = connect(daemon.port, '127.0.0.1');
      client.on('error', () => {}).on('close', () => upstream.destroy());
      client.pipe(upstream).on('error', () => {});
      upstream.on('data', (bytes) =>
        upstream.bytesRead > 500_000 ? client.destroy() : client.write(bytes),
      );
    });
    await once(proxy.listen(0, '127.0.0.1').unref(), 'listening');
    const { port } = /** @type {import('node:net').AddressInfo} */ (proxy.address());

    const cwd = scratchDirectory();
    /**
     * @param {string} frames
     * @param {string} CURL_CA_BUNDLE
     */
    const run = (frames, CURL_CA_BUNDLE) =>
      promisify(execFile)(
        BINARY,
        [
          'capture',
          ...DEMO,
          '--frames',
          frames,
          '--lines',
          'l',
          '--server',
          `https://127.0.0.1:${port}`,
        ],
        { cwd, env: { FLICKERD_TOKEN: daemon.token, CURL_CA_BUNDLE } },
      );
    await assert.rejects(run('10', ''), { code: 2, stderr: /certificate/ });
    await assert.rejects(run('10000', join(keys, 'cert')), { code: 2, stderr: /cut off/ });
    assert.deepEqual(listing(cwd), []);
    await run('10', join(keys, 'cert'));
    assert.deepEqual(listing(cwd), ['l']);
    proxy.close();
  }),
);
