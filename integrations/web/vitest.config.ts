import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    // The built package is loaded by Node.js itself, as in a game.
    server: { deps: { external: [/\/web\/(dist|wasm)\//] } },
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
