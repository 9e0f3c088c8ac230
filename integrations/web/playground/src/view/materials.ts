import { DoubleSide, MeshStandardMaterial, type MeshStandardMaterialParameters } from 'three';
import { SKY_GLSL } from './sky.js';

const VARYINGS = /* glsl */ `
  varying vec3 vWorld;
  varying vec3 vLocal;
  varying vec3 vSize;
`;

const VERTEX = /* glsl */ `
  mat4 toWorld = modelMatrix;
  #ifdef USE_INSTANCING
    toWorld *= instanceMatrix;
  #endif
  vWorld = (toWorld * vec4(position, 1.0)).xyz;
  vSize = vec3(length(toWorld[0].xyz), length(toWorld[1].xyz), length(toWorld[2].xyz));
  vLocal = position * vSize;
`;

const FUNCTIONS = /* glsl */ `
  // Lines a pixel wide, which fade where they would crowd.
  float grid(float spacing) {
    vec2 cell = vWorld.xz / spacing;
    vec2 pixel = fwidth(cell) + 1e-6;
    vec2 line = (1.0 - min(abs(fract(cell + 0.5) - 0.5) / pixel, 1.0)) * (1.0 - smoothstep(0.04, 0.25, pixel));
    return max(line.x, line.y);
  }

  // 1 at the edges of a unit box that has been scaled, over a width in metres.
  float edge(float width) {
    vec3 pixel = fwidth(vLocal) + 1e-6;
    vec3 within = min(vec3(width), 0.06 * vSize);
    vec3 near = clamp((within - (0.5 * vSize - abs(vLocal))) / pixel + 0.5, 0.0, 1.0);
    return max(near.x * near.y, max(near.y * near.z, near.z * near.x));
  }
`;

/** A material that fades into the sky. `paint` is GLSL that may change `diffuseColor` and the light it gives off. */
function material(parameters: MeshStandardMaterialParameters, paint = ''): MeshStandardMaterial {
  const made = new MeshStandardMaterial({ roughness: 0.55, ...parameters });
  made.customProgramCacheKey = () => paint;
  made.onBeforeCompile = (shader) => {
    shader.vertexShader = VARYINGS + shader.vertexShader.replace('#include <fog_vertex>', `$&\n${VERTEX}`);
    shader.fragmentShader = shader.fragmentShader
      .replace('#include <common>', `$&\n${VARYINGS}${SKY_GLSL}${FUNCTIONS}`)
      .replace('#include <emissivemap_fragment>', paint)
      .replace(
        '#include <fog_fragment>',
        `vec3 sight = vWorld - cameraPosition;
        gl_FragColor.rgb = mix(gl_FragColor.rgb, sky(sight), smoothstep(fogNear, fogFar, length(sight)));`,
      );
  };
  return made;
}

const MATT = { side: DoubleSide, roughness: 1 };
const GRID = /* glsl */ `
  float upward = smoothstep(0.3, 0.7, abs((vec4(normal, 0.0) * viewMatrix).y));
  diffuseColor.rgb *= 1.0 - upward * (0.13 * grid(1.0) + 0.13 * grid(4.0));
`;
const TRANSLUCENT = { transparent: true, depthWrite: false };
const GLOW = 'totalEmissiveRadiance = 0.3 * diffuseColor.rgb; diffuseColor.rgb *= 0.8;';

/** The surfaces that things can have. Their colours come from instances or vertices. */
export const FINISHES = {
  /** Shaded by its vertices, so that its turning shows. */
  marked: material({ vertexColors: true, roughness: 0.42 }),
  box: material({}, 'diffuseColor.rgb *= 1.0 - 0.3 * edge(0.014);'),
  facets: material({ side: DoubleSide }),
  ground: material(MATT, GRID),
  /** Ground that casts no shadow, since at its size rounding would have it shade itself. */
  expanse: material(MATT, GRID),
  ghost: material(
    TRANSLUCENT,
    `// A pickup is nearly solid, and a zone is clear but for its rim.
    float clear = smoothstep(0.3, 1.0, max(vSize.x, vSize.y));
    diffuseColor.a = mix(0.9, 0.65 - 0.45 * abs(dot(normal, normalize(vViewPosition))), clear); ${GLOW}`,
  ),
  ghostBox: material(
    { ...TRANSLUCENT, side: DoubleSide, forceSinglePass: true },
    `diffuseColor.a = mix(0.14, 0.9, edge(0.025)); ${GLOW}`,
  ),
  water: material(
    { ...TRANSLUCENT, vertexColors: true, roughness: 0.2 },
    'diffuseColor.a = mix(0.9, 0.62, abs(dot(normal, normalize(vViewPosition))));',
  ),
};

export type Finish = keyof typeof FINISHES;

export function softMaterial(parameters: MeshStandardMaterialParameters): MeshStandardMaterial {
  return material({ side: DoubleSide, ...parameters });
}
