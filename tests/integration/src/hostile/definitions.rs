//! Random definitions of all that an engine can hold.

use physics_core::glam::BVec3;
use physics_core::prelude::*;
use physics_core::*;

use super::Dice;

type Made<T> = Result<T, PhysicsError>;

/// Each field gets an ordinary value of its range or, by the dice, an extreme.
macro_rules! vary {
    ($dice:ident, $value:expr, $($field:ident: $low:literal..$high:literal),+) => {{
        let mut value = $value;
        $(value.$field = $dice.number($low, $high);)+
        value
    }};
}
pub(super) use vary;

pub(super) fn floor(dice: &mut Dice) -> Made<ColliderShape> {
    match dice.rng.u8(..3) {
        0 => Ok(ColliderShape::plane()),
        1 => Ok(ColliderShape::cuboid(Vec3::new(40.0, 0.2, 40.0))),
        _ => ColliderShape::height_field(
            5,
            5,
            (0..25).map(|_| dice.rng.f32()).collect(),
            Vec3::new(20.0, 1.0, 20.0),
        ),
    }
}

pub(super) fn geometry(dice: &mut Dice) -> Made<ColliderShape> {
    let size = dice.size();
    let points = |dice: &mut Dice| (0..dice.rng.usize(3..8)).map(|_| dice.vector(1.0)).collect::<Vec<_>>();
    Ok(match dice.rng.u8(..12) {
        0 | 1 => ColliderShape::sphere(0.5 * size.x),
        2..5 => ColliderShape::cuboid(size),
        5 => ColliderShape::capsule(0.5 * size.x, size.y),
        6 => ColliderShape::cylinder(0.5 * size.x, size.y),
        7 => ColliderShape::cone(0.5 * size.x, size.y),
        8 => ColliderShape::plane(),
        9 => ColliderShape::convex_hull(points(dice))?,
        10 => {
            let vertices = points(dice);
            let mut corner = || dice.count(vertices.len() as u32).wrapping_sub(1);
            let indices = (0..6).map(|_| [corner(), corner(), corner()]).collect();
            ColliderShape::triangle_mesh(vertices, indices)?
        }
        _ => {
            let heights = (0..6).map(|_| dice.number(0.0, 1.0)).collect();
            ColliderShape::height_field(if dice.is_wild() { usize::MAX } else { 3 }, 2, heights, size)?
        }
    })
}

/// Ordinarily a height field, some of its columns and rows, and the number of values that fills them.
pub(super) fn patch(engine: &Engine, dice: &mut Dice) -> (ShapeId, [std::ops::Range<usize>; 2], usize) {
    let is_field = |&shape: &ShapeId| engine.shape(shape).is_ok_and(|it| it.as_height_field().is_some());
    let shapes: Vec<_> = (0..12).map(|_| dice.shape(engine)).collect();
    let mut span = || {
        let start = if dice.is_wild() { usize::MAX } else { dice.rng.usize(..2) };
        start..start.wrapping_add(dice.count(3) as usize)
    };
    let spans = [span(), span()];
    let count = spans[0].len().saturating_mul(spans[1].len()).min(9) + usize::from(dice.is_wild());
    (shapes.iter().copied().find(is_field).unwrap_or(shapes[0]), spans, count)
}

pub(super) fn filter(dice: &mut Dice) -> CollisionFilter {
    CollisionFilter::new(dice.pick(&[0, 1, 1, 3, !0]), dice.pick(&[0, 1, !0, !0])).with_group(dice.pick(&[
        0,
        0,
        0,
        1,
        i32::MIN,
    ]))
}

pub(super) fn material(dice: &mut Dice) -> Material {
    let combine = dice.pick(&[CombineMode::Average, CombineMode::Multiply, CombineMode::Maximum]);
    vary!(dice, Material::default().with_friction_combine(combine), static_friction: 0.0..1.0, dynamic_friction: 0.0..1.0, restitution: 0.0..1.0, rolling_resistance: 0.0..0.3)
}

