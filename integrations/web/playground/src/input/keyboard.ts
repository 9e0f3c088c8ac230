import { Vector2 } from 'three';
import type { App } from '../app.js';

/** How many moments of the timeline one press goes back: half a second. */
const REWIND = 5;

/** The keys, by their places, so that W A S D lie together on any layout. */
export class Keyboard {
  readonly #held = new Set<string>();

  constructor(app: App, canvas: HTMLCanvasElement) {
    const actions: Record<string, (() => void) | undefined> = {
      Space: () => (app.session.controls.wantsJump = true),
      KeyP: () => app.session.togglePause(),
      KeyN: () => app.attempt((it) => it.step()),
      KeyZ: () => app.attempt((it) => it.seek(it.timeline.position - REWIND)),
      KeyR: () => app.restart(),
      KeyV: () => app.session.nextSubject(),
      KeyB: () => app.switchBackend(app.session.world.backend === 'lite' ? 'rapier' : 'lite'),
    };
    addEventListener('keydown', (event) => {
      const { code, target } = event;
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (code === 'Space' || code.startsWith('Arrow')) {
        // These work a control that has the focus.
        if (target !== canvas && target !== document.body) return;
        event.preventDefault();
      }
      this.#held.add(code);
      if (!event.repeat || code === 'KeyN' || code === 'KeyZ') actions[code]?.();
    });
    addEventListener('keyup', ({ code }) => this.#held.delete(code));
    addEventListener('blur', () => this.#held.clear());
    // A control that is clicked, rather than reached by Tab, hands the keys back.
    addEventListener('click', ({ detail }) => {
      if (detail > 0) setTimeout(() => canvas.focus({ preventScroll: true }));
    });
  }

  get stick(): Vector2 {
    const held = (...codes: string[]) => Number(codes.some((code) => this.#held.has(code)));
    return new Vector2(
      held('KeyD', 'ArrowRight') - held('KeyA', 'ArrowLeft'),
      held('KeyW', 'ArrowUp') - held('KeyS', 'ArrowDown'),
    );
  }

  get isBraking(): boolean {
    return this.#held.has('Space');
  }

  get isCrouching(): boolean {
    return this.#held.has('KeyC');
  }
}
