import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

/** A page's blocks of JavaScript are one program, in order. Those marked `ts` need a browser, and are left out. */
function program(page: string): string {
  const blocks = readFileSync(page, 'utf8').matchAll(/^```js\n(.*?)^```/gms);
  return Array.from(blocks, ([, code]) => code).join('\n');
}

test.each(['README.md', '../../README.md', '../../docs/javascript.md'])('the examples of %s run', (page) => {
  const input = program(page);
  expect(input).toContain('console.assert');
  const { status, stderr } = spawnSync(process.execPath, ['--input-type=module'], {
    input,
    encoding: 'utf8',
  });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
});
