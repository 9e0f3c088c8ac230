import { type Entity, layers, type ShapeId, type ShapeOptions, type World } from 'physics-web/lite';
import { aboutY, at, ball, box } from './worlds.js';

type Arguments<T> = { [Name in keyof T]?: T[Name] extends (...args: infer List) => unknown ? List : never };
type Target = [object, Partial<Record<string, unknown[]>>];

const calls = <T extends object>(target: T, list: Arguments<T>): Target => [target, list];

const [v, q] = [at(1, 2, 3), aboutY(1)];
const pose = { position: v, rotation: q };
const filter = { layers: layers(0), mask: layers(0, 1), group: 1 };
const spring = { stiffness: 10, damping: 1 };
const tetrahedron = {
  vertices: [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1],
  indices: [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3],
};
const field = {
  type: 'heightField',
  columns: 2,
  rows: 2,
  heights: [0, 1, 0, 1],
  size: v,
  holes: [0],
} as const;
const voxels = { type: 'voxels', size: at(2, 1, 1), cellSize: v, cells: [1, 0] } as const;
const patch = { column: 0, row: 0, columns: 1, rows: 1 };
const cloth = {
  type: 'clothGrid',
  size: v,
  columns: 2,
  rows: 2,
  mass: 1,
  pins: [0],
  tearStrain: 1,
  wind: v,
} as const;
const SHAPES: ShapeOptions[] = [
  { ...box(), ...pose, filter, material: { friction: 1, restitution: 0.5 }, density: 9, oneWay: v },
  { type: 'capsule', radius: 1, segmentLength: 1, surfaceVelocity: { linear: v } },
  { type: 'cone', radius: 1, height: 1 },
  { type: 'convexHull', points: tetrahedron.vertices },
  { type: 'triangleMesh', ...tetrahedron, materialTable: { materials: [{ tag: 1 }], indices: [0, 0, 0, 0] } },
  field,
  voxels,
];

