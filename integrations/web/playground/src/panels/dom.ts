// All text reaches the page through `textContent`, so a name from a file is never markup.

/** The element of `index.html` with this id. */
export function element(id: string): HTMLElement;
export function element<T extends HTMLElement>(id: string, type: new () => T): T;
export function element(id: string, type = HTMLElement): HTMLElement {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return found;
}

export function create<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, text = '', className = '') {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

/** Leaves the page alone if the text is there already. */
export function setText(target: HTMLElement, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

export function setAttribute(target: HTMLElement, name: string, value: string | boolean): void {
  if (target.getAttribute(name) !== String(value)) target.setAttribute(name, String(value));
}

/** Cuts what a file has made too long to lay out. */
export function shorten(text: string, most = 400): string {
  return text.length > most ? `${text.slice(0, most)}…` : text;
}

export function describe(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
