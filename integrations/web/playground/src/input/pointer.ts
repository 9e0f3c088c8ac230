import type { Ray } from 'three';
import type { App } from '../app.js';

/** A press that moves farther than this, in pixels, is a drag. */
const SLOP = 6;

interface Press {
  id: number;
  x: number;
  y: number;
  isClick: boolean;
  isHolding: boolean;
}

/** A click shoots, and a drag that starts on a body pulls that. All else is left to the camera. */
export class Pointer {
  #press: Press | null = null;
  /** The last event over the canvas. */
  #at: PointerEvent | null = null;

  constructor(
    private readonly app: App,
    private readonly canvas: HTMLCanvasElement,
  ) {
    // In the capturing phase, to come before the camera.
    canvas.addEventListener('pointerdown', (event) => this.#down(event), { capture: true });
    canvas.addEventListener('pointermove', (event) => this.#move(event));
    canvas.addEventListener('pointerup', (event) => this.#up(event));
    canvas.addEventListener('pointercancel', (event) => this.#up(event));
    canvas.addEventListener('pointerleave', () => (this.#at = null));
    addEventListener('keydown', ({ code, ctrlKey, metaKey }) => {
      if (code !== 'KeyF' || ctrlKey || metaKey || !this.#at || !app.session.scene.file) return;
      const ray = this.#ray(this.#at);
      app.attempt((it) => it.walkTo(ray));
    });
  }

  /** Call it in each frame, since the camera and the bodies move under a pointer that is still. */
  update(): void {
    const { session, isPlacing } = this.app;
    const ray = this.#at && this.#ray(this.#at);
    let cursor = 'crosshair';
    if (this.#press?.isHolding) {
      if (ray) session.hand.aim(ray);
      cursor = 'grabbing';
    } else if (isPlacing) cursor = 'cell';
    else if (ray && !this.#press && !session.isPaused && session.hand.pick(ray)) cursor = 'grab';
    this.canvas.style.cursor = cursor;
  }

  #ray({ clientX, clientY }: PointerEvent): Ray {
    return this.app.view.rig.rayAt(clientX, clientY);
  }

  #down(event: PointerEvent): void {
    if (this.#press) {
      // A second finger pinches.
      this.#press.isClick = false;
      return;
    }
    if (event.button !== 0) return;
    const { session, view, isPlacing } = this.app;
    const isHolding = !session.isPaused && !isPlacing && session.hand.grab(this.#ray(event));
    this.#press = { id: event.pointerId, x: event.clientX, y: event.clientY, isClick: true, isHolding };
    this.#at = event;
    view.rig.orbit.enabled = !isHolding;
    this.canvas.setPointerCapture(event.pointerId);
  }

  #move(event: PointerEvent): void {
    const press = this.#press;
    if (press && press.id !== event.pointerId) return;
    this.#at = event;
    if (press && Math.hypot(event.clientX - press.x, event.clientY - press.y) > SLOP) press.isClick = false;
  }

  #up(event: PointerEvent): void {
    if (this.#press?.id !== event.pointerId) return;
    this.app.session.hand.letGo();
    this.app.view.rig.orbit.enabled = true;
    if (this.#press.isClick && event.type === 'pointerup') this.app.click(this.#ray(event));
    this.#press = null;
  }
}
