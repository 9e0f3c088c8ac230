import type { Backend } from 'physics-web/full';
import type { App } from '../app.js';
import type { Line } from '../session/log.js';
import type { Session } from '../session/session.js';
import { create, element, setAttribute, setText, shorten } from './dom.js';

const BACKENDS: readonly Backend[] = ['lite', 'rapier'];
/** Between two readings of a world that plays, in milliseconds. */
const PERIOD = 200;
const SHOWN_LINES = 40;
const SHOWN_WARNINGS = 200;

/** The backend, the figures, the overlays, a file's warnings and the event log. */
export class Inspector {
  #shown: { session: Session; version: number; edition: number; time: number } | undefined;
  #lines: Line[] = [];

  constructor(private readonly app: App) {
    for (const backend of BACKENDS)
      element(backend).addEventListener('click', () => app.switchBackend(backend));
    onToggle('contacts', false, (isOn) => app.view.setOverlay('contacts', isOn));
    onToggle('outlines', false, (isOn) => app.view.setOverlay('outlines', isOn));
    onToggle('shadows', app.view.stage.quality === 'high', (isOn) => app.setQuality(isOn ? 'high' : 'low'));
    onToggle('solid-meshes', false, (hasSolidMeshes) => {
      const { file } = app.session.scene;
      if (file && !app.openFile({ ...file, hasSolidMeshes })) showFile(app.session);
    });
  }

  update(time: number): void {
    const { session } = this.app;
    const { version, edition, isPaused } = session;
    const shown = this.#shown;
    if (shown?.session !== session) showFile(session);
    else if (shown.version === version) return;
    else if (!isPaused && shown.edition === edition && time - shown.time < PERIOD) return;
    this.#shown = { session, version, edition, time };
    showBackend(session);
    showFigures(session);
    this.#showEvents(session.log.recent(SHOWN_LINES));
  }

  #showEvents(lines: Line[]): void {
    if (lines.length === this.#lines.length && lines.at(-1) === this.#lines.at(-1)) return;
    this.#lines = lines;
    const rows = lines.toReversed().map(({ step, kind, who }) => {
      const row = create('li');
      const words = kind.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
      row.append(create('span', `${step} `, 'step'), create('span', `${words} `, `kind ${kind}`));
      row.append(create('span', shorten(who), 'who'));
      row.title = shorten(who);
      return row;
    });
    element('events').replaceChildren(...rows);
  }
}

function onToggle(id: string, isOn: boolean, onChange: (isOn: boolean) => void): void {
  const box = element(id, HTMLInputElement);
  box.checked = isOn;
  box.addEventListener('change', () => onChange(box.checked));
}

function showFile({ scene: { file, warnings } }: Session): void {
  element('level').hidden = !file;
  element('solid-meshes', HTMLInputElement).checked = file?.hasSolidMeshes ?? false;
  const rows = warnings.slice(0, SHOWN_WARNINGS).map((warning) => create('li', shorten(warning)));
  if (warnings.length > rows.length) rows.push(create('li', `And ${warnings.length - rows.length} more.`));
  element('warnings').replaceChildren(...rows);
}

function showBackend(session: Session): void {
  for (const backend of BACKENDS) {
    setAttribute(element(backend), 'aria-pressed', backend === session.world.backend);
    element(backend, HTMLButtonElement).disabled = session.obstacleTo(backend) !== null;
  }
  const note = session.scene.file
    ? 'On lite, a file’s bodies are frozen.'
    : 'Switch while it runs: the scene goes on.';
  setText(element('backend-note'), session.obstacleTo('lite') ?? note);
}

function showFigures({ world, stepTime, subject }: Session): void {
  const { colliders, bodies, awakeBodies, joints, contactPairs, triggerPairs } = world.statistics();
  const figures = {
    colliders,
    bodies,
    awake: awakeBodies,
    joints,
    touching: contactPairs,
    overlapping: triggerPairs,
  };
  for (const [name, count] of Object.entries(figures)) setText(element(`count-${name}`), String(count));
  setText(element('step-time'), stepTime.toFixed(2));
  const at = subject && world.worldPosition(subject.entity);
  element('position-row').hidden = !at;
  if (at)
    setText(
      element('position'),
      [at.x, at.y, at.z].map((it) => it.toFixed(1).replace('-0.0', '0.0')).join(', '),
    );
}
