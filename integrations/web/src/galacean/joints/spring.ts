import * as check from '../check.js';
import type { ISpringJoint } from '../interfaces/joints.js';
import { type Definition, Joint } from './joint.js';

/** A `SpringJoint`: slack within a range of distances, which its tolerance widens, and a spring beyond. */
export class SpringJoint extends Joint implements ISpringJoint {
  readonly #values = { minDistance: 0, maxDistance: 0, tolerance: 0.25, stiffness: 0, damping: 0 };

  protected define(): Definition {
    const { minDistance, maxDistance, tolerance, stiffness, damping } = this.#values;
    if (stiffness === 0 && damping === 0) return { kind: 'generic', limits: [] };
    const min = Math.min(Math.max(minDistance - tolerance, 0), check.LARGEST);
    const max = Math.min(Math.max(minDistance, maxDistance) + tolerance, check.LARGEST);
    return {
      kind: 'generic',
      limits: [{ coordinate: 'distance', min, max, spring: { stiffness, damping } }],
    };
  }

  #set(name: 'minDistance' | 'maxDistance' | 'tolerance' | 'stiffness' | 'damping', value: number): void {
    this.#values[name] = check.amount(value, name);
    this.defer();
  }

  setMinDistance(distance: number): void {
    this.#set('minDistance', distance);
  }

  setMaxDistance(distance: number): void {
    this.#set('maxDistance', distance);
  }

  setTolerance(tolerance: number): void {
    this.#set('tolerance', tolerance);
  }

  setStiffness(stiffness: number): void {
    this.#set('stiffness', stiffness);
  }

  setDamping(damping: number): void {
    this.#set('damping', damping);
  }
}
