// Runs the WebAssembly builds, compares their hashes with the native ones on standard input, and prints sizes.
// Usage: node compare.mjs STEPS LITE.wasm RAPIER.wasm < native-hashes

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

const MAX_LITE_BYTES = 220_000;

const [steps, litePath, rapierPath] = process.argv.slice(2);
const native = new Map(readFileSync(0, "utf8").trim().split("\n").map((line) => line.split(" ")));
const builds = [
  { name: "lite", path: litePath, scenes: ["game_on_lite"], maxBytes: MAX_LITE_BYTES },
  {
    name: "both backends",
    path: rapierPath,
    scenes: ["character_on_lite", "character_on_rapier", "machines_on_rapier"],
    maxBytes: Infinity,
  },
];

function report(isGood, text) {
  console.log(`${isGood ? "ok  " : "FAIL"} ${text}`);
  if (!isGood) process.exitCode = 1;
}

for (const { name, path, scenes, maxBytes } of builds) {
  const bytes = readFileSync(path);
  const kB = (count) => `${(count / 1000).toFixed(1)} kB`;
  const limit = Number.isFinite(maxBytes) ? `, limit ${kB(maxBytes)}` : "";
  report(bytes.length <= maxBytes, `${name}: ${kB(bytes.length)}, ${kB(gzipSync(bytes).length)} gzipped${limit}`);

  const { instance } = await WebAssembly.instantiate(bytes);
  for (const scene of scenes) {
    const play = (count) => BigInt.asUintN(64, instance.exports[scene](count)).toString(16).padStart(16, "0");
    const hash = play(Number(steps));
    report(hash === native.get(scene), `${scene} after ${steps} steps: wasm ${hash}, native ${native.get(scene)}`);
  }
}
