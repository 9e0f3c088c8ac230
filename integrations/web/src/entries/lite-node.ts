// For Node.js, whose `fetch` reads no files.

import { readFile } from 'node:fs/promises';
import * as glue from '../../wasm/lite.js';
import { entry } from '../world/module.js';

export * from '../api.js';

const functions = entry(glue, undefined, () => readFile(new URL('../../wasm/lite.wasm', import.meta.url)));

/** Fetches and compiles the module. Call it only to say where the `.wasm` file is, or to make worlds without waiting. */
export const load = functions.load;
/** Makes an empty world, once the module has loaded. Free it with `dispose`. */
export const createWorld = functions.createWorld;
