// Names the machine on screen.

import { byId, counted, setText } from './dom.js';

/** @import {Session} from "./session.js" */

/** @param {Session} session */
export function showHeading({ instance, control, ended }) {
  byId('share').hidden = !instance || ended !== null;
  byId('viewer-badge').hidden = !instance || control;
  if (!instance) return;
  const { title, system, region, demo, mapper, limit } = instance;
  const facts = [`${system} ${region}`.toUpperCase()];
  if (demo === null && mapper !== 'none') facts.push(`mapper ${mapper}`);
  if (limit) facts.push(`${counted(limit, 'sprite')} a line`);
  document.title = `${title} · flickerd`;
  setText(byId('title'), title);
  setText(byId('facts'), facts.join(' · '));
}
