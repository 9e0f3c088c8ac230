// Writes small glTF files for the playground's tests.

type Triple = readonly [number, number, number];

/** A node that draws a box. A name that ends in `-col` or `-rigid` makes that a collider or a body. */
export interface Block {
  name: string;
  center: Triple;
  size: Triple;
}

const CORNERS = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((bits) => [1, 2, 4].map((bit) => (bits & bit ? 0.5 : -0.5)));
const SIDES = ['0462', '1375', '0154', '2673', '0231', '4576'];
const INDICES = SIDES.flatMap((side) => [0, 1, 2, 0, 2, 3].map((corner) => Number(side[corner])));

function chunk(type: string, contents: Buffer, filler: number): Buffer {
  const padded = Buffer.concat([contents, Buffer.alloc(-contents.length & 3, filler)]);
  return Buffer.concat([Buffer.from(Uint32Array.of(padded.length).buffer), Buffer.from(type), padded]);
}

/** A `.glb` file of blocks, and of nodes without a mesh. */
export function glb(
  blocks: readonly Block[],
  empties: readonly { name: string; translation?: Triple }[] = [],
): Buffer {
  const [corners, indices] = [Buffer.from(Float32Array.from(CORNERS).buffer), Buffer.from(INDICES)];
  const json = {
    asset: { version: '2.0' },
    nodes: [
      ...blocks.map(({ name, center, size }) => ({ name, mesh: 0, translation: center, scale: size })),
      ...empties,
    ],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1 }] }],
    accessors: [
      { bufferView: 0, componentType: 5126, type: 'VEC3', count: 8 },
      { bufferView: 1, componentType: 5121, type: 'SCALAR', count: INDICES.length },
    ],
    bufferViews: [
      { buffer: 0, byteLength: corners.length },
      { buffer: 0, byteOffset: corners.length, byteLength: indices.length },
    ],
    buffers: [{ byteLength: corners.length + indices.length }],
  };
  const body = Buffer.concat([
    chunk('JSON', Buffer.from(JSON.stringify(json)), 0x20),
    chunk('BIN\0', Buffer.concat([corners, indices]), 0),
  ]);
  return Buffer.concat([Buffer.from('glTF'), Buffer.from(Uint32Array.of(2, 12 + body.length).buffer), body]);
}

/** A square floor with its top at `top`. */
export function floor(name: string, width: number, top = 0): Block {
  return { name, center: [0, top - 0.5, 0], size: [width, 1, width] };
}
