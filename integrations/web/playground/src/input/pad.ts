import { Vector2 } from 'three';
import type { App } from '../app.js';
import { element } from '../panels/dom.js';

/** The share of the stick's reach in which it does nothing. */
const DEAD_ZONE = 0.15;

/** Calls `onMove` while a finger that came down on `target` stays down, and with `null` when it lifts. */
function track(target: HTMLElement, onMove: (event: PointerEvent | null) => void): void {
  target.addEventListener('pointerdown', (event) => {
    target.setPointerCapture(event.pointerId);
    onMove(event);
  });
  target.addEventListener('pointermove', (event) => {
    if (target.hasPointerCapture(event.pointerId)) onMove(event);
  });
  target.addEventListener('lostpointercapture', () => onMove(null));
  target.addEventListener('contextmenu', (event) => event.preventDefault());
}

/** The stick and buttons on a touch screen. */
export class Pad {
  readonly stick = new Vector2();
  isBraking = false;
  isCrouching = false;

  constructor(app: App) {
    const [base, knob] = [element('stick'), element('knob')];
    track(base, (event) => {
      const { left, top, width } = base.getBoundingClientRect();
      const radius = width / 2;
      this.stick.set(event ? event.clientX - left - radius : 0, event ? top + radius - event.clientY : 0);
      this.stick.divideScalar(0.7 * radius).clampLength(0, 1);
      knob.style.translate = `${0.6 * radius * this.stick.x}px ${-0.6 * radius * this.stick.y}px`;
      if (this.stick.length() < DEAD_ZONE) this.stick.set(0, 0);
    });
    element('jump').addEventListener('pointerdown', () => (app.session.controls.wantsJump = true));
    track(element('handbrake'), (event) => (this.isBraking = event !== null));
    track(element('crouch'), (event) => (this.isCrouching = event !== null));
  }
}
