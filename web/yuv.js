// Turns a decoded VP8 frame, which is twice the native size, back into native pixels.

/** @import {Picture} from "./types.js" */
/** @typedef {{bytes: Uint8Array, stride: number}} Plane */

// BT.601 limited range, in 16.16 fixed point. Luma's factor takes the sum of four samples.
const ONE = 1 << 16;
const LUMA = Math.round((255 / 219 / 4) * ONE);
const CHROMA = (255 / 224) * ONE;
const RED_V = Math.round(1.402 * CHROMA);
const GREEN_U = Math.round(0.344136 * CHROMA);
const GREEN_V = Math.round(0.714136 * CHROMA);
const BLUE_U = Math.round(1.772 * CHROMA);

export const OPAQUE = 0xff << 24;

/** @param {number} fixed */
function toByte(fixed) {
  return fixed < 0 ? 0 : fixed >= 256 * ONE ? 255 : fixed >> 16;
}

/**
 * Each native pixel owns a 2x2 of luma, which is averaged, and one sample of each chroma plane.
 * @param {{y: Plane, u: Plane, v: Plane}} planes
 * @param {number} codedWidth
 * @param {number} codedHeight
 * @returns {Picture}
 */
export function toNativePicture({ y, u, v }, codedWidth, codedHeight) {
  const width = codedWidth >> 1;
  const height = codedHeight >> 1;
  const picture = new Int32Array(width * height);
  const luma = new DataView(y.bytes.buffer, y.bytes.byteOffset, y.bytes.length);
  for (let row = 0; row < height; row++) {
    const uRow = u.bytes.subarray(row * u.stride);
    const vRow = v.bytes.subarray(row * v.stride);
    convertRow(
      picture.subarray(row * width, (row + 1) * width),
      luma,
      2 * row * y.stride,
      y.stride,
      uRow,
      vRow,
    );
  }
  return picture;
}

/**
 * @param {Picture} out
 * @param {DataView} luma
 * @param {number} top Where the upper of the two luma rows starts.
 * @param {number} stride
 * @param {Uint8Array} uRow
 * @param {Uint8Array} vRow
 */
function convertRow(out, luma, top, stride, uRow, vRow) {
  for (let x = 0; x < out.length; x++, top += 2) {
    const upper = luma.getUint16(top, true);
    const lower = luma.getUint16(top + stride, true);
    const sum = (upper & 0xff) + (upper >> 8) + (lower & 0xff) + (lower >> 8);
    const grey = (sum - 4 * 16) * LUMA + ONE / 2;
    const u = uRow[x] - 128;
    const v = vRow[x] - 128;
    out[x] =
      toByte(grey + RED_V * v) |
      (toByte(grey - GREEN_U * u - GREEN_V * v) << 8) |
      (toByte(grey + BLUE_U * u) << 16) |
      OPAQUE;
  }
}
