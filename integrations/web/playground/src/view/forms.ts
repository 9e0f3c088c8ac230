import type { Outline, Shape } from 'physics-web/full';
import {
  BoxGeometry,
  BufferAttribute,
  BufferGeometry,
  CapsuleGeometry,
  ConeGeometry,
  CylinderGeometry,
  PlaneGeometry,
  SphereGeometry,
  Vector3,
} from 'three';

/** A mesh that many things share, each at a scale of its own. It is built when it is first drawn. */
export interface Form {
  key: string;
  build(): BufferGeometry;
}

/** How much of an endless plane is drawn, in metres. */
const PLANE_SIZE = 4000;

/** Darkens the triangles whose centres `isMarked`. */
function marked(
  source: BufferGeometry,
  isMarked: (center: Vector3) => boolean = () => false,
): BufferGeometry {
  const geometry = source.toNonIndexed();
  const positions = geometry.getAttribute('position');
  const shades = new Float32Array(3 * positions.count);
  for (let first = 0; first < positions.count; first += 3) {
    const center = new Vector3();
    for (const corner of [0, 1, 2]) center.add(new Vector3().fromBufferAttribute(positions, first + corner));
    shades.fill(isMarked(center.divideScalar(3)) ? 0.68 : 1, 3 * first, 3 * first + 9);
  }
  return geometry.setAttribute('color', new BufferAttribute(shades, 3));
}

const form = (key: string, build: Form['build']): Form => ({ key, build });

/** Each has a radius, or else sides, of 1, and is 1 high along Y. */
export const FORMS = {
  box: form('box', () => new BoxGeometry()),
  ball: form('ball', () => marked(new SphereGeometry(1, 32, 20), ({ x, y, z }) => x * y * z > 0)),
  bead: form('bead', () => marked(new SphereGeometry(1, 12, 8))),
  cylinder: form('cylinder', () => marked(new CylinderGeometry(1, 1, 1, 40), isOnQuarterOfCap)),
  rod: form('rod', () => marked(new CylinderGeometry(1, 1, 1, 10))),
  cone: form('cone', () => marked(new ConeGeometry(1, 1, 32, 5), ({ y }) => Math.abs(y) < 0.1)),
  plane: form('plane', () => new PlaneGeometry(PLANE_SIZE, PLANE_SIZE, 32, 32).rotateX(-Math.PI / 2)),
};

function isOnQuarterOfCap({ x, y, z }: Vector3): boolean {
  return Math.abs(y) > 0.49 && x * z > 0;
}

/** What draws a shape, and at which scale. */
export function formOf(geometry: Outline['geometry'], shape: Shape): [Form, Vector3] {
  switch (geometry.type) {
    case 'cuboid':
      return [FORMS.box, new Vector3().copy(geometry.size)];
    case 'sphere':
      return [FORMS.ball, new Vector3().setScalar(geometry.radius)];
    case 'cylinder':
    case 'cone':
      return [FORMS[geometry.type], new Vector3(geometry.radius, geometry.height, geometry.radius)];
    case 'plane':
      return [FORMS.plane, new Vector3(1, 1, 1)];
    case 'capsule': {
      const length = (geometry.segmentLength / geometry.radius).toFixed(2);
      const build = () => marked(new CapsuleGeometry(1, Number(length), 8, 20));
      return [form(`capsule ${length}`, build), new Vector3().setScalar(geometry.radius)];
    }
    case 'triangles':
      return [form(geometry.key, () => facets(shape.triangles())), new Vector3(1, 1, 1)];
  }
}

function facets(corners: Float32Array): BufferGeometry {
  const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(corners, 3));
  geometry.computeVertexNormals();
  return geometry;
}
