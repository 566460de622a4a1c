// What machines other than the NES ask of the page: a keyboard, more buttons, and being named.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';

import { keyMap } from '../../web/key-map.js';
import { Lab } from './support/lab.js';
import { eventually } from './support/tab.js';

const READINGS = 0x9000;

/** A Spectrum snapshot that keeps copying the keys from Caps Shift to V, then the joystick. */
function keyboardProbe() {
  const [HEADER, RAM_START, CODE, STACK] = [27, 0x4000, 0x8000, 0xff00];
  const snapshot = Buffer.alloc(HEADER + 0xc000);
  snapshot.writeUInt16LE(STACK, 23);
  snapshot[25] = 1; // The interrupt mode.
  snapshot.writeUInt16LE(CODE, HEADER + STACK - RAM_START);
  const program = [
    [0x3e, 0xfe, 0xdb, 0xfe], // ld a,$FE; in a,($FE)
    [0x2f, 0xe6, 0x1f, 0x32, 0x00, 0x90], // cpl; and $1F; ld ($9000),a
    [0xdb, 0x1f, 0x32, 0x01, 0x90], // in a,($1F); ld ($9001),a
    [0xc3, 0x00, 0x80], // jp $8000
  ];
  snapshot.set(program.flat(), HEADER + CODE - RAM_START);
  return snapshot;
}

describe('another machine', () => {
  const lab = new Lab();

  test('is chosen where the file misleads, and has its keyboard and joystick', async () => {
    const tab = await lab.openLibrary();
    await tab.drop('probe.sms', keyboardProbe());
    await tab.says('Loaded probe.sms');
    const misnamed = await tab.instance();
    await tab.page.getByText('Load it differently').click();
    await tab.page.getByRole('combobox', { name: 'Machine' }).selectOption('zx');
    await tab.button('Try again').click();
    const params = { instance: await tab.instance(misnamed), address: READINGS, length: 2 };
    const readings = async () => (await lab.daemon.call('peek', params)).hex;
    const { keyboard } = tab.page;

    await tab.canvas.click();
    await keyboard.down('v');
    await keyboard.down('x');
    await eventually(readings, '1010'); // V, and fire.
    await keyboard.up('x');
    await tab.page.getByRole('checkbox').check();
    await tab.canvas.click();
    await keyboard.down('x');
    await eventually(readings, '1400'); // V and X.
  });

  test('has a key for every button', async () => {
    for (const { id } of (await lab.daemon.call('list_demos')).demos) {
      const machine = await lab.daemon.call('create', { demo: id, paused: true });
      const bindings = [...keyMap(machine, false).values()];
      const buttons = bindings.flatMap((it) =>
        'button' in it && it.player === 1 ? it.button : [],
      );
      assert.deepEqual(buttons.sort(), machine.buttons.sort(), id);
    }
  });
});
