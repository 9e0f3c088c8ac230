import type { Entity } from 'physics-web/full';
import { Color } from 'three';

const colors = (...codes: number[]) => codes.map((code) => new Color(code));

export const PALETTE = {
  ground: new Color(0xe2dfd8),
  land: new Color(0xa3c08a),
  tree: new Color(0x3f8a62),
  kinematic: new Color(0x3f8cf4),
  trigger: new Color(0xffc21a),
  occupiedTrigger: new Color(0x19e08a),
  air: new Color(0xd7ecff),
  deepWater: new Color(0x0d6fa8),
  crest: new Color(0x5fd0e0),
  player: new Color(0x9470ff),
  shot: new Color(0x3a4256),
  dark: new Color(0x252b3a),
  cabin: new Color(0x3c4d6b),
  headlight: new Color(0xfffbe8),
  tailLight: new Color(0xb3122e),
  metal: new Color(0xd5dbe6),
  joint: new Color(0x48546e),
  rope: new Color(0x7a5a3c),
  leash: new Color(0x7a4dff),
};

/** Neighbours take turns, so that they can be told apart. Handles lie a power of 2 apart, so each list is odd. */
export const SHADES = {
  static: colors(0x9aa9c2, 0xa7b4ca, 0x91a0ba),
  stone: colors(0xd6d8de, 0xc9ced9, 0xdfdfe0),
  awake: colors(0xff7f4d, 0xf75f4b, 0xffbb4d, 0xff9a47, 0xff7468),
  asleep: colors(0xe0bba6, 0xd9aca1, 0xe6cfac, 0xe3c3a6, 0xdeb4ac),
  character: colors(0x27c0ac, 0x45cdd6, 0x66d6ab),
  soft: colors(0xf55c92, 0x2bc7b4, 0x9a7df7, 0x86d155, 0x45b5f0),
};

export function shadeOf(shades: readonly Color[], entity: Entity): Color {
  return shades[entity % shades.length] as Color;
}
