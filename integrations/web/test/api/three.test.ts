import { ObjectSync } from 'physics-web/three';
import { Group, InstancedMesh, Matrix4, Object3D, Quaternion, Scene, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { aboutY, at, expectNear, expectRefusal, open, untyped } from '../support/worlds.js';

function moving() {
  const world = open('lite', { stepLength: 0.25 });
  const spawn = (y: number) =>
    world.spawn({ kind: 'kinematic', position: at(0, y), rotation: aboutY(1), linearVelocity: at(4) });
  return { world, low: spawn(1), high: spawn(2), scene: new Scene() };
}

test('objects get the blended pose in the world, under any parent and in any order', () => {
  const { world, low, high, scene } = moving();
  const [group, outer, inner] = [new Group(), new Object3D(), new Object3D()];
  scene.add(group.add(outer.add(inner)));
  group.position.set(5, 6, 7);
  group.rotation.set(1, 2, 3);
  group.scale.setScalar(2);
  const sync = new ObjectSync(world);
  sync.add(high, inner);
  sync.add(low, outer);
  world.update(0.375);
  sync.update();
  expectNear(outer.getWorldPosition(new Vector3()), at(0.5, 1));
  expectNear(inner.getWorldPosition(new Vector3()), at(0.5, 2));
  expect(inner.getWorldQuaternion(new Quaternion()).angleTo(new Quaternion().copy(aboutY(1)))).toBeCloseTo(
    0,
    2,
  );
});

test('an instance keeps its scale, and a destroyed entity is reported once', () => {
  const { world, low, high, scene } = moving();
  const [mesh, object, matrix] = [new InstancedMesh(undefined, undefined, 2), new Object3D(), new Matrix4()];
  scene.add(mesh, object);
  mesh.setMatrixAt(1, matrix.makeScale(1, 2, 3));
  const gone: unknown[] = [];
  const sync = new ObjectSync(world, (...args) => gone.push(args));
  sync.addInstance(high, mesh, 1);
  sync.add(low, object);
  world.destroy(low);
  sync.update();
  sync.update();
  mesh.getMatrixAt(1, matrix);
  expectNear(new Vector3().setFromMatrixPosition(matrix), at(0, 2));
  expectNear(new Vector3().setFromMatrixScale(matrix), at(1, 2, 3));
  expect(gone).toEqual([[object, low]]);
  expectRefusal(() => sync.add(low, object), 'staleHandle', 'stale');
  expectRefusal(() => sync.add(high, untyped(undefined)), 'invalidValue', 'Object3D');
  expectRefusal(() => sync.addInstance(high, mesh, 2), 'invalidValue', 'index is 2');
});

test('an instance vanishes with its entity, and a callback may destroy more', () => {
  const { world, low, high } = moving();
  const [mesh, matrix, gone] = [new InstancedMesh(undefined, undefined, 1), new Matrix4(), [] as unknown[]];
  const sync = new ObjectSync(world, (_, entity) => {
    gone.push(entity);
    world.destroy(low);
  });
  sync.addInstance(low, mesh, 0);
  sync.add(high, new Object3D());
  world.destroy(high);
  sync.update();
  mesh.getMatrixAt(0, matrix);
  expect([gone, matrix.getMaxScaleOnAxis()]).toEqual([[high], 0]);
});

test("three's vectors and quaternions go in and come out", () => {
  const world = open('lite');
  const rotation = new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), 1);
  const entity = world.createEntity({ position: new Vector3(1, 2, 3), rotation });
  const object = new Object3D();
  world.worldPosition(entity, object.position);
  world.worldRotation(entity, object.quaternion);
  expect([object.position, object.rotation.y]).toEqual([new Vector3(1, 2, 3), expect.closeTo(1)]);
});