/// Ordinarily it fits `shape`, if that is a mesh or a height field.
pub(super) fn material_table(shape: &ColliderShape, dice: &mut Dice) -> MaterialTable {
    let count = match &shape.geometry {
        Geometry::TriangleMesh { mesh, .. } => mesh.indices().len(),
        Geometry::HeightField { field, .. } => field.triangle_count() / 2,
        _ => 1,
    };
    let indices =
        (0..count + usize::from(dice.is_wild())).map(|_| (dice.count(2) as u16).wrapping_sub(1)).collect();
    MaterialTable::new((0..2).map(|tag| TaggedMaterial::new(material(dice), tag)).collect(), indices)
}

fn with_surface(shape: ColliderShape, dice: &mut Dice) -> ColliderShape {
    match dice.rng.u8(..6) {
        0 => shape.with_one_way(dice.vector(1.0)),
        1 => shape.with_surface_velocity(dice.vector(3.0), dice.vector(3.0)),
        2 if !shape.geometry.kind().is_convex() => {
            let table = material_table(&shape, dice);
            shape.with_material_table(table)
        }
        _ => shape,
    }
}

pub(super) fn shape(dice: &mut Dice) -> Made<ColliderShape> {
    let shape = geometry(dice)?.with_trigger(dice.rng.u8(..4) == 0);
    if dice.rng.bool() {
        return Ok(shape);
    }
    let placed = with_surface(shape, dice).with_position(dice.vector(1.0)).with_rotation(dice.rotation());
    Ok(placed.with_filter(filter(dice)).with_material(material(dice)).with_density(dice.number(1.0, 2000.0)))
}

pub(super) fn kind(dice: &mut Dice) -> ColliderKind {
    dice.pick(&[ColliderKind::Static, ColliderKind::Kinematic, ColliderKind::Dynamic, ColliderKind::Dynamic])
}

fn axes(dice: &mut Dice) -> BVec3 {
    BVec3::from([(); 3].map(|()| dice.rng.u8(..6) == 0))
}

pub(super) fn settings(dice: &mut Dice) -> BodySettings {
    let mut settings = vary!(dice, BodySettings::default(), gravity_scale: 0.0..2.0, linear_damping: 0.0..1.0, angular_damping: 0.0..1.0, max_linear_speed: 1.0..1000.0, max_angular_speed: 1.0..200.0);
    settings.locks = AxisLocks { linear: axes(dice), angular: axes(dice) };
    settings.sleep = dice.rng.bool().then(|| vary!(dice, SleepThresholds::default(), linear_speed: 0.0..1.0, angular_speed: 0.0..1.0, time: 0.0..0.2));
    if dice.rng.u8(..8) == 0 {
        (settings.extra_substeps, settings.extra_solver_iterations) = (dice.rng.u8(..9), dice.rng.u8(..3));
    }
    settings
}

pub(super) fn mass(dice: &mut Dice) -> MassOverrides {
    let mut mass = MassOverrides::default();
    mass.mass = dice.rng.bool().then(|| dice.number(0.1, 100.0));
    mass.center = dice.rng.bool().then(|| dice.vector(0.5));
    mass.inertia = dice.rng.bool().then(|| dice.size());
    (mass.inertia_rotation, mass.is_mass_infinite, mass.is_inertia_infinite) =
        (dice.rotation(), dice.is_wild(), axes(dice));
    mass
}

pub(super) fn collider(dice: &mut Dice) -> Made<Collider> {
    let shapes = (0..dice.pick(&[0, 1, 1, 1, 1, 2, 3])).map(|_| shape(dice)).collect::<Made<Vec<_>>>()?;
    let mut collider = Collider::new(kind(dice)).with_shapes(shapes).with_continuous(dice.rng.u8(..4) == 0);
    if collider.kind != ColliderKind::Static {
        collider.velocity = Velocity::new(dice.vector(4.0), dice.vector(4.0));
    }
    if dice.rng.u8(..3) == 0 {
        (collider.mass, collider.settings, collider.is_sleeping) =
            (mass(dice), settings(dice), dice.rng.bool());
    }
    super::trace(format_args!("  {collider:?}"));
    Ok(collider)
}

pub(super) fn spring(dice: &mut Dice) -> Spring {
    if dice.rng.bool() {
        Spring::new(dice.number(0.0, 1e4), dice.number(0.0, 100.0))
    } else {
        Spring::from_frequency(dice.number(0.5, 5.0), dice.number(0.0, 1.0))
    }
}

fn coordinate(dice: &mut Dice) -> JointCoordinate {
    use JointCoordinate::*;
    let axis = dice.pick(&Axis::ALL);
    dice.pick(&[Offset(axis), DistanceFrom(axis), Distance, Twist(axis), Swing(axis), Angle])
}

