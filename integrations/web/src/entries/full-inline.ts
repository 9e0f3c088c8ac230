// For bundlers that cannot copy a `.wasm` file. The module is in the script, which makes it a third larger.

import * as glue from '../../wasm/full.js';
import address from '../../wasm/full-inline.js';
import { entry } from '../world/module.js';

export * from '../api.js';

const functions = entry(glue, glue, () => address);

/** Fetches and compiles the module. Call it only to say where the `.wasm` file is, or to make worlds without waiting. */
export const load = functions.load;
/** Makes an empty world, once the module has loaded. Free it with `dispose`. */
export const createWorld = functions.createWorld;
