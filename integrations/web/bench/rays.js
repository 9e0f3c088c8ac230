// Nearly level rays of 100 m into 10,000 solids: the closest hit, with its normal. The work is the mean distance.

import RAPIER from '@dimforge/rapier3d-compat';
import { Hits } from 'physics-web/lite';
import { anywhere, between, ourField, peerField, props, time } from './field.js';

const RAYS = 20_000;
const REACH = 100;

/** @param {import('./field.js').Modules} modules */
export function rays({ lite }) {
  const field = props();
  const list = Array.from({ length: RAYS }, () => {
    const [heading, y] = [between(0, 2 * Math.PI), between(-0.05, 0.05)];
    const level = Math.sqrt(1 - y * y);
    return new RAPIER.Ray(anywhere(), { x: level * Math.cos(heading), y, z: level * Math.sin(heading) });
  });
  const flat = Float32Array.from(
    list.flatMap(({ origin, dir }) => [origin.x, origin.y, origin.z, dir.x, dir.y, dir.z]),
  );
  const [ours, peer, hits] = [ourField(lite, field), peerField(field), new Hits()];
  ours.step();
  peer.step();

  /** @param {(ray: RAPIER.Ray, row: number) => number | undefined} distance */
  function measure(distance, prepare = () => {}) {
    let work = 0;
    const taken = time({ warmUp: 1, rounds: 5 }, () => {
      prepare();
      work = list.reduce((sum, ray, row) => sum + Math.min(distance(ray, row) ?? REACH, REACH), 0) / RAYS;
    });
    return { time: taken / RAYS, work };
  }

  return {
    rapier: () => measure((ray) => peer.castRayAndGetNormal(ray, REACH, true)?.timeOfImpact),
    'lite, one call': () =>
      measure(
        (_, row) => hits.distance(row),
        () => void ours.raycastBatch(flat, REACH, undefined, hits),
      ),
    'lite, a call each': () => measure((ray) => ours.raycast(ray.origin, ray.dir, REACH)?.distance),
  };
}
