// The viewer's own choice between real flicker and a steady picture.

import { byId, setText } from './dom.js';
import { browserStore } from './storage.js';

/** @import {View} from "./screen.js" */

const EXPLANATIONS = {
  undecided:
    'Real flicker flashes fast, which can trigger seizures. You see stills until you choose.',
  steady: 'Frames are blended, so a sprite that flickers looks dimmer. Pause to see one frame.',
  real: 'Every frame is shown as the machine drew it.',
};

/** @param {(view: View) => void} onChange Is called at once, with the remembered choice. */
export function offerViews(onChange) {
  const buttons = { real: byId('view-real'), steady: byId('view-steady') };

  /** @param {View} view */
  function apply(view) {
    byId('view-choice').dataset.view = view;
    setText(byId('view-explanation'), EXPLANATIONS[view]);
    for (const [name, button] of Object.entries(buttons)) {
      button.setAttribute('aria-pressed', String(name === view));
    }
    onChange(view);
  }

  for (const view of /** @type {const} */ (['real', 'steady'])) {
    buttons[view].addEventListener('click', () => {
      browserStore.set('view', view);
      apply(view);
    });
  }
  const remembered = browserStore.get('view');
  apply(remembered === 'real' || remembered === 'steady' ? remembered : 'undecided');
}
