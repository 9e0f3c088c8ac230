import type { JointId, JointSettings, Vec3 } from 'physics-web/full';
import { Vector3 } from 'three';
import type { Batches } from './batches.js';
import { PALETTE } from './palette.js';
import type { Poses } from './poses.js';

/** Radii, in metres. */
const PIN = 0.06;
const WIRE = 0.022;
const COIL = 0.12;
const COIL_TURNS = 9;

/** Draws joints as the pins, axles, rails, ropes and springs that they stand for. */
export class Joints {
  readonly #settings = new Map<JointId, Required<JointSettings>>();

  draw(poses: Poses, batches: Batches, isEdited: boolean): void {
    const { world } = poses;
    if (isEdited) this.#settings.clear();
    for (const id of world.joints()) {
      const joint = world.joint(id);
      const settings = this.#settings.get(id) ?? joint.settings();
      this.#settings.set(id, settings);
      const { kind, limits, pulleys } = settings;
      if (kind === 'gear' || kind === 'rackAndPinion') continue;
      const { entity, connected, frame, connectedFrame, isBroken } = joint.state();
      if (isBroken || !settings.isEnabled || !world.isActive(entity)) continue;
      const parent = world.parent(entity);
      if (parent && world.hasRagdoll(parent)) continue;

      const from = poses.ofPoint(entity, frame.position);
      const to = poses.ofPoint(connected, connectedFrame.position);
      const axis = new Vector3(1, 0, 0).applyQuaternion(connectedFrame.rotation);
      const along = (distance: number) => to.clone().addScaledVector(axis, distance);
      for (const end of [from, to]) batches.bead(end, PIN, PALETTE.joint);

      if (kind === 'pulley') {
        drawPath(batches, [from, ...pulleys, to], PALETTE.rope);
        for (const point of pulleys) batches.bead(point, 2 * PIN, PALETTE.joint);
      } else if (kind === 'rope') {
        drawPath(batches, sagging(from, to, limits[0]?.max ?? 0), PALETTE.rope);
      } else if (kind === 'spring') {
        drawPath(batches, coiled(from, to), PALETTE.joint);
      } else if (kind === 'slider') {
        const offset = from.clone().sub(to).dot(axis);
        const { min, max } = limits[0] ?? {};
        const end = (limit: number | undefined, open: number) =>
          along(Number.isFinite(limit) ? Number(limit) : open);
        batches.rod(end(min, Math.min(offset, 0)), end(max, Math.max(offset, 0)), WIRE, PALETTE.joint);
      } else {
        // Arms, which show only where the pin is outside a body.
        for (const end of [entity, connected]) {
          if (end && world.collider(end).kind !== 'static')
            batches.rod(from, poses.of(end).position, WIRE, PALETTE.joint);
        }
        if (kind === 'hinge') batches.rod(along(-0.2), along(0.2), 0.8 * PIN, PALETTE.joint);
      }
    }
  }
}

function drawPath(batches: Batches, points: readonly Vec3[], color: typeof PALETTE.rope): void {
  points.slice(1).forEach((point, index) => batches.rod(points[index] as Vec3, point, WIRE, color));
}

/** Points from one end to the other, each moved aside by `bend`, which gets the share of the way. */
function path(from: Vector3, to: Vector3, pieces: number, bend: (point: Vector3, share: number) => Vector3) {
  return Array.from({ length: pieces + 1 }, (_, at) => bend(from.clone().lerp(to, at / pieces), at / pieces));
}

/** A parabola about as long as the rope. */
function sagging(from: Vector3, to: Vector3, length: number): Vector3[] {
  const span = from.distanceTo(to);
  const sag = Number.isFinite(length) ? Math.sqrt((3 / 8) * span * Math.max(length - span, 0)) : 0;
  return path(from, to, 12, (point, share) => point.setY(point.y - 4 * sag * share * (1 - share)));
}

function coiled(from: Vector3, to: Vector3): Vector3[] {
  const axis = to.clone().sub(from).normalize();
  const side = (Math.abs(axis.x) < 0.9 ? new Vector3(1, 0, 0) : new Vector3(0, 1, 0)).cross(axis).normalize();
  return path(from, to, 10 * COIL_TURNS, (point, share) => {
    const radius = COIL * Math.min(1, 12 * share, 12 * (1 - share));
    return point.addScaledVector(side.clone().applyAxisAngle(axis, 2 * Math.PI * COIL_TURNS * share), radius);
  });
}
