import { statSync } from 'node:fs';
import { defineConfig } from 'vite';

export default defineConfig({
  // The site works from any folder of any server.
  base: './',
  // A server that compresses the module does not say how long it is unpacked, and the progress bar needs that.
  define: { MODULE_BYTES: statSync(new URL('../wasm/full.wasm', import.meta.url)).size },
  // Three.js alone passes the default, in kB.
  build: { chunkSizeWarningLimit: 1000 },
});
