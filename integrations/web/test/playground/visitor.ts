import { fileURLToPath } from 'node:url';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { expect } from 'vitest';

/** A loaded machine may take long over one frame. In milliseconds. */
export const PATIENCE = 90_000;

export interface Point {
  x: number;
  y: number;
}

/** Waits until what `read` gives passes the matcher that follows. */
export const eventually = <T>(read: () => T | Promise<T>) =>
  expect.poll(read, { timeout: PATIENCE, interval: 30 });

/** Someone at the playground, who knows only what the page shows. */
export class Visitor {
  /** What the console has said of errors and warnings. */
  readonly complaints: string[] = [];

  private constructor(
    readonly page: Page,
    private readonly site: string,
  ) {
    page.setDefaultTimeout(PATIENCE);
    page.on('pageerror', (error) => this.complaints.push(String(error)));
    page.on('console', (message) => {
      const isOurs = !message.text().includes('GL Driver Message');
      if (message.type() === 'error' || (message.type() === 'warning' && isOurs))
        this.complaints.push(message.text());
    });
  }

  static async arrive(browser: Browser, site: string, device: BrowserContextOptions): Promise<Visitor> {
    return new Visitor(await browser.newPage(device), site);
  }

  async go(query: string): Promise<void> {
    await this.page.goto(`${this.site}?${query}`);
    await this.page.waitForSelector('#splash', { state: 'hidden' });
    await this.frames();
  }

  async choose(demo: string): Promise<void> {
    await this.page.locator('#demos a', { hasText: demo }).click();
    await eventually(() => this.text('title')).toBe(demo);
    // Until the next frame, the panels still show the scene before.
    await this.frames();
  }

  press(button: string): Promise<void> {
    return this.page.getByRole('button', { name: button, exact: true }).click();
  }

  async text(id: string): Promise<string> {
    return (await this.page.textContent(`#${id}`)) ?? '';
  }

  async number(id: string): Promise<number> {
    return Number(await this.text(id));
  }

  /** Of what is steered. */
  async position(): Promise<{ x: number; y: number; z: number }> {
    const [x = NaN, y = NaN, z = NaN] = (await this.text('position')).split(',').map(Number);
    return { x, y, z };
  }

  /** Waits until the page has answered what has been done to it. */
  async frames(): Promise<void> {
    await this.page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
    );
  }

  /** A point of an element, by shares of its width and height. */
  async spot(id: string, across: number, down: number): Promise<Point> {
    const box = await this.page.locator(`#${id}`).boundingBox();
    if (!box) throw new Error(`#${id} is not shown`);
    return { x: box.x + across * box.width, y: box.y + down * box.height };
  }

  /** Presses the mouse and moves it. It is left down. */
  async drag(from: Point, to: Point): Promise<void> {
    await this.page.mouse.move(from.x, from.y);
    await this.page.mouse.down();
    await this.page.mouse.move(to.x, to.y, { steps: 3 });
  }

  /** Holds a key until something has come about. */
  async hold(key: string, until: () => Promise<unknown>): Promise<void> {
    await this.page.keyboard.down(key);
    await until();
    await this.page.keyboard.up(key);
  }

  async drop(name: string, bytes: Buffer): Promise<void> {
    const dataTransfer = await this.page.evaluateHandle(
      ({ name, numbers }) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([Uint8Array.from(numbers)], name));
        return transfer;
      },
      { name, numbers: [...bytes] },
    );
    await this.page.dispatchEvent('#canvas', 'dragover', { dataTransfer });
    expect(await this.page.isVisible('#drop')).toBe(true);
    await this.page.dispatchEvent('#drop', 'drop', { dataTransfer });
  }

  /** Saves a screenshot for people to look at. */
  async photograph(name: string): Promise<void> {
    await this.page.screenshot({
      path: fileURLToPath(new URL(`../screenshots/${name}.png`, import.meta.url)),
    });
  }

  /** The middle of the scene, which no panel covers. */
  async view(): Promise<Buffer> {
    await this.frames();
    const [from, to] = [await this.spot('canvas', 0.1, 0.3), await this.spot('canvas', 0.9, 0.75)];
    return this.page.screenshot({ clip: { ...from, width: to.x - from.x, height: to.y - from.y } });
  }

  /** The share of that in which red is well above blue, as on bodies and triggers, and on nothing that is static. */
  async warmShare(): Promise<number> {
    return this.page.evaluate(
      async (png) => {
        const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${png}`)).blob());
        const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
        context?.drawImage(image, 0, 0);
        const pixels = new Uint32Array(
          context?.getImageData(0, 0, image.width, image.height).data.buffer ?? [],
        );
        return pixels.filter((pixel) => (pixel & 255) > ((pixel >> 16) & 255) + 25).length / pixels.length;
      },
      (await this.view()).toString('base64'),
    );
  }
}
