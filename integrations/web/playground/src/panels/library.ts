import type { App } from '../app.js';
import { DEMOS } from '../demos/index.js';
import { writeLink } from '../link.js';
import { create, element, setAttribute } from './dom.js';

/** The list of demos, and the drawers that it and the inspector become on a small screen. */
export class Library {
  readonly #links = DEMOS.map((demo) => ({ demo, link: create('a', demo.title) }));

  constructor(private readonly app: App) {
    const drawers = ['library', 'inspector'];
    const open = (chosen?: string) => {
      for (const name of drawers) {
        element(name).classList.toggle('open', name === chosen);
        setAttribute(element(`show-${name}`), 'aria-expanded', name === chosen);
      }
    };
    for (const name of drawers) {
      const toggle = () => open(element(name).classList.contains('open') ? undefined : name);
      element(`show-${name}`).addEventListener('click', toggle);
    }
    element('show-warnings').addEventListener('click', () => open('inspector'));
    element('canvas').addEventListener('pointerdown', () => open());
    element('file').addEventListener('change', () => open());

    for (const { demo, link } of this.#links) {
      link.title = demo.about;
      if (!demo.needsDynamics) link.append(create('span', 'lite', 'badge'));
      link.addEventListener('click', (event) => {
        if (event.ctrlKey || event.metaKey || event.shiftKey) return;
        event.preventDefault();
        app.openDemo(demo);
        open();
      });
      element('demos').append(link);
    }
  }

  update(): void {
    const { app } = this;
    for (const { demo, link } of this.#links) {
      setAttribute(link, 'aria-current', demo === app.session.scene.demo);
      setAttribute(link, 'href', writeLink(demo, app.backendFor(demo), app.view.stage.quality));
    }
  }
}
