// What a page downloads: the JavaScript as Vite minifies it, and any `.wasm` file that it fetches.

import { fileURLToPath } from 'node:url';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { build } from 'vite';

/** @param {string} file */
export async function download(file) {
  const output = await build({
    configFile: false,
    logLevel: 'error',
    build: { write: false, rolldownOptions: { input: file, preserveEntrySignatures: 'strict' } },
  });
  if (!('output' in output)) throw new Error('Vite gave no single bundle');
  return output.output.map((part) => (part.type === 'chunk' ? part.code : part.source));
}

export async function printSizes() {
  const files = {
    lite: 'dist/entries/lite.js',
    full: 'dist/entries/full.js',
    rapier: fileURLToPath(import.meta.resolve('@dimforge/rapier3d-compat')),
  };
  for (const [name, file] of Object.entries(files)) {
    const parts = await download(file);
    const size = (/** @type {typeof gzipSync} */ pack) => {
      const sizes = parts.map((part) => Math.round(pack(part, { level: 9 }).length / 1000));
      return `${sizes.reduce((sum, part) => sum + part)} kB (${sizes.join(' + ')})`;
    };
    console.log(`sizes, ${name}: gzip ${size(gzipSync)}, Brotli ${size(brotliCompressSync)}`);
  }
}
