import { element, shorten } from './dom.js';

/** One message over the scene. It stays until it is closed or replaced. */
export class Notice {
  readonly #box = element('notice');
  readonly #text = element('notice-text');

  constructor() {
    element('notice-close').addEventListener('click', () => this.clear());
  }

  tell(message: string): void {
    this.#text.textContent = shorten(message);
    this.#box.classList.remove('failure');
    this.#box.hidden = false;
  }

  fail(message: string): void {
    this.tell(message);
    this.#box.classList.add('failure');
  }

  clear(): void {
    this.#box.hidden = true;
  }
}
