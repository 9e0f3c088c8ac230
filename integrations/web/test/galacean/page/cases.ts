// The list of cases, and the checks that they make in the page.

import type { Vec3 } from 'physics-web/lite';
import type { Stage } from './stage.js';

export type Module = 'lite' | 'full';
type Run = (stage: Stage) => void;

export const CASES = new Map<string, { modules: Module[]; run: Run }>();

const on =
  (...modules: Module[]) =>
  (name: string, run: Run) => {
    CASES.set(name, { modules, run });
  };
export const [onBoth, onLite, onFull] = [on('lite', 'full'), on('lite'), on('full')];

let checks = 0;

export function countChecks(run: () => void): number {
  checks = 0;
  run();
  return checks;
}

export function ok(holds: boolean, what: string): void {
  checks++;
  if (!holds) throw new Error(what);
}

export function same(actual: unknown, expected: unknown, what = 'the value'): void {
  const [a, b] = [JSON.stringify(actual), JSON.stringify(expected)];
  ok(a === b, `${what} is ${a}, but should be ${b}`);
}

export function near<T extends number | Vec3>(
  actual: T,
  expected: NoInfer<T> | Vec3,
  within: number,
  what = 'the value',
): void {
  const list = (it: number | Vec3) => (typeof it === 'number' ? [it] : [it.x, it.y, it.z]);
  const [a, b] = [list(actual), list(expected)];
  const distance = Math.hypot(...a.map((part, index) => part - (b[index] ?? NaN)));
  ok(distance <= within, `${what} is ${a.join(', ')}, but should be within ${within} of ${b.join(', ')}`);
}

export function throws(act: () => unknown, pattern: RegExp): void {
  let message = 'nothing';
  try {
    act();
  } catch (error) {
    message = error instanceof Error ? error.message : 'something that is no Error';
  }
  ok(pattern.test(message), `it threw ${message}, but should throw ${String(pattern)}`);
}

/** What the console is warned of meanwhile. */
export function warnings(act: () => void): string[] {
  const [said, warn] = [new Array<string>(), console.warn];
  console.warn = (message: string) => said.push(message);
  try {
    act();
  } finally {
    console.warn = warn;
  }
  return said;
}
