import type { Backend } from 'physics-web/full';
import { type Demo, DEMOS, findDemo } from './demos/index.js';

/** With `'low'` there are no shadows and fewer pixels. */
export type Quality = 'high' | 'low';

/** What the page's address asks for. */
export interface Link {
  demo: Demo;
  backend: Backend;
  quality: Quality;
  /** What was wrong with it, and has been replaced. */
  faults: string[];
}

const FIRST_DEMO = findDemo('wrecking-ball') as Demo;

/** Reads a query such as `?demo=coins&backend=lite`. */
export function readLink(query: string): Link {
  const [words, faults] = [new URLSearchParams(query), [] as string[]];
  function choose<Word extends string>(key: string, known: readonly Word[], fallback: Word): Word {
    const word = words.get(key) ?? fallback;
    const found = known.find((it) => it === word);
    if (!found) faults.push(`There is no ${key} “${word.slice(0, 40)}”, so this is ${fallback}.`);
    return found ?? fallback;
  }

  const names = DEMOS.map((it) => it.name);
  const demo = findDemo(choose('demo', names, FIRST_DEMO.name)) ?? FIRST_DEMO;
  let backend = choose<Backend>('backend', ['lite', 'rapier'], 'rapier');
  if (backend === 'lite' && demo.needsDynamics) {
    faults.push(`${demo.title} needs dynamics, which lite lacks, so it runs on rapier.`);
    backend = 'rapier';
  }
  return { demo, backend, quality: choose<Quality>('quality', ['high', 'low'], 'high'), faults };
}

/** The query for a scene. A file has no demo, and cannot be linked to. */
export function writeLink(demo: Demo | undefined, backend: Backend, quality: Quality): string {
  const words = new URLSearchParams(demo ? { demo: demo.name, backend } : {});
  if (quality === 'low') words.set('quality', quality);
  return `?${words.toString()}`;
}
