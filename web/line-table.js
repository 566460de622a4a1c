// The per-line table. Objects keep their places, so that the eye can follow one from frame to frame.

import { byId, element, setText } from './dom.js';
import { lineRuns } from './line-runs.js';

/** @import {Run, Share} from "./line-runs.js" */
/** @import {Frame, SpriteState} from "./types.js" */

export class LineTable {
  #caption = byId('lines-caption');
  #empty = byId('lines-empty');
  #rows = new Pool(byId('lines-body'), () => new Row());

  /**
   * @param {Frame[]} frames Those in the picture.
   * @param {number} limit
   */
  show(frames, limit) {
    const runs = lineRuns(frames.map((frame) => frame.sprites));
    this.#rows.resize(runs.length).forEach((row, i) => row.show(runs[i], limit));
    this.#empty.hidden = runs.length > 0 || frames.length === 0;
    setText(this.#caption, frames.length > 0 ? describe(frames) : '');
  }
}

/** @param {Frame[]} frames */
function describe(frames) {
  const { number, sprites } = frames[frames.length - 1];
  const which = frames.length > 1 ? `Frames ${frames[0].number}–${number}` : `Frame ${number}`;
  return `${which} · ${describePolicy(sprites)}`;
}

/** @param {SpriteState} sprites */
function describePolicy({ policy: { mode, step, pinned }, appliedBy }) {
  const details = `${mode === 'rotate' ? `, step ${step}` : ''}${pinned ? `, ${pinned} pinned` : ''}`;
  return `${mode}${details} · by the ${appliedBy}`;
}

/**
 * The children of one element. They are reused, as the table changes sixty times a second.
 * @template {{root: HTMLElement}} Item
 */
class Pool {
  #parent;
  #make;
  /** @type {Item[]} */
  #items = [];
  #attached = 0;

  /**
   * @param {HTMLElement} parent
   * @param {() => Item} make
   */
  constructor(parent, make) {
    this.#parent = parent;
    this.#make = make;
  }

  /** @param {number} count */
  resize(count) {
    while (this.#attached > count) this.#items[--this.#attached].root.remove();
    while (this.#attached < count) {
      this.#parent.append((this.#items[this.#attached++] ??= this.#make()).root);
    }
    return this.#items.slice(0, count);
  }
}

class Row {
  #lines = element('th', { scope: 'row' });
  #wanted = element('td');
  #dropped = element('td');
  #objects = element('td', { className: 'objects' });
  #marks = new Pool(this.#objects, () => new Mark());
  root = element('tr', {}, this.#lines, this.#wanted, this.#dropped, this.#objects);

  /**
   * @param {Run} run
   * @param {number} limit
   */
  show({ first, last, wanted, dropped, shares }, limit) {
    setText(this.#lines, first === last ? `${first}` : `${first}–${last}`);
    setText(this.#wanted, `${wanted} / ${limit}`);
    setText(this.#dropped, `${dropped}`);
    this.root.classList.toggle('crowded', wanted > limit);
    this.#marks.resize(shares.length).forEach((mark, i) => mark.show(shares[i]));
  }
}

/** One object on one run of lines. The style sheet writes its state or share under its number. */
class Mark {
  root = element('span', { className: 'mark', role: 'img' });
  #object = NaN;
  #percent = NaN;

  /** @param {Share} share */
  show({ object, wanted, drawn }) {
    const percent = Math.round((100 * drawn) / wanted);
    if (object === this.#object && percent === this.#percent) return;
    const name = object < 0 ? '?' : `${object}`;
    const state = drawn === wanted ? 'drawn' : drawn === 0 ? 'dropped' : 'partly';
    setText(this.root, name);
    this.root.title = `${name} ${state === 'partly' ? `drawn ${percent}% of the time` : state}`;
    if (percent !== this.#percent) Object.assign(this.root.dataset, { state, percent });
    this.#object = object;
    this.#percent = percent;
  }
}
