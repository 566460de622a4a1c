// The scripted player, who is the same for every emulator.

/** In the order of their bits in a script. */
const BUTTONS = ['a', 'b', 'select', 'start', 'up', 'down', 'left', 'right'];

/** Frames that get a game past its menus. They are not timed. */
export const WARM_UP = 700;

/** Start is left alone after this, as it would pause the game. */
const MENU_FRAMES = 400;

/**
 * What is held while the frame after `frame` runs: Start now and then, and later fire, jump and
 * a walk that goes further right than left.
 * @param {number} frame
 */
export function buttonsAfter(frame) {
  if (frame < MENU_FRAMES) return frame % 120 >= 100 && frame % 120 < 108 ? ['start'] : [];
  const held = [frame % 150 < 85 ? 'right' : 'left'];
  if (frame % 50 < 20) held.push('a');
  if (frame % 16 < 8) held.push('b');
  return held;
}

/** @param {number} frame */
function maskAfter(frame) {
  return buttonsAfter(frame).reduce((mask, name) => mask | (1 << BUTTONS.indexOf(name)), 0);
}

/** @param {number} frame */
export function buttonsChangeAfter(frame) {
  return maskAfter(frame) !== maskAfter(frame - 1);
}

/**
 * One byte a frame, as trial.h reads it.
 * @param {number} timedFrames
 */
export function script(timedFrames) {
  return Uint8Array.from({ length: WARM_UP + timedFrames }, (_, frame) => maskAfter(frame));
}