/** Fills a world, and gives arguments that each method accepts. Those of lite are refused where they need full. */
export function goodCalls(world: World): { targets: Target[]; strays: unknown[] } {
  const isFull = world.backend === 'rapier';
  const kind = isFull ? 'dynamic' : 'kinematic';
  const ground = world.spawn({
    position: at(0, -3),
    shapes: [field, voxels, { ...box(9), isTrigger: true }],
  });
  const [terrain, cubes] = world.collider(ground).shapes() as [ShapeId, ShapeId];
  const body = world.spawn({ kind, shapes: [ball(), box()] });
  const [shape] = world.collider(body).shapes() as [ShapeId];
  const lift = world.spawn({ kind: 'kinematic', position: at(0, -1), shapes: [box()] });
  const walker = world.spawnCharacter({ position: at(3) });
  const [bare, dead] = [world.createEntity(), world.createEntity()];
  world.destroy(dead);
  const ifFull = <T>(make: () => T) => (isFull ? make() : (bare as T));
  const hinge = ifFull(() => world.addJoint(body, null, { kind: 'hinge' }));
  const car = ifFull(() =>
    world.spawnVehicle({
      preset: 'car',
      position: at(9),
      driveTrain: { gearbox: { ratios: [2], finalDrive: 2, isAutomatic: false } },
    }),
  );
  const bone = { name: 'a', head: at(), tail: v, radius: 0.1, mass: 1 };
  const doll = { bones: [bone, { ...bone, name: 'b', parent: 'a', joint: { kind: 'hinge' } as const }] };
  const ragdoll = ifFull(() => world.spawnRagdoll({ ...doll, position: at(-9) }));
  const sheet = ifFull(() => world.spawnSoftBody({ ...cloth, position: at(0, 9) }));
  ifFull(() => world.collider(body).grab(at()));
  const file = Buffer.from('{"asset": {"version": "2.0"}, "nodes": [{}]}');
  const only = (entity: Entity): [Entity] => [entity];
  const query = { mask: layers(0), skip: [walker], triggers: 'include', ignoreBackFaces: true } as const;
  const wheels = [{ position: v, radius: 1, travel: 1, suspension: spring, grip: 1, tyre: 0, inertia: 1 }];
  const vehicle = {
    wheels,
    antiRollBars: [],
    tyres: [
      {
        along: [
          [0, 0],
          [1, 1],
        ],
      },
    ],
    driveTrain: { idleRpm: 900 },
    aerodynamics: { dragArea: 1 },
  } as const;
  const joint = {
    anchor: v,
    axis: v,
    connectedAnchor: v,
    breakForce: 9,
    limits: [{ coordinate: 'angle', max: 1, min: 0, spring }],
  } as const;

  const targets = [
    calls(world, {
      update: [0.02, () => 0],
      step: [],
      events: [],
      bodyEvents: [],
      impacts: [],
      setImpactThreshold: [1],
      movedEntities: [[]],
      settings: [],
      setGravity: [v],
      setStepLength: [0.1],
      setMaxSteps: [2],
      setSubsteps: [2],
      setSolverIterations: [2],
      layersMeet: [layers(0), layers(1)],
      setLayersMeet: [layers(0), layers(1), false],
      isPairIgnored: [body, ground],
      setPairIgnored: [body, ground, true],
      createEntity: [{ ...pose, scale: v, name: 'a', userData: 1 }],
      destroy: only(body),
      isAlive: only(body),
      entities: [],
      findEntity: ['a'],
      name: only(body),
      setName: [body, 'a'],
      userData: only(body),
      setUserData: [body, 1],
      isEnabled: only(body),
      isActive: only(body),
      setEnabled: [body, false],
      parent: only(body),
      children: only(body),
      setParent: [body, ground],
      setParentInPlace: [body, ground],
      transform: only(body),
      worldTransform: only(body),
      interpolatedTransform: only(body),
      worldPosition: [body, at()],
      worldRotation: [body, aboutY(0)],
      setTransform: [body, { ...pose, scale: v }],
      setPosition: [body, v],
      setRotation: [body, q],
      setScale: [body, v],
      setWorldPose: [body, pose],
      poses: [[body], new Float32Array(7)],
      interpolatedPoses: [[body]],
      setPositions: [[body], [1, 2, 3]],
      setWorldPoses: [[body], [1, 2, 3, 0, 0, 0, 1]],
      shiftOrigin: [v],
      raycast: [v, v, 9, query],
      raycastAny: [v, v, 9, query],
      raycastAll: [v, v, 9, query],
      raycastBetween: [v, at(), query],
      raycastEntity: [body, pose, v, v, 9, query],
      castShape: [ball(), pose, v, 9, query],
      castShapeAny: [box(), pose, v, 9, query],
      castShapeAll: [box(), pose, at(0, -1), 9, query],
      overlapShape: [box(), pose, query],
      overlapPoint: [v, query],
      closestPoint: [v, 9, query],
      penetrations: [box(9), pose, query],
      surfaceOf: [{ shape: terrain, point: v, triangle: 0 }],
      raycastBatch: [[0, 9, 0, 0, -1, 0], 9, query],
      castShapeBatch: [ball(), [0, 9, 0, 0, 0, 0, 1, 0, -1, 0], 9, query],
      overlapShapeBatch: [ball(), [0, 0, 0, 0, 0, 0, 1], query],
      trackHistory: only(body),
      untrackHistory: only(body),
      setHistoryLength: [9],
      spawn: [{ shapes: SHAPES }],
      removeCollider: only(body),
      hasCollider: only(body),
      collider: only(body),
      hasShape: [shape],
      shape: [shape],
      addCollider: [
        bare,
        {
          kind,
          shapes: [box()],
          mass: 1,
          inertia: v,
          linearVelocity: v,
          angularVelocity: v,
          gravityScale: 2,
          constantForce: v,
        },
      ],
      spawnCharacter: [
        { radius: 0.3, height: 2, skin: 0.01, slopeLimit: 1, stepHeight: 0.1, mass: 9, filter },
      ],
      addCharacter: [bare, {}],
      removeCharacter: only(walker),
      hasCharacter: only(walker),
      characters: [],
      character: only(walker),
      contactPoints: [shape, terrain],
      explode: [{ center: v, radius: 9, impulse: 9, maxSpeed: 9 }],
      fragments: [box(), 2, 1],
      decompose: [
        { type: 'triangleMesh', ...tetrahedron },
        { maxParts: 1, detail: 0.125 },
      ],
      addJoint: [body, ground, { kind: 'slider', ...joint, motor: { targetVelocity: 1, maxForce: 9 } }],
      removeJoint: [hinge],
      hasJoint: [hinge],
      joints: [],
      jointsOf: only(body),
      joint: [hinge],
      spawnVehicle: [{ ...vehicle, chassis: { shapes: [box()] } }],
      addVehicle: [body, vehicle],
      removeVehicle: only(car),
      hasVehicle: only(car),
      vehicles: [],
      vehicle: only(car),
      spawnRagdoll: [{ humanoid: { height: 2, mass: 9 } }],
      addRagdoll: [bare, doll],
      removeRagdoll: only(ragdoll),
      hasRagdoll: only(ragdoll),
      ragdolls: [],
      ragdoll: only(ragdoll),
      spawnSoftBody: [cloth],
      addSoftBody: [bare, { type: 'volume', ...tetrahedron, anchors: [{ particle: 0, collider: body }] }],
      removeSoftBody: only(sheet),
      hasSoftBody: only(sheet),
      softBodies: [],
      softBody: only(sheet),
      setWater: [ground, { density: 9, current: v, waves: [{ direction: v, amplitude: 1, wavelength: 9 }] }],
      setGravityZone: [ground, { towards: v, strength: 1, falloffRadius: 1 }],
      setWind: [ground, { velocity: v, drag: 1 }],
      volumes: [],
      volume: only(ground),
      gravityAt: [v],
      windAt: [v],
      waterAt: [v],
      waterBelow: [v, 9],
      submersion: only(body),
      switchBackend: [world.backend],
      snapshot: [],
      restore: [world.snapshot()],
      stateHash: [],
      readSnapshot: [ifFull(() => world.snapshot().toBytes())],
      readSceneFile: [ifFull(() => world.snapshot().toSceneFile())],
      importGltf: [
        file,
        {
          hasSolidMeshes: true,
          bufferFiles: [{ name: 'a', bytes: file }],
          choices: [{ name: 'a', collider: 'box' }],
        },
      ],
      debugLines: [{ joints: true }],
      shapeStates: [[shape], new Uint8Array(1)],
      statistics: [],
    }),
    calls(world.collider(body), {
      setKind: ['static'],
      shapes: [],
      addShape: [voxels],
      removeShape: [shape],
      bounds: [],
      overlaps: [],
      contacts: [],
      setContinuous: [true],
      linearVelocity: [at()],
      angularVelocity: [at()],
      velocityAtPoint: [v],
      setLinearVelocity: [v],
      setAngularVelocity: [v],
      dropThrough: [],
      massProperties: [],
      setMass: [{ mass: 1, centerOfMass: v, inertia: v, inertiaRotation: q }],
      settings: [],
      configure: [
        {
          linearDamping: 1,
          maxLinearSpeed: 9,
          sleep: { time: 1 },
          extraSubsteps: 1,
          locks: { linear: { x: true } },
        },
      ],
      setSleeping: [true],
      setCollisionEvents: [false],
      setImpactThreshold: [1],
      applyForce: [v, v],
      applyTorque: [v],
      applyImpulse: [v, v],
      applyTorqueImpulse: [v],
      setConstantForce: [v],
      setConstantTorque: [v],
      grab: [v, { frequency: 1 }],
      drag: [v],
      grabPoint: [],
      release: [],
      setDestructible: [{ impulse: 1, damageRadius: 1, crushForce: 9 }],
      shatter: [],
      damage: [v, 9],
    }),
    calls(world.collider(lift), { moveTo: [v, q] }),
    calls(world.shape(terrain), {
      settings: [],
      geometry: [],
      outline: [],
      triangles: [],
      overlaps: [],
      setGeometry: [{ type: 'shared', shape: cubes }],
      setPosition: [v],
      setRotation: [q],
      setTrigger: [true],
      setFilter: [filter],
      setMaterial: [{ friction: 1, rollingResistance: 1 }],
      setMaterialTable: [{ materials: [{}], indices: [0] }],
      setDensity: [1],
      setTag: [1],
      setOneWay: [v],
      setSurfaceVelocity: [{ angular: v }],
      heights: [patch],
      setHeights: [patch, [1]],
      setHoles: [patch, [true]],
    }),
    calls(world.shape(cubes), { fillVoxels: [at(), at(1, 1, 1), false] }),
    calls(world.character(walker), {
      walk: [v, 0.1],
      moveBy: [v],
      jump: [1],
      setHeight: [1],
      setAirVelocity: [v],
      setShoveVelocity: [v],
      settings: [],
      configure: [{ radius: 0.2, grip: 1 }],
      ground: [],
      velocity: [at()],
      groundVelocity: [],
      airVelocity: [],
      shoveVelocity: [],
    }),
  ];
  if (isFull) {
    targets.push(
      calls(world.joint(hinge), {
        state: [],
        coordinate: ['angle'],
        settings: [],
        configure: [joint],
        setLimit: [{ min: 0, max: 1 }],
        setMotor: [{ targetPosition: 1, spring }],
      }),
      calls(world.vehicle(car), {
        setInput: [{ throttle: 1, steering: 1 }],
        setGear: [1],
        state: [],
        settings: [],
        configure: [vehicle],
        wheelPoses: [new Float32Array(28)],
        interpolatedWheelPoses: [],
      }),
      calls(world.ragdoll(ragdoll), {
        state: [],
        bone: ['a'],
        joint: ['b'],
        pose: [],
        targetPose: [],
        setTargetPose: [[...world.ragdoll(ragdoll).pose()]],
        setMode: ['animated'],
        setBoneMode: ['a', 'animated'],
        setBranchMode: ['a', 'animated'],
        setMotors: [{ frequency: 1, maxTorque: 1 }],
        setBoneStrength: ['b', 1],
        setBranchStrength: ['a', 1],
      }),
      calls(world.softBody(sheet), {
        positions: [],
        interpolatedPositions: [],
        velocities: [],
        mesh: [],
        state: [],
        settings: [],
        nearestParticle: [v],
        pin: [1, v],
        configure: [{ mass: 1, particleRadius: 0.1, stretchFrequency: 9 }],
        attach: [1, body],
        release: [0],
        setWind: [v],
        applyImpulse: [v, 1],
        wake: [],
      }),
    );
  }
  return { targets, strays: [ground, body, walker, bare, dead, shape, hinge, car, sheet] };
}
