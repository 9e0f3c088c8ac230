import {
  type Camera,
  DirectionalLight,
  Fog,
  HemisphereLight,
  Matrix4,
  NeutralToneMapping,
  Scene,
  Vector3,
  WebGLRenderer,
} from 'three';
import type { Quality } from '../link.js';
import { createSky } from './sky.js';

/** Towards the sun. */
const SUN = new Vector3(-0.5, 0.76, 0.42).normalize();
const FROM_SUN = new Matrix4().lookAt(SUN, new Vector3(), new Vector3(0, 1, 0));
const TO_SUN = FROM_SUN.clone().invert();
const SHADOW_TEXELS = 2048;

/** The renderer, with the light and the air that every scene shares. */
export class Stage {
  readonly scene = new Scene();
  /** Whether the canvas needs drawing even if nothing in it has moved. */
  isStale = true;
  readonly #renderer: WebGLRenderer;
  readonly #sun = new DirectionalLight(0xfff3e0, 2.1);
  readonly #fog = new Fog(0xffffff);

  constructor(
    private readonly canvas: HTMLCanvasElement,
    public quality: Quality,
  ) {
    const context = canvas.getContext('webgl2', { antialias: quality === 'high', alpha: false });
    if (!context) throw new Error('this browser has no WebGL 2, or has it switched off');
    this.#renderer = new WebGLRenderer({ canvas, context });
    this.#renderer.toneMapping = NeutralToneMapping;
    this.#renderer.shadowMap.enabled = true;
    this.#sun.shadow.mapSize.setScalar(SHADOW_TEXELS);
    this.#sun.shadow.radius = 2.5;
    this.scene.fog = this.#fog;
    this.scene.add(createSky(), this.#sun, this.#sun.target, new HemisphereLight(0xdbe6ff, 0xd9cabd, 2.05));
    this.setQuality(quality);
    new ResizeObserver(() => (this.isStale = true)).observe(canvas);
    canvas.addEventListener('webglcontextrestored', () => (this.isStale = true));
  }

  setQuality(quality: Quality): void {
    this.quality = quality;
    this.#sun.castShadow = quality === 'high';
    this.isStale = true;
  }

  /** Shadows and fog are fitted to what lies around `focus`, by the camera's distance from that. */
  render(camera: Camera, focus: Vector3, distance: number): void {
    if (this.isStale) {
      const { clientWidth, clientHeight } = this.canvas;
      const pixelRatio = this.quality === 'high' ? Math.min(devicePixelRatio, 2) : 1;
      this.#renderer.setDrawingBufferSize(clientWidth, clientHeight, pixelRatio);
      this.isStale = false;
    }
    [this.#fog.near, this.#fog.far] = [15 + 1.2 * distance, 45 + 3.5 * distance];
    this.#aimSun(focus, distance);
    this.#renderer.render(this.scene, camera);
  }

  /** The map grows by jumps and moves by whole texels, so that the edges of shadows do not crawl. */
  #aimSun(focus: Vector3, distance: number): void {
    const reach = 1.25 ** Math.ceil(Math.log(8 + 0.8 * distance) / Math.log(1.25));
    const texel = (2 * reach) / SHADOW_TEXELS;
    const { position, target, shadow } = this.#sun;
    target.position.copy(focus).applyMatrix4(TO_SUN).divideScalar(texel).round();
    target.position.multiplyScalar(texel).applyMatrix4(FROM_SUN);
    position.copy(target.position).addScaledVector(SUN, 2 * reach);
    Object.assign(shadow.camera, { left: -reach, right: reach, bottom: -reach, top: reach, far: 4 * reach });
    shadow.camera.updateProjectionMatrix();
    shadow.normalBias = 2.5 * texel;
    shadow.bias = -0.0002;
  }
}
