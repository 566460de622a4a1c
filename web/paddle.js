// Turns the first paddle of a machine that has any, as the pointer moves across the picture.

/** @import {Session} from "./session.js" */

const PADDLE_MAX = 255;

/**
 * @param {Session} session
 * @param {HTMLElement} picture
 */
export function offerPaddle(session, picture) {
  picture.addEventListener('pointermove', ({ offsetX }) => {
    if (!session.instance?.paddles || !session.commandable) return;
    const across = Math.min(Math.max(offsetX / picture.clientWidth, 0), 1);
    // The next move makes up for one that is lost.
    session.command('input', { paddle_a: Math.round(across * PADDLE_MAX) }).catch(() => {});
  });
}