pub(super) fn limit(dice: &mut Dice) -> JointLimit {
    let limit = JointLimit::new(coordinate(dice), dice.number(0.0, 0.5), dice.number(0.5, 2.0));
    if dice.rng.bool() { limit } else { limit.with_spring(spring(dice)) }
}

pub(super) fn motor(dice: &mut Dice) -> JointMotor {
    let mut motor = JointMotor::velocity(coordinate(dice), dice.number(-2.0, 2.0));
    motor.spring = dice.rng.bool().then(|| spring(dice));
    vary!(dice, motor, target_position: 0.0..1.0, max_force: 0.0..1e4)
}

pub(super) fn joint(dice: &mut Dice) -> Joint {
    let mut joint = match dice.rng.u8(..10) {
        0 => Joint::fixed(),
        1 => Joint::hinge(dice.vector(1.0)).with_range(dice.number(-1.0, 0.0), dice.number(0.0, 1.0)),
        2 => Joint::slider(dice.vector(1.0)),
        3 => Joint::ball().with_cone(dice.number(0.1, 2.0)),
        4 => Joint::spring(dice.number(0.0, 2.0), spring(dice)),
        5 => Joint::rope(dice.number(0.1, 3.0)),
        6 => Joint::gear(dice.vector(1.0), dice.number(-5.0, 5.0)),
        7 => Joint::rack_and_pinion(dice.vector(1.0), dice.vector(1.0), dice.number(-1.0, 1.0)),
        8 => Joint::pulley(dice.point(), dice.point(), dice.number(0.2, 4.0)),
        _ => Joint::generic().with_limit(limit(dice)).with_limit(limit(dice)).with_motor(motor(dice)),
    };
    joint.connected_anchor = (dice.rng.u8(..3) == 0).then(|| dice.vector(1.0));
    joint.break_force = (dice.rng.u8(..3) == 0).then(|| dice.number(1.0, 1e5));
    joint.orientation_motor =
        (dice.rng.u8(..8) == 0).then(|| OrientationMotor::new(dice.rotation(), spring(dice)));
    let joint = joint.with_anchor(dice.vector(1.0)).with_collisions(dice.rng.bool());
    super::trace(format_args!("  {joint:?}"));
    joint
}

pub(super) fn character(dice: &mut Dice) -> Character {
    let character = Character::new(dice.number(0.2, 0.4), dice.number(1.0, 2.0))
        .with_shape(dice.pick(&[CharacterShape::Capsule, CharacterShape::Cylinder, CharacterShape::Cuboid]))
        .with_yields(dice.rng.u8(..4) > 0)
        .with_events(dice.rng.bool());
    vary!(dice, character, grip: 0.0..9.0, density: 500.0..1500.0, righting_speed: 0.0..9.0, skin: 0.02..0.05, slope_limit: 0.3..1.2, step_height: 0.0..0.4, snap_distance: 0.0..0.4, max_push_force: 0.0..900.0, mass: 1.0..90.0, gravity_scale: 0.5..2.0, max_fall_speed: 10.0..60.0)
}

pub(super) fn vehicle(dice: &mut Dice) -> Vehicle {
    let mut car = vary!(dice, Vehicle::car(), acceleration: 1.0..9.0, top_speed: 9.0..60.0, braking: 1.0..9.0, rolling_resistance: 0.0..0.1, steering_rate: 1.0..5.0);
    let wheel = Wheel::new(dice.vector(1.0), dice.number(0.2, 0.5)).with_suspension(spring(dice));
    let wheel = wheel.with_shape(dice.pick(&[WheelShape::Cylinder, WheelShape::Sphere, WheelShape::Ray]));
    car.wheels[0] = vary!(dice, wheel, width: 0.1..0.4, travel: 0.1..0.5, max_steering: 0.0..0.6, drive: 0.0..1.0, brake: 0.0..1.0, grip: 0.5..2.0, cornering_stiffness: 5.0..20.0);
    if dice.rng.bool() {
        car.drive_train = Some(drive_train(dice));
    }
    if dice.rng.u8(..3) == 0 {
        let mut curve =
            || Curve::new([(0.0, 0.0), (dice.number(0.05, 0.2), dice.number(0.5, 1.0)), (1.0, 0.7)]);
        car = car.with_tyres(TyreCurves::new(curve(), curve()));
        car.wheels[1].inertia = Some(dice.number(0.5, 3.0));
    }
    match dice.rng.u8(..5) {
        0 => {
            car.tracks = Some(
                vary!(dice, Tracks::new([0, 2], [dice.count(3) as usize]), steering_speed: 1.0..5.0, steering_strength: 1.0..9.0),
            )
        }
        1 => car.balance = Some(vary!(dice, Balance::default(), max_lean: 0.2..1.0, frequency: 1.0..4.0)),
        2 => {
            car.aerodynamics = Some(
                vary!(dice, Aerodynamics::new(0.7).with_center_of_pressure(dice.vector(1.0)), drag_area: 0.0..2.0, downforce_area: -1.0..3.0, air_density: 0.5..2.0),
            )
        }
        _ => {}
    }
    car.with_anti_roll_bar(AntiRollBar::new(0, dice.count(3) as usize, dice.number(0.0, 1.0)))
}

