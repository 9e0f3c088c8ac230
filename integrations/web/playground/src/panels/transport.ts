import type { App } from '../app.js';
import { element, setAttribute, setText } from './dom.js';

/** Play, step, restart and the timeline. */
export class Transport {
  readonly #play = element('play');
  readonly #slider = element('timeline', HTMLInputElement);
  readonly #time = element('time');
  readonly #step = element('step-count');

  constructor(private readonly app: App) {
    this.#play.addEventListener('click', () => app.session.togglePause());
    element('step').addEventListener('click', () => app.attempt((it) => it.step()));
    element('restart').addEventListener('click', () => app.restart());
    this.#slider.addEventListener('pointerdown', () => app.session.pause());
    this.#slider.addEventListener('input', () => app.attempt((it) => it.seek(this.#slider.valueAsNumber)));
  }

  update(): void {
    const { world, timeline, isPaused } = this.app.session;
    const { position, length } = timeline;
    const time = `${(world.stepCount * world.stepLength).toFixed(2)} s`;
    setAttribute(this.#play, 'aria-label', isPaused ? 'Play' : 'Pause');
    setAttribute(this.#slider, 'max', String(length - 1));
    setAttribute(this.#slider, 'aria-valuetext', time);
    if (this.#slider.valueAsNumber !== position) this.#slider.valueAsNumber = position;
    this.#slider.style.setProperty('--past', `${(100 * position) / Math.max(length - 1, 1)}%`);
    setText(this.#time, time);
    setText(this.#step, String(world.stepCount));
  }
}
