// Puts the page together. Frames flow session -> player -> screen -> table; commands flow back
// through the session, whose state every panel shows.

import { byId } from './dom.js';
import { showHeading } from './heading.js';
import { Keyboard } from './keyboard.js';
import { Library } from './library.js';
import { LineTable } from './line-table.js';
import { showInAddressBar, takeLink } from './links.js';
import { attempt, showError, showSessionNotices } from './notices.js';
import { offerPaddle } from './paddle.js';
import { Player } from './player.js';
import { Screen } from './screen.js';
import { Session } from './session.js';
import { SettingsPanel } from './settings-panel.js';
import { offerSharing } from './share.js';
import { StreamStatus } from './stream-status.js';
import { Transport } from './transport.js';
import { Upload } from './upload.js';
import { offerViews } from './view-choice.js';

const canvas = byId('picture', HTMLCanvasElement);
const table = new LineTable();
const status = new StreamStatus();

const screen = new Screen(canvas, (frames) => {
  table.show(frames, session.instance?.limit ?? 0);
  if (screen.view === 'real') status.shown(frames.length);
  Object.assign(canvas.dataset, {
    frame: frames.at(-1)?.number ?? '',
    blended: frames.length,
    decoder: player.decoderName,
  });
});
const player = new Player(screen, {
  skipped: (frames) => status.skipped(frames),
  restart: () => attempt(() => session.refresh()),
  failed: showError,
});
/** @type {Session} */
const session = new Session(player);

const keyboard = new Keyboard(session);
const instancePanels = [new Transport(session), new SettingsPanel(session), keyboard];
const upload = new Upload(session, (rom) => run({ rom }));
const library = new Library(session, {
  runDemo(demo) {
    upload.dismiss();
    attempt(() => run({ demo }));
  },
  logIn: (token) => attempt(() => follow({ ...takeLink(), token })),
});

/** @param {{demo: string} | {rom: string}} program */
async function run(program) {
  keyboard.releaseAll();
  await session.create(program);
  canvas.focus({ preventScroll: true });
  scrollTo(0, 0);
}

/** @param {ReturnType<typeof takeLink>} link */
async function follow({ token, demo, watch }) {
  keyboard.releaseAll();
  if (token) session.useToken(token);
  if (watch) return session.watch(watch);
  await session.refresh();
  // Without the right, the demo stays in the address and opens once a token has been entered.
  if (demo && session.rights.can_create) await run({ demo });
}

session.addEventListener('change', () => {
  const { instance, ended } = session;
  showSessionNotices(session);
  showHeading(session);
  library.show();
  upload.offerSystems(session.systems);
  byId('intro').hidden = instance !== null || session.connection === 'connecting';
  byId('workbench').hidden = instance === null;
  if (!instance) return;
  screen.paused = instance.paused;
  for (const panel of instancePanels) panel.show(instance);
  if (ended === null) showInAddressBar(instance.instance);
});

offerPaddle(session, canvas);
offerSharing(session);
offerViews((view) => {
  screen.view = view;
  status.clearBlended();
});

// After a click the keys go back to the game. Someone who came by keyboard keeps their place.
byId('stage').addEventListener('click', ({ detail }) => {
  if (detail > 0 && getSelection()?.isCollapsed) canvas.focus({ preventScroll: true });
});

const followAddress = () => attempt(() => follow(takeLink()));
addEventListener('hashchange', followAddress);
followAddress();
