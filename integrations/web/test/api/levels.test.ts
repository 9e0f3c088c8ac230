import type { GltfOptions } from 'physics-web/full';
import { expect, test } from 'vitest';
import { at, DOWN, expectRefusal, open } from '../support/worlds.js';

const corners = Buffer.from(Float32Array.of(0, 0, 0, 0, 0, 4, 4, 0, 0).buffer);

/** A file that draws one level triangle for each node, 10 m apart along X. */
function level(...nodes: object[]): Buffer {
  const file = {
    asset: { version: '2.0' },
    nodes: nodes.map((node, index) => ({ mesh: 0, translation: [10 * index, 0, 0], ...node })),
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, type: 'VEC3', count: 3 }],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ byteLength: 36, uri: `data:application/octet-stream;base64,${corners.toString('base64')}` }],
  };
  return Buffer.from(JSON.stringify(file));
}

const FILE = level({ name: 'Floor' }, { name: 'Wall-col' }, { name: 'Grass', extras: { physics: 'mesh' } });

test.each<[GltfOptions, number[]]>([
  [{}, [1]],
  [{ hasSolidMeshes: true }, [0, 1, 2]],
  [{ naming: 'off' }, []],
  [{ hasSolidMeshes: true, choices: [{ name: 'Grass', collider: 'nothing' }] }, [0, 1]],
  [{ colliderProperty: 'physics' }, [1, 2]],
])('with %j, the nodes %j are solid', (options, solid) => {
  const world = open('full');
  const { entities, shapeNodes, warnings } = world.importGltf(FILE, options);
  const hits = [0, 1, 2].flatMap((node) => world.raycastAll(at(10 * node + 1, 5, 1), DOWN));
  expect(hits.map(({ shape }) => shapeNodes.get(shape))).toEqual(solid);
  expect(entities.get(2)).toBe(world.findEntity('Grass'));
  const advice: unknown = expect.stringMatching(/use `hasSolidMeshes`$/);
  expect(warnings.map(({ message }) => message)).toEqual(solid.length === 0 ? [advice] : []);
});

test('a damaged file is refused with its cause, and adds nothing', () => {
  const world = open('full');
  expectRefusal(
    () => world.importGltf(level({ name: 'A-col' }, { name: 'B-col', mesh: 7 })),
    'invalidFile',
    'B-col',
  );
  for (let length = 0; length < FILE.length; length += 7) {
    expectRefusal(() => world.importGltf(FILE.subarray(0, length)), 'invalidFile', /./);
  }
  expect(world.entityCount).toBe(0);
});

test('a buffer in another file is read from what the game gives', () => {
  const world = open('full');
  const file = Buffer.from(FILE.toString().replace(/data:[^"]*/, 'my%20level.bin'));
  const given = (bytes: Uint8Array) => ({ bufferFiles: [{ name: 'my level.bin', bytes }] });
  expectRefusal(() => world.importGltf(file), 'invalidFile', 'my%20level.bin');
  expectRefusal(() => world.importGltf(file, given(corners.subarray(1))), 'invalidFile', '35 bytes of 36');
  world.importGltf(file, given(corners));
  expect(world.raycast(at(11, 5, 1), DOWN)?.distance).toBe(5);
});
