// A car, a tank and a motorbike lap a bowl of rough ground, each in its own lane, over logs and planks.

import type { Pose, ShapeOptions, VehicleSettings, World } from 'physics-web/full';
import { MathUtils } from 'three';
import type { Demo } from './demo.js';
import { range, turn, vec, Y, Z } from './math.js';
import { box, named } from './parts.js';

/** Each vehicle, with the radius of its lane in metres, and its speed in m/s. */
const LANES = [
  { name: 'car', radius: 15, speed: 8 },
  { name: 'tank', radius: 20, speed: 6 },
  { name: 'motorbike', radius: 11, speed: 6.5 },
] as const;
/** The land has this many heights along each side, this many metres apart. */
const SAMPLES = 81;
const CELL = 1.5;

/** What the car has beyond its preset: an engine, limited-slip differentials, road tyres and a wing. */
const TUNING: VehicleSettings = {
  driveTrain: {
    differentials: [
      { sides: [[2], [3]], biasRatio: 3, preload: 80 },
      {
        sides: [
          [0, 1],
          [2, 3],
        ],
        biasRatio: 3,
        preload: 150,
      },
    ],
  },
  tyres: [{}],
  aerodynamics: { dragArea: 0.75, downforceArea: 0.5 },
};

export const rally: Demo = {
  name: 'rally',
  title: 'Rally',
  about: 'A car, a tank and a motorbike lap rough ground',
  needsDynamics: true,
  camera: { position: vec(29, 17, 22), target: vec(4, -2, 1) },

  build(world) {
    land(world);
    const log: ShapeOptions = { type: 'cylinder', radius: 0.2, height: 3.6, rotation: turn(Z, Math.PI / 2) };
    for (const { name, radius } of LANES) {
      const lay = (what: string, shape: ShapeOptions, angle: number) =>
        world.spawn({ name: `${name} ${what}`, ...onCourse(radius, angle, -0.05), shapes: [shape] });
      lay('log 1', log, 0.9);
      lay('log 2', log, 3.5);
      for (const index of range(6)) {
        lay(`plank ${index + 3}`, box(3.6, 0.2, 0.3), 0.6 * Math.PI + (0.42 * index) / radius);
      }
    }
    for (const { name, radius } of LANES) {
      world.spawnVehicle({ name, preset: name, ...onCourse(radius, 0, 0.9), ...(name === 'car' && TUNING) });
    }
  },

  /** Puts a vehicle that has come to rest on its side or roof back on its wheels. */
  rules(world) {
    for (const entity of world.vehicles()) {
      const { position, rotation } = world.worldTransform(entity);
      if (vec(0, 1, 0).applyQuaternion(rotation).y >= 0.3) continue;
      const { x, y, z } = world.collider(entity).linearVelocity();
      if (Math.hypot(x, y, z) >= 0.3) continue;
      const back = vec(0, 0, 1).applyQuaternion(rotation);
      world.setWorldPose(entity, {
        position: vec(0, 1, 0).add(position),
        rotation: turn(Y, Math.atan2(back.x, back.z)),
      });
    }
  },

  autopilot(world) {
    for (const { name, radius, speed } of LANES) {
      const vehicle = world.vehicle(named(world, name));
      const { position, rotation } = world.worldTransform(vehicle.entity);
      // It steers for the point of its lane that is nearest to a spot 4 m ahead.
      const ahead = vec(0, 0, -1).applyQuaternion(rotation).setY(0).normalize();
      const spot = vec(position.x, 0, position.z).addScaledVector(ahead, 4);
      const aside = spot.clone().setLength(radius).sub(spot).dot(ahead.cross(Y));
      vehicle.setInput({
        steering: MathUtils.clamp(0.7 * aside, -1, 1),
        throttle: MathUtils.clamp(speed - vehicle.speed, 0, 1),
        brake: 0,
        handbrake: false,
      });
    }
  },
};

/** Swells and ruts, and a bank all around that turns a driver back. */
function height(x: number, z: number): number {
  const bank = MathUtils.clamp(Math.hypot(x, z) - 45, 0, 15);
  const swell = 0.45 * Math.sin(0.27 * x) * Math.sin(0.22 * z + 1);
  return swell + 0.08 * Math.sin(0.9 * x + 0.7 * z) + 0.03 * bank * bank;
}

function land(world: World): void {
  const width = CELL * (SAMPLES - 1);
  const along = range(SAMPLES).map((index) => CELL * index - width / 2);
  const heights = along.flatMap((z) => along.map((x) => height(x, z)));
  world.spawn({
    name: 'land',
    shapes: [{ type: 'heightField', columns: SAMPLES, rows: SAMPLES, heights, size: vec(width, 1, width) }],
  });
}

/** `lift` above the ground, facing along the course, which runs anticlockwise from above. */
function onCourse(radius: number, angle: number, lift: number): Pose {
  const rotation = turn(Y, angle);
  const { x, z } = vec(radius, 0, 0).applyQuaternion(rotation);
  return { position: vec(x, height(x, z) + lift, z), rotation };
}