fn drive_train(dice: &mut Dice) -> DriveTrain {
    let torque = Curve::new([(900.0, dice.number(50.0, 300.0)), (dice.number(4e3, 8e3), 200.0)]);
    let mut gearbox = vary!(dice, Gearbox::manual([dice.number(2.0, 4.0), 1.0], 4.0), final_drive: 2.0..5.0, shift_time: 0.0..0.5);
    gearbox.is_automatic = dice.rng.bool();
    let differential = vary!(dice, Differential::open([0], [dice.count(3) as usize]), bias_ratio: 1.0..5.0, preload: 0.0..100.0);
    vary!(dice, DriveTrain::new(torque, gearbox).with_differential(differential), inertia: 0.1..0.5, clutch_torque: 100.0..500.0)
}

pub(super) fn ragdoll(dice: &mut Dice) -> Ragdoll {
    if dice.rng.u8(..4) == 0 {
        return Ragdoll::humanoid(dice.number(1.0, 2.0), dice.number(30.0, 90.0));
    }
    let mut bone = |name| {
        Bone::new(name, dice.vector(1.0), dice.vector(1.0), dice.number(0.05, 0.2), dice.number(1.0, 9.0))
    };
    let (trunk, limb) = (bone("trunk"), bone("limb"));
    let parent = if dice.is_wild() { dice.pick(&["limb", "nothing"]) } else { "trunk" };
    let limb = limb.with_parent(parent).with_ball(dice.number(0.1, 1.0), dice.number(0.1, 1.0));
    let mode = dice.pick(&[physics_core::RagdollMode::Animated, physics_core::RagdollMode::Simulated]);
    Ragdoll::new([trunk, limb.with_strength(dice.number(0.0, 2.0))]).with_mode(mode)
}

pub(super) fn soft_settings(dice: &mut Dice) -> SoftBodySettings {
    let mut settings = vary!(dice, SoftBodySettings::default(), mass: 0.1..9.0, radius: 0.01..0.05, stretch_frequency: 5.0..60.0, bend_frequency: 1.0..9.0, damping_ratio: 0.0..1.0, friction: 0.0..1.0, linear_damping: 0.0..1.0, gravity_scale: 0.0..2.0);
    settings.tear_strain = dice.rng.bool().then(|| dice.number(0.05, 1.0));
    settings.has_self_collision = dice.rng.bool();
    settings
}

pub(super) fn particle(dice: &mut Dice) -> u32 {
    dice.count(4).wrapping_sub(1)
}

pub(super) fn soft_body(dice: &mut Dice) -> Made<SoftBody> {
    let mut body = match dice.rng.u8(..3) {
        0 => SoftBody::cloth_grid(dice.size().truncate(), 3, dice.count(3))?,
        1 => SoftBody::rope(dice.vector(1.0), dice.vector(1.0), dice.count(5))?,
        _ => SoftBody::cuboid(dice.size(), dice.count(2))?.with_inflation(dice.number(0.8, 1.2)),
    };
    if dice.rng.bool() {
        body.settings = soft_settings(dice);
    }
    body.anchors.extend(dice.rng.bool().then(|| ParticleAnchor::pin(particle(dice))));
    super::trace(format_args!("  {body:?}"));
    Ok(body)
}
