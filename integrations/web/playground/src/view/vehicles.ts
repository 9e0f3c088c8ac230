import type { Entity, VehicleSettings } from 'physics-web/full';
import { Matrix4, Quaternion, Vector3 } from 'three';
import type { Batches } from './batches.js';
import { FORMS } from './forms.js';
import { PALETTE } from './palette.js';
import { matrixAt, matrixOf, type Poses } from './poses.js';

/** A cylinder's axis is Y, and a wheel's is X. */
const ON_AXLE = new Matrix4().makeRotationZ(Math.PI / 2);
/** Of a track, in metres. */
const THICKNESS = 0.06;

const [matrix, scale] = [new Matrix4(), new Vector3()];

/** Lamps on the first box of a chassis, which tell its front from its back. */
function drawLamps(poses: Poses, batches: Batches, entity: Entity): void {
  const [first] = poses.world.collider(entity).shapes();
  const outline = first && poses.world.shape(first).outline();
  if (outline?.geometry.type !== 'cuboid') return;
  const { x, y, z } = outline.geometry.size;
  const body = matrixOf({
    position: poses.ofPoint(entity, outline.position),
    rotation: poses.of(entity).rotation,
  });
  for (const side of [-0.33, 0.33]) {
    for (const end of [-0.5, 0.5]) {
      matrix.makeScale(0.2 * x, 0.25 * y, 0.04).setPosition(side * x, 0.18 * y, end * z);
      batches.add(
        FORMS.box,
        'box',
        matrix.premultiply(body),
        end < 0 ? PALETTE.headlight : PALETTE.tailLight,
      );
    }
  }
}

/** Draws the wheels, tracks and lamps of vehicles. */
export class Vehicles {
  readonly #settings = new Map<Entity, Required<VehicleSettings>>();

  draw(poses: Poses, batches: Batches, isEdited: boolean): void {
    const { world } = poses;
    if (isEdited) this.#settings.clear();
    for (const entity of world.vehicles().filter((it) => world.isActive(it))) {
      const settings = this.#settings.get(entity) ?? world.vehicle(entity).settings();
      this.#settings.set(entity, settings);
      drawLamps(poses, batches, entity);
      const rows = poses.ofWheels(entity);
      const wheels = settings.wheels.map(({ radius, width = 0.6 * radius }, row) => {
        const place = () => matrixAt(rows, row, matrix).multiply(ON_AXLE);
        batches.add(FORMS.cylinder, 'marked', place().scale(scale.set(radius, width, radius)), PALETTE.dark);
        scale.set(0.58 * radius, width + 0.02, 0.58 * radius);
        batches.add(FORMS.cylinder, 'marked', place().scale(scale), PALETTE.metal);
        return { radius, width, center: new Vector3().fromArray(rows, 7 * row) };
      });

      const up = new Vector3(0, 1, 0).applyQuaternion(poses.of(entity).rotation);
      for (const track of settings.tracks ? [settings.tracks.left, settings.tracks.right] : []) {
        const row = track.flatMap((index) => wheels[index] ?? []);
        row.slice(1).forEach(({ center, radius, width }, index) => {
          const previous = row[index]?.center ?? center;
          const rotation = new Quaternion().setFromRotationMatrix(matrix.lookAt(previous, center, up));
          scale.set(width, THICKNESS, center.distanceTo(previous));
          for (const side of [-1, 1]) {
            const middle = center.clone().lerp(previous, 0.5);
            middle.addScaledVector(up, side * (radius - THICKNESS / 2));
            batches.add(FORMS.box, 'box', matrix.compose(middle, rotation, scale), PALETTE.dark);
          }
        });
      }
    }
  }
}
