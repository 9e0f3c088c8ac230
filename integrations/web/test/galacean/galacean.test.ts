// Runs the cases of `cases/` inside Galacean Engine in Chromium, with one page for each module.

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'vite';
import { afterAll, describe, expect, test } from 'vitest';
import { launch, serve } from '../support/browser.js';

const outDir = mkdtempSync(join(tmpdir(), 'galacean-'));
await build({
  configFile: false,
  root: join(import.meta.dirname, 'page'),
  logLevel: 'error',
  // The cases add themselves to a list, though the package says that no file has side effects.
  build: { outDir, minify: false, reportCompressedSize: false, rolldownOptions: { treeshake: false } },
});
const [site, browser] = await Promise.all([serve(outDir), launch()]);

afterAll(async () => {
  await Promise.all([browser.close(), site.close()]);
  rmSync(outDir, { recursive: true });
});

for (const module of ['lite', 'full'] as const) {
  const page = await browser.newPage({ viewport: { width: 16, height: 16 } });
  const fetched: string[] = [];
  page.on('request', (request) => fetched.push(request.url()));
  await page.goto(site.url, { timeout: 120_000 });
  const names = await page.evaluate((name) => window.cases.start(name), module);

  if (names.length === 0) throw new Error(`the page has no cases for ${module}`);

  describe(module, () => {
    test('downloads only its own module', () => {
      const modules = fetched.flatMap((url) => /\/(lite|full)-[^/]*\.wasm$/.exec(url)?.[1] ?? []);
      expect(modules).toEqual([module]);
    });

    for (const name of names) {
      test(name, async () => {
        expect(await page.evaluate((it) => window.cases.run(it), name)).toBeGreaterThan(0);
      });
    }
  });
}
