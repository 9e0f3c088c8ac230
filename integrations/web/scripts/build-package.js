// Compiles `src` into `dist`, once `build-modules` has filled `wasm`.

import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';

for (const name of ['lite', 'full']) {
  const address = `data:application/wasm;base64,${readFileSync(`wasm/${name}.wasm`, 'base64')}`;
  writeFileSync(`wasm/${name}-inline.js`, `export default '${address}';\n`);
  writeFileSync(`wasm/${name}-inline.d.ts`, 'declare const address: string;\nexport default address;\n');
}

rmSync('dist', { recursive: true, force: true });
// The scripts go without comments, since a page without a bundler downloads them. The declarations keep theirs.
execFileSync('tsc', ['-p', 'src', '--declaration', 'false', '--removeComments'], { stdio: 'inherit' });
execFileSync('tsc', ['-p', 'src', '--emitDeclarationOnly', '--noCheck'], { stdio: 'inherit' });
