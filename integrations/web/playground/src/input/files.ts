import type { App } from '../app.js';
import { describe, element } from '../panels/dom.js';

/** The module never gives memory back, and a tab has little. */
const MOST_MEGABYTES = 256;

/** Opens a file that is dropped on the page, or chosen by the button. */
export function listenForFiles(app: App): void {
  const [input, veil] = [element('file', HTMLInputElement), element('drop')];

  async function open(file: File | undefined): Promise<void> {
    if (!file) return;
    app.notice.tell(`Reading ${file.name}…`);
    try {
      if (file.size > MOST_MEGABYTES * 1e6) {
        throw new Error(`it has ${Math.ceil(file.size / 1e6)} MB, and the limit is ${MOST_MEGABYTES} MB`);
      }
      const bytes = await file.arrayBuffer();
      // The import holds up the page, so the notice is painted first.
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      app.openFile({ name: file.name, bytes });
    } catch (error) {
      app.notice.fail(`${file.name} did not open: ${describe(error)}`);
    }
  }

  element('open').addEventListener('click', () => input.click());
  input.addEventListener('change', () => {
    void open(input.files?.[0]);
    // Else choosing the same file again would be no change.
    input.value = '';
  });
  addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    veil.hidden = false;
  });
  veil.addEventListener('dragleave', () => (veil.hidden = true));
  addEventListener('drop', (event) => {
    event.preventDefault();
    veil.hidden = true;
    void open(event.dataTransfer?.files[0]);
  });
}
