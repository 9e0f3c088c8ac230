import { BackSide, BoxGeometry, Mesh, ShaderMaterial } from 'three';

/** The sky's colour in a direction, in sRGB. Fog takes the same, so far ground melts into it. */
export const SKY_GLSL = /* glsl */ `
  vec3 sky(vec3 direction) {
    const vec3 ZENITH = vec3(0.42, 0.62, 0.90);
    const vec3 HORIZON = vec3(0.93, 0.93, 0.95);
    const vec3 NADIR = vec3(0.50, 0.60, 0.78);
    float height = normalize(direction).y;
    return mix(HORIZON, height > 0.0 ? ZENITH : NADIR, 1.0 - exp(-2.6 * abs(height)));
  }
`;

/** A backdrop that stays around the camera, behind everything. */
export function createSky(): Mesh {
  const material = new ShaderMaterial({
    side: BackSide,
    depthWrite: false,
    vertexShader: /* glsl */ `
      varying vec3 vDirection;
      void main() {
        vDirection = position;
        gl_Position = (projectionMatrix * vec4(mat3(viewMatrix) * position, 1.0)).xyww;
        gl_Position.z *= 0.999999;
      }`,
    fragmentShader: /* glsl */ `
      varying vec3 vDirection;
      ${SKY_GLSL}
      void main() { gl_FragColor = vec4(sky(vDirection), 1.0); }`,
  });
  const sky = new Mesh(new BoxGeometry(2, 2, 2), material);
  sky.frustumCulled = false;
  // After the solids, so that only what shows of it is shaded.
  sky.renderOrder = 1;
  return sky;
}
