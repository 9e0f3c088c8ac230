import { results } from './main.js';

void results.then((value) => postMessage(value));
