// A network between the browser and the daemon that a test can cut.

import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { pipeline } from 'node:stream';

/** @param {number} target The daemon's port. */
export async function startRelay(target) {
  /** @type {import('node:net').Socket[]} */
  const sockets = [];
  let up = true;
  const server = createServer((socket) => {
    sockets.push(socket);
    if (up) pipeline(socket, connect(target, '127.0.0.1'), socket, () => {});
    else socket.destroy();
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return {
    port: /** @type {import('node:net').AddressInfo} */ (server.address()).port,
    cut() {
      up = false;
      for (const socket of sockets.splice(0)) socket.destroy();
    },
    mend() {
      up = true;
    },
  };
}
