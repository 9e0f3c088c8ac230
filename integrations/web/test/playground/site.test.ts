// Drives the built site in Chromium, by its buttons, keys and pointer. It needs `npm run build`.

import { fileURLToPath } from 'node:url';
import type { Browser, BrowserContextOptions } from 'playwright-core';
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { DEMOS } from '../../playground/src/demos/index.js';
import { launch, serve, type Site } from '../support/browser.js';
import { floor, glb } from './glb.js';
import { eventually, PATIENCE, Visitor } from './visitor.js';

vi.setConfig({ testTimeout: 3 * PATIENCE, hookTimeout: PATIENCE });

const DESKTOP = { viewport: { width: 1000, height: 560 } };
const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
const MARKUP = '<img src=x onerror=alert(1)><b id=injected>';

let browser: Browser;
let site: Site;
let visitor: Visitor;

beforeAll(async () => {
  site = await serve(fileURLToPath(new URL('../../playground/dist', import.meta.url)), '/some/folder/');
  browser = await launch();
});
afterAll(() => Promise.all([browser.close(), site.close()]));
afterEach(() => expect(visitor.complaints.splice(0)).toEqual([]));

/** The tests of a group share one page. */
function visit(device: BrowserContextOptions, query?: string): void {
  beforeAll(async () => {
    visitor = await Visitor.arrive(browser, site.url, device);
    if (query !== undefined) await visitor.go(query);
  });
  afterAll(() => visitor.page.close());
}

const step = () => visitor.number('step-count');
const events = () => visitor.text('events');
const backend = () => visitor.page.textContent('.segments [aria-pressed=true]');
const height = async () => (await visitor.position()).y;

/** Waits until what is steered is so many metres from where it is now, over the ground. */
async function travel(metres: number): Promise<void> {
  const from = await visitor.position();
  await eventually(async () => {
    const { x, z } = await visitor.position();
    return Math.hypot(x - from.x, z - from.z);
  }).toBeGreaterThan(metres);
}

