import type { ShapeInfo } from 'physics-web/full';
import { MathUtils, PerspectiveCamera, type Ray, Raycaster, Spherical, Vector2, Vector3 } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import type { DemoName } from '../demos/index.js';
import type { Scene } from '../session/scene.js';
import type { Session } from '../session/session.js';
import type { Subject } from '../session/subject.js';
import type { Poses } from './poses.js';

/** What matters of a scene fits a view of this shape that is this many degrees high. */
const FRAMED = { aspect: 1.4, fov: 48 };
/** The lens in use, in degrees. It opens up for an upright screen. */
const FOV = { wide: 42, upright: 60 };
/** How far above its origin a subject is looked at, and from how far, in metres. */
const CHASE = {
  character: { height: 1.2, distance: 9 },
  mover: { height: 0.3, distance: 11 },
  vehicle: { height: 1, distance: 14 },
};
/** Demos whose subject leaves any fixed view, even on autopilot. */
const ROAMING: readonly (DemoName | undefined)[] = ['rally', 'terrain'];
/** Farther than this in a frame, in metres, a subject has been teleported or the origin has shifted. */
const JUMP = 8;
/** In seconds. */
const CLOSING_TIME = 1.5;

const ease = (rate: number, dt: number) => 1 - Math.exp(-rate * dt);

/** A camera that the user orbits, and that follows what the user steers. */
export class Rig {
  readonly camera = new PerspectiveCamera();
  /** Where the user has put the camera. A wall may hold the real one nearer. */
  readonly #eye = new PerspectiveCamera();
  readonly orbit: OrbitControls;
  #followed: { subject: Subject; at: Vector3 } | null = null;
  /** Seconds left of closing in on a subject that the user has just taken over. */
  #closing = 0;
  #wasSteered = false;
  #isRoaming = false;
  #isOrbiting = false;

  constructor(private readonly canvas: HTMLCanvasElement) {
    this.orbit = new OrbitControls(this.#eye, canvas);
    Object.assign(this.orbit, { minDistance: 0.5, maxDistance: 20_000, maxPolarAngle: 0.55 * Math.PI });
    this.orbit.addEventListener('start', () => ([this.#isOrbiting, this.#closing] = [true, 0]));
    this.orbit.addEventListener('end', () => (this.#isOrbiting = false));
  }

  get distance(): number {
    return this.orbit.getDistance();
  }

  reset({ camera: { position, target }, demo }: Scene): void {
    const stepBack = this.#fitLens();
    this.orbit.target.copy(target);
    this.#eye.position.lerpVectors(target, position, stepBack);
    this.#followed = null;
    this.#isRoaming = ROAMING.includes(demo?.name);
    this.#closing = this.#isRoaming ? CLOSING_TIME : 0;
    this.#wasSteered = false;
  }

  /** The ray through a point of the page. */
  rayAt(pageX: number, pageY: number): Ray {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const caster = new Raycaster();
    caster.setFromCamera(
      new Vector2((2 * (pageX - left)) / width - 1, 1 - (2 * (pageY - top)) / height),
      this.camera,
    );
    return caster.ray;
  }

  /** Says whether the camera has moved. */
  update(session: Session, poses: Poses, dt: number): boolean {
    const { camera, orbit } = this;
    const { subject, isSteered } = session;
    const isFollowing = subject && (isSteered || this.#isRoaming);
    if (isSteered && !this.#wasSteered) this.#closing = CLOSING_TIME;
    this.#wasSteered = isSteered;
    orbit.enablePan = !isFollowing;
    if (isFollowing) this.#follow(session, subject, poses, dt);
    else this.#followed = null;
    orbit.update();

    const mayBeIndoors = session.scene.file && isSteered && this.#closing <= 0;
    const position = mayBeIndoors ? this.#beforeWalls(session) : this.#eye.position;
    const hasMoved =
      position.distanceTo(camera.position) > 1e-4 * this.distance ||
      this.#eye.quaternion.angleTo(camera.quaternion) > 1e-4;
    if (hasMoved) {
      camera.position.copy(position);
      camera.quaternion.copy(this.#eye.quaternion);
      camera.updateMatrixWorld();
    }
    [camera.near, camera.far] = [
      Math.max(0.1, position.distanceTo(orbit.target) / 50),
      100 + 8 * this.distance,
    ];
    this.#fitLens();
    return hasMoved;
  }

  /** Returns by what factor the camera must step back to see the width that a scene is framed for. */
  #fitLens(): number {
    const spread = (degrees: number) => Math.tan(MathUtils.degToRad(degrees / 2));
    const aspect = Math.max(this.canvas.clientWidth, 1) / Math.max(this.canvas.clientHeight, 1);
    const wanted = spread(FRAMED.fov) * Math.max(1, FRAMED.aspect / aspect);
    const fov = MathUtils.clamp(
      MathUtils.mapLinear(aspect, 1.3, 0.5, FOV.wide, FOV.upright),
      FOV.wide,
      FOV.upright,
    );
    for (const camera of [this.camera, this.#eye])
      Object.assign(camera, { aspect, fov }).updateProjectionMatrix();
    return wanted / spread(fov);
  }

  #follow(session: Session, subject: Subject, poses: Poses, dt: number): void {
    const { target } = this.orbit;
    const { position, rotation } = poses.of(subject.entity);
    const { height, distance } = CHASE[subject.kind];
    const at = new Vector3(0, height, 0).add(position);
    const offset = new Spherical().setFromVector3(this.#eye.position.clone().sub(target));

    const last = this.#followed?.subject.entity === subject.entity ? this.#followed.at : at;
    if (last.distanceTo(at) > JUMP) target.add(at).sub(last);
    target.lerp(at, ease(8, dt));
    this.#followed = { subject, at };

    if (this.#closing > 0) {
      this.#closing -= dt;
      offset.radius *= ((session.isSteered ? distance : 1.8 * distance) / offset.radius) ** ease(4, dt);
      offset.phi += (1.17 - offset.phi) * ease(4, dt);
    }
    // It swings in behind a vehicle that is driven forwards.
    if (subject.kind === 'vehicle' && session.isSteered && !session.isPaused && !this.#isOrbiting) {
      const back = new Vector3(0, 0, 1).applyQuaternion(rotation);
      const turn = MathUtils.euclideanModulo(
        Math.atan2(back.x, back.z) - offset.theta + Math.PI,
        2 * Math.PI,
      );
      const rate = MathUtils.clamp(0.3 * session.world.vehicle(subject.entity).speed, 0, 2.5);
      offset.theta += (turn - Math.PI) * ease(rate, dt);
    }
    this.#eye.position.setFromSpherical(offset).add(target);
  }

  /** The farthest point towards the eye from which static shapes do not hide the subject. */
  #beforeWalls({ world }: Session): Vector3 {
    const { target } = this.orbit;
    const predicate = ({ entity }: ShapeInfo) => world.collider(entity).kind === 'static';
    const hit = world.raycastBetween(target, this.#eye.position, { predicate });
    if (!hit || hit.distance === 0) return this.#eye.position;
    return target.clone().lerp(this.#eye.position, Math.max(hit.distance - 0.3, 0.4) / this.distance);
  }
}
