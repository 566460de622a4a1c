// The watch link, which holds the instance's id and never a credential.

import { byId, setText } from './dom.js';
import { watchLink } from './links.js';

/** @import {Session} from "./session.js" */

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

/** @param {Session} session */
export function offerSharing(session) {
  const link = byId('share-link', HTMLInputElement);
  const outcome = byId('share-outcome');
  byId('share-loopback').hidden = !LOOPBACK.test(location.hostname);

  byId('share').addEventListener('click', () => {
    link.value = watchLink(session.instance?.instance ?? '');
    setText(outcome, '');
    byId('share-dialog', HTMLDialogElement).showModal();
    link.select();
  });
  byId('share-copy').addEventListener('click', () => {
    link.select();
    // navigator.clipboard is missing on plain http, which is what a classroom uses.
    const copied = document.execCommand('copy');
    setText(outcome, copied ? 'Copied.' : 'The link is selected: copy it by hand.');
  });
}