describe('on a desktop', () => {
  visit(DESKTOP, 'demo=coins&backend=lite&quality=low');

  test('a link opens its demo and backend, and the events and figures come', async () => {
    expect([await visitor.text('title'), await backend()]).toEqual(['Coins', 'lite']);
    await eventually(events).toMatch(/trigger exit coin 2, player.*trigger enter coin 1, player/);
    await visitor.photograph('coins');
  });

  test('it pauses, steps, rewinds, resumes and restarts', async () => {
    await visitor.choose('Coins');
    await eventually(events).toContain('coin 2');
    // Far enough for a rewind of half a second.
    await eventually(step).toBeGreaterThan(30);
    await visitor.press('Pause');
    await visitor.frames();
    const paused = await step();
    await visitor.press('Step');
    await visitor.page.keyboard.press('n');
    await eventually(step).toBe(paused + 2);
    const late = await visitor.position();

    await visitor.drag(await visitor.spot('timeline', 0.97, 0.5), await visitor.spot('timeline', 0, 0.5));
    await eventually(step).toBe(0);
    expect([await events(), await visitor.number('count-colliders')]).toEqual(['', 11]);
    const end = await visitor.spot('timeline', 1, 0.5);
    await visitor.page.mouse.move(end.x, end.y);
    await visitor.page.mouse.up();
    await eventually(step).toBe(paused + 2);
    expect(await visitor.position()).toEqual(late);

    await visitor.page.keyboard.press('z');
    await eventually(step).toBeLessThan(paused - 10);
    await visitor.press('Play');
    await eventually(step).toBeGreaterThan(paused + 2);
    await visitor.press('Pause');
    await visitor.press('Restart');
    await eventually(step).toBe(0);
  });

  test('it switches backend where it can, and says why not elsewhere', async () => {
    await visitor.choose('Platformer');
    await eventually(step).toBeGreaterThan(10);
    for (const name of ['rapier', 'lite']) {
      const before = await step();
      await visitor.press(name);
      await eventually(backend).toBe(name);
      expect(await step()).toBeGreaterThanOrEqual(before);
      expect(visitor.page.url()).toContain(`demo=platformer&backend=${name}`);
    }
    await visitor.choose('Stack');
    expect([await backend(), await visitor.page.isDisabled('#lite')]).toEqual(['rapier', true]);
    expect(await visitor.text('backend-note')).toContain('needs dynamics');
    await visitor.page.goBack();
    await eventually(() => visitor.text('title')).toBe('Platformer');
    expect(await backend()).toBe('lite');
  });

  test('keys walk and jump a character, and drive a car', async () => {
    await visitor.choose('Platformer');
    await visitor.press('Pause');
    await visitor.press('Restart');
    await visitor.hold('s', async () => {
      await visitor.press('Play');
      await eventually(async () => (await visitor.position()).z).toBeGreaterThan(1.5);
    });
    expect(await visitor.text('driver')).toBe('You steer the player');
    // A jump may be over between two readings, so it is taken by single steps.
    await visitor.press('Pause');
    await visitor.frames();
    await visitor.page.keyboard.press('Space');
    for (let count = 0; count < 10; count++) await visitor.page.keyboard.press('n');
    await eventually(height).toBeGreaterThan(0.5);

    await visitor.choose('Vehicle');
    await visitor.hold('ArrowUp', () => travel(20));
    expect(await visitor.text('driver')).toMatch(/You drive the car · \d\d km\/h/);
    await visitor.photograph('driving');
  });

  test('the pointer orbits, and contacts and outlines show', async () => {
    await visitor.choose('Wrecking ball');
    await eventually(() => visitor.number('count-touching')).toBeGreaterThan(20);
    await visitor.press('Pause');
    await eventually(() => visitor.number('step-time')).toBeGreaterThan(0);
    const plain = await visitor.view();
    for (const overlay of ['Contacts', 'Outlines', 'Shadows']) {
      await visitor.page.getByLabel(overlay).check();
      expect((await visitor.view()).equals(plain), overlay).toBe(false);
      await visitor.photograph(overlay.toLowerCase());
      await visitor.page.getByLabel(overlay).uncheck();
    }
    expect((await visitor.view()).equals(plain)).toBe(true);
    await visitor.drag(await visitor.spot('canvas', 0.8, 0.3), await visitor.spot('canvas', 0.6, 0.35));
    await visitor.page.mouse.up();
    expect((await visitor.view()).equals(plain)).toBe(false);
  });

  test('a body is dragged, and shot at', async () => {
    // The view is centred on the crate, which is most of what stands on the floor.
    const crate = { name: 'Crate-rigid', center: [0, 1.5, 0], size: [3, 3, 3] } as const;
    await visitor.drop(
      'crate.glb',
      glb([floor('Floor-col', 200), crate], [{ name: 'Spawn', translation: [-2, 0, 0] }]),
    );
    await eventually(() => visitor.text('title')).toBe('crate.glb');
    await eventually(() => visitor.number('count-awake')).toBe(0);
    const middle = await visitor.spot('canvas', 0.5, 0.5);
    await visitor.drag(middle, await visitor.spot('canvas', 0.55, 0.2));
    await eventually(events).toMatch(/collision exit (Floor-col, Crate-rigid|Crate-rigid, Floor-col)/);
    await visitor.photograph('dragging');
    await visitor.page.mouse.up();
    expect(await visitor.number('count-bodies')).toBe(1);

    await visitor.press('Restart');
    await visitor.frames();
    await visitor.page.mouse.click(middle.x, middle.y);
    await eventually(events).toMatch(/collision enter (shot 1, Crate-rigid|Crate-rigid, shot 1)/);
  });

  test('a dropped level shows its colliders and warnings, with its names as text, and is walked on', async () => {
    const wall = { name: 'Wall-col', center: [0, 3, -6], size: [12, 2, 1] } as const;
    await visitor.drop(
      `${MARKUP}.glb`,
      glb([floor(`${MARKUP}-col`, 30, 2), wall], [{ name: `${MARKUP} empty-col` }]),
    );
    await eventually(() => visitor.text('title')).toBe(`${MARKUP}.glb`);
    expect(await visitor.text('about')).toBe('2 shapes in 2 colliders');
    expect(await visitor.text('warnings')).toContain(`${MARKUP} empty-col`);
    await eventually(height).toBe(2);
    await visitor.hold('d', () => travel(2));
    const spot = await visitor.spot('canvas', 0.3, 0.7);
    await visitor.page.mouse.click(spot.x, spot.y);
    await eventually(events).toContain(`${MARKUP}-col`);
    expect(await visitor.page.locator('#injected, img[src=x]').count()).toBe(0);
    await visitor.photograph('level');

    await visitor.press('Restart');
    await eventually(async () => (await visitor.position()).x).toBe(0);
    await visitor.press('Walk here');
    const sky = await visitor.spot('canvas', 0.9, 0.2);
    await visitor.page.mouse.click(sky.x, sky.y);
    await eventually(() => visitor.text('notice')).toContain('nothing to stand on');
    const right = await visitor.spot('canvas', 0.6, 0.55);
    await visitor.page.mouse.click(right.x, right.y);
    await eventually(async () => (await visitor.position()).x).toBeGreaterThan(2);

    await visitor.press('lite');
    await eventually(backend).toBe('lite');
    expect((await visitor.position()).x).toBeGreaterThan(2);
    await visitor.hold('a', () => travel(1));
    await eventually(height).toBe(2);
  });

  test('a bad file shows its error, and the scene stays', async () => {
    await visitor.choose('Joints');
    await eventually(step).toBeGreaterThan(10);
    const before = await step();
    await visitor.drop(`${MARKUP}.glb`, glb([floor('Floor', 10)]).subarray(0, 100));
    await eventually(() => visitor.text('notice')).toContain(`${MARKUP}.glb did not open: `);
    expect([await visitor.text('title'), await visitor.page.locator('#injected').count()]).toEqual([
      'Joints',
      0,
    ]);
    expect(await step()).toBeGreaterThanOrEqual(before);
    await eventually(step).toBeGreaterThan(before + 10);
    await visitor.photograph('bad-file');
    await visitor.press('Close');
    expect(await visitor.page.isVisible('#notice')).toBe(false);
  });

  test.each(DEMOS)('$name plays and is drawn', async ({ name, title }) => {
    await visitor.choose(title);
    await eventually(step).toBeGreaterThan(10);
    await eventually(() => visitor.warmShare()).toBeGreaterThan(0.0005);
    await visitor.page.keyboard.press('p');
    expect(await visitor.page.isVisible('#notice')).toBe(false);
    await visitor.photograph(`demo-${name}`);
  });
});

