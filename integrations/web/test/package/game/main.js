// Runs in Node.js, in a page and in a worker of either.

import * as full from 'physics-web/full';
import * as lite from 'physics-web/lite';
import { playAll } from './games.js';

export const results = playAll(lite, full);
