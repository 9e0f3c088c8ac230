// Installs what `npm pack` gives in an empty folder, and plays there.

import { execFile } from 'node:child_process';
import { cp, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import type { Browser } from 'playwright-core';
import { build, createServer } from 'vite';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { launch, serve } from '../support/browser.js';

let folder: string;
let browser: Browser;
let expected: unknown;

async function run(cwd: string, program: string, ...args: string[]): Promise<string> {
  return (await promisify(execFile)(program, args, { cwd })).stdout;
}

async function inNode(script: string): Promise<unknown> {
  return JSON.parse(await run(folder, process.execPath, '--input-type=module', '-e', script));
}

async function inPage(url: string): Promise<unknown> {
  const page = await browser.newPage();
  const failure = new Promise<never>((_, reject) => page.on('pageerror', reject));
  await page.goto(url, { timeout: 0 });
  const shown = page.locator('body', { hasText: 'hashWithBodies' }).textContent({ timeout: 0 });
  const text = await Promise.race([shown, failure]);
  await page.close();
  return JSON.parse(text ?? '');
}

beforeAll(async () => {
  const native = JSON.parse(
    await run('.', 'cargo', 'run', '--locked', '--quiet', '-p', 'physics-web-replay'),
  ) as {
    withoutBodies: string;
    withBodies: string;
  };
  // At 5 cm a step, the player comes within 1 m of a coin every 40 steps.
  const coins = [21, 61, 101, 141, 181];
  expected = {
    coinsOnLite: coins,
    coinsOnFull: coins,
    stack: [0.5, 1.5, 2.5, 3.5, 4.5],
    hashOnLite: native.withoutBodies,
    hashOnFull: native.withoutBodies,
    hashWithBodies: native.withBodies,
  };

  folder = await mkdtemp(join(tmpdir(), 'physics-game-'));
  const tarball = (await run('.', 'npm', 'pack', '--silent', '--pack-destination', folder)).trim();
  await writeFile(join(folder, 'package.json'), '{ "type": "module" }');
  await run(folder, 'npm', 'install', '--offline', `./${tarball}`);
  await cp(join(import.meta.dirname, 'game'), folder, { recursive: true });
  browser = await launch();
}, 1_200_000);

afterAll(async () => {
  await browser.close();
  await rm(folder, { recursive: true });
});

describe('the games give the native results', () => {
  test.each(['main', 'inline'])('in Node.js, from %s.js', async (file) => {
    const script = `import { results } from './${file}.js'; console.log(JSON.stringify(await results));`;
    expect(await inNode(script)).toEqual(expected);
  });

  test('in a worker of Node.js', async () => {
    const lines = [
      "import { isMainThread, parentPort, Worker } from 'node:worker_threads';",
      "if (isMainThread) new Worker(new URL(import.meta.url)).on('message', console.log);",
      "else parentPort.postMessage(JSON.stringify(await (await import('./main.js')).results));",
    ];
    await writeFile(join(folder, 'thread.js'), lines.join('\n'));
    expect(JSON.parse(await run(folder, process.execPath, 'thread.js'))).toEqual(expected);
  });

  test('from a bare script in Chromium', async ({ onTestFinished }) => {
    const site = await serve(folder);
    onTestFinished(() => site.close());
    expect(await inPage(`${site.url}bare.html`)).toEqual(expected);
  });

  test('as built by Vite: in a page, in a worker and inlined', async ({ onTestFinished }) => {
    await build({ root: folder, base: './', configFile: false, logLevel: 'error' });
    const site = await serve(join(folder, 'dist'), '/some/path/');
    onTestFinished(() => site.close());
    for (const way of ['page', 'worker', 'inline'])
      expect(await inPage(`${site.url}?${way}`), way).toEqual(expected);
  });

  test("under Vite's server, with no configuration", async ({ onTestFinished }) => {
    const options = { root: folder, configFile: false, logLevel: 'error' } as const;
    const server = await (
      await createServer({ ...options, server: { host: '127.0.0.1', port: 0 } })
    ).listen();
    onTestFinished(() => server.close());
    expect(await inPage(`${server.resolvedUrls?.local[0] ?? ''}?page`)).toEqual(expected);
  });
});

test('a failed load says what to do, and can be tried again', async () => {
  const script = `
    import { readFileSync } from 'node:fs';
    import { load } from 'physics-web/lite';
    const { code, message } = await load(new TextEncoder().encode('<!doctype html>')).catch((error) => error);
    const { name } = await load(readFileSync(new URL(import.meta.resolve('physics-web/lite.wasm'))));
    console.log(JSON.stringify({ code, message, name }));`;
  const advice: unknown = expect.stringContaining('physics-web/lite/inline');
  expect(await inNode(script)).toEqual({ code: 'loadFailed', message: advice, name: 'lite' });
});

test.each(['bundler', 'nodenext'])(
  'its declarations are sound for a strict game, with %s',
  async (resolution) => {
    const lines = [
      "import { createWorld, type Entity, layers } from 'physics-web/lite';",
      "import type { World } from 'physics-web/full';",
      'const world: World = await createWorld();',
      "const ball: Entity = world.spawn({ shapes: [{ type: 'sphere', radius: 1, filter: { mask: layers(2) } }] });",
      '// @ts-expect-error An entity is no shape.\nworld.shape(ball);',
      '// @ts-expect-error A number is no entity.\nworld.destroy(3);',
      "// @ts-expect-error A sphere needs a radius.\nworld.spawn({ shapes: [{ type: 'sphere' }] });",
    ];
    await writeFile(join(folder, 'typed.ts'), lines.join('\n'));
    const module = resolution === 'bundler' ? 'esnext' : resolution;
    const flags = [
      '--strict',
      '--noEmit',
      '--target',
      'es2022',
      '--module',
      module,
      '--moduleResolution',
      resolution,
    ];
    const report = await run(folder, resolve('node_modules/.bin/tsc'), ...flags, 'typed.ts').catch(
      (error: unknown) => (error as { stdout: string }).stdout,
    );
    expect(report).toBe('');
  },
);