describe('on a phone', () => {
  visit(PHONE, 'demo=no-such-demo&backend=lite&quality=low');

  test('a bad link falls back, and says so', async () => {
    expect(await visitor.text('notice')).toContain('There is no demo “no-such-demo”');
    expect(visitor.page.url()).toContain('demo=wrecking-ball&backend=rapier');
    await visitor.photograph('phone-bad-link');
  });

  test('the drawers open, and a tap shoots', async () => {
    const { page } = visitor;
    await page.tap('#show-library');
    await visitor.photograph('phone-demos');
    await page.getByRole('link', { name: 'Coins' }).tap();
    await eventually(() => page.isVisible('#library')).toBe(false);
    await page.tap('#canvas');
    await page.tap('#show-inspector');
    await eventually(() => visitor.number('count-bodies')).toBe(1);
    await visitor.photograph('phone-inspector');
    await page.tap('#show-inspector');
  });

  test('a file is chosen by the button, and walked on by the stick', async () => {
    const { page } = visitor;
    await page.tap('#show-library');
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), page.tap('#open')]);
    await chooser.setFiles({
      name: 'plain.glb',
      mimeType: 'model/gltf-binary',
      buffer: glb([floor('Floor', 40)]),
    });
    await eventually(() => visitor.text('warnings')).toContain('its meshes were made solid');

    const screen = await page.context().newCDPSession(page);
    const touch = (
      type: 'touchStart' | 'touchMove' | 'touchEnd',
      ...touchPoints: { x: number; y: number }[]
    ) => screen.send('Input.dispatchTouchEvent', { type, touchPoints });
    await touch('touchStart', await visitor.spot('stick', 0.5, 0.5));
    await touch('touchMove', await visitor.spot('stick', 0.5, 0));
    await travel(2);
    await visitor.photograph('phone-walking');
    await touch('touchEnd');

    await page.tap('#step');
    await page.tap('#jump');
    for (let count = 0; count < 5; count++) await page.tap('#step');
    await eventually(height).toBeGreaterThan(0.2);
  });

  test('every control fits the screen, upright and on its side', async () => {
    for (const size of [PHONE.viewport, { width: 640, height: 360 }]) {
      await visitor.page.setViewportSize(size);
      for (const control of await visitor.page.locator('#stage :is(button, input, #stick):visible').all()) {
        const { x, y, width, height } = (await control.boundingBox()) ?? { x: -1, y: 0, width: 0, height: 0 };
        expect(Math.min(x, y, size.width - x - width, size.height - y - height)).toBeGreaterThanOrEqual(0);
        expect(Math.min(width, height)).toBeGreaterThanOrEqual(32);
      }
    }
    await visitor.photograph('phone-sideways');
  });
});

describe('while it loads', () => {
  visit(PHONE);
  const status = () => visitor.text('splash-status');

  test('progress shows on a slow line', async () => {
    const { page } = visitor;
    const network = await page.context().newCDPSession(page);
    const throttle = (downloadThroughput: number) =>
      network.send('Network.emulateNetworkConditions', {
        offline: false,
        latency: 0,
        downloadThroughput,
        uploadThroughput: -1,
      });
    await throttle(200_000);
    await page.goto(`${site.url}?quality=low`, { waitUntil: 'commit' });
    const share = () => page.locator('progress').evaluate((bar: HTMLProgressElement) => bar.value);
    await eventually(share).toBeGreaterThan(0);
    const first = await share();
    await eventually(share).toBeGreaterThan(first);
    expect(await share()).toBeLessThan(1);
    await visitor.photograph('loading');
    await throttle(-1);
    await page.waitForSelector('#splash', { state: 'hidden' });
    expect(await share()).toBe(1);
  });

  test('a module that is missing is named', async () => {
    await visitor.page.route('**/*.wasm', (route) => route.fulfill({ status: 404 }), { times: 1 });
    await visitor.page.goto(site.url);
    await eventually(status).toMatch(/could not start: .*\.wasm did not download .*404/);
    await eventually(() => visitor.complaints).toEqual([expect.stringContaining('404')]);
    visitor.complaints.length = 0;
  });

  test('a browser without WebGL is told so', async () => {
    await visitor.page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
    await visitor.page.goto(site.url);
    await eventually(status).toContain('no WebGL 2');
  });
});
