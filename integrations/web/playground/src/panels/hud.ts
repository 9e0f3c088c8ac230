import type { App } from '../app.js';
import type { Session } from '../session/session.js';
import { element, setAttribute, setText, shorten } from './dom.js';

/** What lies over the scene: its title, and what there is to steer. */
export class Hud {
  readonly #stage = element('stage');
  readonly #driver = element('driver');
  readonly #next = element('next-subject');
  readonly #place = element('place');
  #shown: Session | undefined;

  constructor(private readonly app: App) {
    this.#next.addEventListener('click', () => app.session.nextSubject());
    this.#place.addEventListener('click', () => (app.isPlacing = !app.isPlacing));
  }

  update(): void {
    const { session, isPlacing } = this.app;
    if (session !== this.#shown) this.#introduce(session);
    // The style sheet shows the keys and buttons that suit it.
    setAttribute(this.#stage, 'data-subject', session.subject?.kind ?? 'none');
    setAttribute(this.#place, 'aria-pressed', isPlacing);
    setText(this.#place, isPlacing ? 'Choose a spot' : 'Walk here');
    setText(this.#driver, describeDriver(session));
  }

  #introduce(session: Session): void {
    const { title, about, file, warnings } = session.scene;
    this.#shown = session;
    document.title = `${title} · Physics playground`;
    setText(element('title'), shorten(title, 80));
    setText(element('about'), about);
    this.#next.hidden = session.subjects.length < 2;
    this.#place.hidden = !file;
    const chip = element('show-warnings');
    chip.hidden = warnings.length === 0;
    setText(chip, `${warnings.length} warning${warnings.length === 1 ? '' : 's'}`);
  }
}

function describeDriver({ world, subject, isSteered, scene }: Session): string {
  if (!subject) return '';
  const name = world.name(subject.entity);
  if (!isSteered) return scene.demo?.autopilot ? `Autopilot · steer to take the ${name}` : 'Steer to walk';
  if (subject.kind !== 'vehicle') return `You steer the ${name}`;
  const vehicle = world.vehicle(subject.entity);
  const { gear } = vehicle.state();
  const speed = `${Math.abs(3.6 * vehicle.speed).toFixed(0)} km/h`;
  return `You drive the ${name} · ${speed}${gear === null ? '' : ` · gear ${['R', 'N'][gear + 1] ?? gear}`}`;
}
