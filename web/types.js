// The shapes that modules share. Only the type checker reads this file.

/** @typedef {{mode: string, step: number, pinned: number}} Policy */
/** @typedef {"program" | "chip"} AppliedBy */
/** @typedef {{server: boolean, can_create: boolean, can_upload: boolean}} Rights */
/** @typedef {{name: string, description: string, min: number, max: number}} Parameter */
/** @typedef {{id: string, name: string}} System */
/** @typedef {{id: string, system: string, title: string, summary: string, params: Parameter[]}} Demo */

/**
 * An instance, as the server describes it (docs/protocol.md).
 * @typedef {object} Description
 * @property {string} instance
 * @property {string} system
 * @property {string} region
 * @property {number | string} mapper
 * @property {string | null} demo
 * @property {string} title
 * @property {string[]} notes
 * @property {number} width
 * @property {number} height
 * @property {number} pixel_aspect
 * @property {number} fps
 * @property {number} limit
 * @property {string[]} buttons
 * @property {string[]} keys
 * @property {number} paddles
 * @property {number} players
 * @property {boolean} paused
 * @property {boolean} jammed
 * @property {number} [jammed_at]
 * @property {string} [needs]
 * @property {number} viewers
 * @property {Policy} policy
 * @property {AppliedBy} applied_by
 * @property {{mode: string, applied_by: AppliedBy}[]} modes
 * @property {Record<string, number>} params
 */

/** @typedef {{slot: number, object: number, x: number, y: number, w: number, h: number}} Sprite */
/** @typedef {{first: number, count: number, entries: {sprite: Sprite, dropped: boolean}[]}} Band */
/** @typedef {{policy: Policy, appliedBy: AppliedBy, bands: Band[]}} SpriteState */

/** @typedef {Int32Array} Picture Native size; in memory, each pixel is the bytes R, G, B, A. */
/** @typedef {{number: number, picture: Picture, sprites: SpriteState}} Frame */

/**
 * @typedef {object} Decoder
 * @property {string} name
 * @property {(vp8: Uint8Array, key: boolean) => Promise<Picture>} decode Settles in call order.
 */

export {};
