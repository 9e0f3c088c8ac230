// Kept small, so that progress shows while the module and three.js are on their way.

import address from 'physics-web/full.wasm?url';
import { download } from './download.js';
import { describe, element } from './panels/dom.js';

/** Set by `vite.config.ts`. */
declare const MODULE_BYTES: number;

const [splash, status] = [element('splash'), element('splash-status')];
const bar = element('splash-progress', HTMLProgressElement);

function showProgress(bytes: number): void {
  if (splash.classList.contains('failed')) return;
  const megabytes = (count: number) => (count / 1e6).toFixed(1);
  bar.value = bytes / MODULE_BYTES;
  status.textContent = `Loading the physics: ${megabytes(bytes)} of ${megabytes(MODULE_BYTES)} MB unpacked`;
}

try {
  const [bytes, { start }] = await Promise.all([download(address, showProgress), import('./start.js')]);
  await start(bytes);
  splash.hidden = true;
} catch (error) {
  splash.classList.add('failed');
  status.textContent = `The playground could not start: ${describe(error)}.`;
}
