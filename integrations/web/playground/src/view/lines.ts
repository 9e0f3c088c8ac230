import type { DebugOptions, World } from 'physics-web/full';
import {
  BufferAttribute,
  BufferGeometry,
  Color,
  Group,
  LineBasicMaterial,
  LineSegments,
  Points,
  PointsMaterial,
  SRGBColorSpace,
} from 'three';

/** Which debug lines the user wants. */
export interface Overlays {
  contacts: boolean;
  outlines: boolean;
}

const only = (chosen: DebugOptions): DebugOptions => ({
  ...{ staticShapes: false, movingShapes: false, triggers: false, contacts: false },
  ...{ joints: false, wheels: false, softBodies: false },
  ...chosen,
});

// Contacts lie between solids, so they are drawn through them.
const ON_TOP = { depthTest: false, transparent: true, toneMapped: false, fog: false };
const OUTLINE = new LineBasicMaterial({ vertexColors: true, ...ON_TOP, opacity: 0.8 });
const NORMAL = new LineBasicMaterial({ color: 0xd4004b, ...ON_TOP });
const DOT = new PointsMaterial({ color: 0xd4004b, size: 4, sizeAttenuation: false, ...ON_TOP });

/** Draws the engine's own debug lines. */
export class Lines {
  readonly #scenery = new LineSegments(new BufferGeometry(), OUTLINE);
  readonly #movers = new LineSegments(new BufferGeometry(), OUTLINE);
  readonly #normals = new LineSegments(new BufferGeometry(), NORMAL);
  readonly #dots = new Points(new BufferGeometry(), DOT);
  readonly #layers = [this.#scenery, this.#movers, this.#normals, this.#dots];
  readonly group = new Group().add(...this.#layers);

  /** @param isStill Whether static shapes never change. In a large level they are most of the lines. */
  draw(world: World, { contacts, outlines }: Overlays, isStill: boolean): void {
    const hasScenery = isStill && this.#scenery.geometry.hasAttribute('position');
    this.#scenery.visible = this.#movers.visible = outlines;
    this.#normals.visible = this.#dots.visible = contacts;
    if (outlines) {
      if (!hasScenery) fill(this.#scenery, world.debugLines(only({ staticShapes: true })));
      fill(this.#movers, world.debugLines({ staticShapes: false, contacts: false }));
    }
    if (contacts) {
      const { positions } = world.debugLines(only({ contacts: true }));
      fill(this.#normals, { positions });
      fill(this.#dots, { positions: positions.filter((_, index) => index % 6 < 3) });
    }
  }

  dispose(): void {
    for (const layer of this.#layers) layer.geometry.dispose();
  }
}

function fill(layer: LineSegments | Points, lines: { positions: Float32Array; colors?: Float32Array }): void {
  layer.geometry.dispose();
  layer.geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(lines.positions, 3));
  layer.frustumCulled = false;
  layer.renderOrder = 2;
  const { colors } = lines;
  if (!colors) return;
  const color = new Color();
  for (let index = 0; index < colors.length; index += 3) {
    const { r, g, b } = color.fromArray(colors, index);
    // Darkened, since they lie on solids of much the same colours.
    color.setRGB(r, g, b, SRGBColorSpace).multiplyScalar(0.3).toArray(colors, index);
  }
  layer.geometry.setAttribute('color', new BufferAttribute(colors, 3));
}
