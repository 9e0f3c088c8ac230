import * as full from 'physics-web/full/inline';
import * as lite from 'physics-web/lite/inline';
import { playAll } from './games.js';

export const results = playAll(lite, full);
