import { load } from 'physics-web/full';
import { App } from './app.js';
import { listenForFiles } from './input/files.js';
import { Keyboard } from './input/keyboard.js';
import { Pad } from './input/pad.js';
import { Pointer } from './input/pointer.js';
import { readLink } from './link.js';
import { element } from './panels/dom.js';
import { Hud } from './panels/hud.js';
import { Inspector } from './panels/inspector.js';
import { Library } from './panels/library.js';
import { Transport } from './panels/transport.js';
import { View } from './view/view.js';

/** Puts the page together, and runs its frames. */
export async function start(module: ArrayBuffer): Promise<void> {
  const canvas = element('canvas', HTMLCanvasElement);
  const link = readLink(location.search);
  const app = new App(await load(module), new View(canvas, link.quality), link);
  const [keyboard, pad, pointer] = [new Keyboard(app, canvas), new Pad(app), new Pointer(app, canvas)];
  const panels = [new Library(app), new Hud(app), new Transport(app), new Inspector(app)];
  listenForFiles(app);
  addEventListener('popstate', () => app.follow(readLink(location.search)));

  let last: number | undefined;
  requestAnimationFrame(function frame(now) {
    requestAnimationFrame(frame);
    const seconds = (now - (last ?? now)) / 1000;
    last = now;

    const { controls } = app.session;
    controls.stick.addVectors(keyboard.stick, pad.stick).clampScalar(-1, 1);
    controls.isBraking = keyboard.isBraking || pad.isBraking;
    controls.isCrouching = keyboard.isCrouching || pad.isCrouching;
    pointer.update();
    app.advance(seconds);
    for (const panel of panels) panel.update(now);
  });
}
