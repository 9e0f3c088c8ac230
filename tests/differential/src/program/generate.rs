//! Makes programs. The scene is a few metres wide, so that most calls change what touches what, and half of its
//! numbers are round, so that shapes often touch exactly and hits tie.

use physics_core::prelude::*;
use physics_core::{CollisionGroup, Geometry, ShapeKinds, TriggerMode};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::{bool, option, sample};

use super::{Edit, Op, Query, Question, ShapeEdit, Stride};
use crate::cases::{direction, rotation, sized_geometry};

/// A scene, then some 50 calls and steps, then a last step. A few scenes are crowded enough for deep trees, and
/// a few programs wait long enough for a backend to take its movers for still.
pub fn program() -> impl Strategy<Value = Vec<Op>> {
    let spawn = |count| vec((transform(), collider()), count).prop_map(Op::Spawn);
    let one = prop_oneof![
        1 => spawn(1..3),
        12 => (index(), edit()).prop_map(|(index, edit)| Op::Edit(index, edit)),
        1 => (layers(), layers(), any::<bool>()).prop_map(|(a, b, meet)| Op::SetLayersMeet(a, b, meet)),
        1 => position().prop_map(Op::SpawnCharacter),
        4 => (index(), stride()).prop_map(|(index, stride)| Op::Stride(index, stride)),
        1 => (index(), [0..3_usize, 0..3], option::of(number(1))).prop_map(|(index, at, to)| Op::Patch(index, at, to)),
        1 => (0.0_f32..=1.0).prop_map(Op::Blend),
        5 => query().prop_map(Op::Query),
        5 => Just(Op::Step),
    ];
    let wait = option::weighted(0.03, (any::<sample::Index>(), 10..80_usize));
    (prop_oneof![30 => spawn(2..9), 1 => spawn(20..50)], vec(one, 0..96), wait).prop_map(
        |(scene, mut ops, wait)| {
            if let Some((at, steps)) = wait {
                let at = at.index(ops.len() + 1);
                ops.splice(at..at, vec![Op::Step; steps]);
            }
            [scene].into_iter().chain(ops).chain([Op::Step]).collect()
        },
    )
}

fn edit() -> BoxedStrategy<Edit> {
    let parent = || option::weighted(0.75, index());
    let of_entity = prop_oneof![
        2 => Just(Edit::Destroy),
        1 => Just(Edit::Watch),
        2 => position().prop_map(Edit::Fill),
        1 => bool::weighted(0.8).prop_map(Edit::Track),
        3 => any::<bool>().prop_map(Edit::SetEnabled),
        2 => parent().prop_map(Edit::SetParent),
        1 => parent().prop_map(Edit::SetParentInPlace),
        4 => position().prop_map(Edit::SetPosition),
        3 => vector(1).prop_map(|shift| Edit::Nudge(shift * 0.125)),
        2 => rotation().prop_map(Edit::SetRotation),
        3 => scale().prop_map(Edit::SetScale),
        2 => (index(), bool::weighted(0.7)).prop_map(|(other, is_ignored)| Edit::SetPairIgnored(other, is_ignored)),
    ];
    let of_collider = prop_oneof![
        1 => collider().prop_map(|collider| Edit::AddCollider(Box::new(collider))),
        1 => Just(Edit::RemoveCollider),
        3 => kind().prop_map(Edit::SetKind),
        2 => any::<bool>().prop_map(Edit::SetContinuous),
        3 => velocity().prop_map(Edit::SetLinearVelocity),
        2 => vector(8).prop_map(Edit::SetAngularVelocity),
        4 => (position(), rotation()).prop_map(|(position, rotation)| Edit::MoveTo(position, rotation)),
        3 => shape().prop_map(Edit::AddShape),
        1 => (shape(), transform()).prop_map(|(shape, transform)| Edit::AddTransformed(shape, transform)).boxed(),
    ];
    let of_shape = prop_oneof![
        Just(ShapeEdit::Remove),
        geometry(false).prop_map(ShapeEdit::SetGeometry),
        vector(1).prop_map(ShapeEdit::SetPosition),
        rotation().prop_map(ShapeEdit::SetRotation),
        any::<bool>().prop_map(ShapeEdit::SetTrigger),
        filter().prop_map(ShapeEdit::SetFilter),
        option::weighted(0.8, vector(1).prop_map(|tilt| Vec3::Y + 0.5 * tilt)).prop_map(ShapeEdit::SetOneWay),
        (vector(2), vector(1)).prop_map(|(linear, angular)| ShapeEdit::SetSurfaceVelocity(linear, angular)),
    ];
    let of_shape = (index(), of_shape).prop_map(|(index, edit)| Edit::Shape(index, edit));
    prop_oneof![3 => of_entity.boxed(), 2 => of_collider.boxed(), 2 => of_shape.boxed()].boxed()
}

fn stride() -> impl Strategy<Value = Stride> {
    use physics_core::CharacterShape::{Capsule, Cuboid, Cylinder};
    prop_oneof![
        3 => vector(2).prop_map(Stride::MoveBy),
        4 => (vector(8), option::weighted(0.2, 1.0_f32..6.0)).prop_map(|(velocity, jump)| Stride::Walk(velocity, jump)),
        1 => (0.7_f32..2.5).prop_map(Stride::SetHeight),
        1 => Just(Stride::DropThrough),
        1 => vector(8).prop_map(Stride::SetShove),
        1 => (0..3_usize).prop_map(|at| Stride::SetShape([Capsule, Cylinder, Cuboid][at])),
    ]
}

fn query() -> BoxedStrategy<Query> {
    let question = prop_oneof![
        3 => Just(Question::Ray),
        1 => position().prop_map(Question::RayBetween),
        1 => (index(), pose()).prop_map(|(index, pose)| Question::RayAtEntity(index, pose)),
        3 => geometry(true).prop_map(Question::Cast),
        1 => geometry(true).prop_map(Question::Overlap),
        1 => geometry(true).prop_map(Question::Penetrations),
        1 => Just(Question::OverlapPoint),
        1 => Just(Question::ClosestPoint),
    ];
    let path = (pose(), direction(), 0..4_u8, prop_oneof![Just(f32::INFINITY), number(4).prop_map(f32::abs)]);
    let triggers = sample::select(
        &[TriggerMode::Include, TriggerMode::Include, TriggerMode::Skip, TriggerMode::Only][..],
    );
    let seen = (
        prop_oneof![3 => Just(u32::MAX), 1 => layers()],
        triggers,
        option::of((index(), any::<bool>())),
        0..16_u64,
    );
    (question, path, seen)
        .prop_map(
            |(
                question,
                (mut pose, direction, run_up, max_distance),
                (mask, triggers, skip, unwanted_tag),
            )| {
                if matches!(question, Question::Ray | Question::RayAtEntity(..) | Question::Cast(_)) {
                    pose.position -= direction * f32::from(run_up);
                }
                Query { question, pose, direction, max_distance, mask, triggers, skip, unwanted_tag }
            },
        )
        .boxed()
}

fn collider() -> BoxedStrategy<Collider> {
    let shapes = prop_oneof![3 => vec(shape(), 1), 1 => vec(shape(), 0..4)];
    (kind(), shapes, bool::weighted(0.3), option::weighted(0.4, velocity()))
        .prop_map(|(kind, shapes, is_continuous, velocity)| {
            let collider = Collider::new(kind).with_shapes(shapes).with_continuous(is_continuous);
            collider.with_linear_velocity(
                velocity.filter(|_| kind == ColliderKind::Kinematic).unwrap_or_default(),
            )
        })
        .boxed()
}

fn shape() -> BoxedStrategy<ColliderShape> {
    let offset = option::weighted(0.3, (vector(1), rotation())).prop_map(Option::unwrap_or_default);
    (geometry(false), offset, any::<bool>(), option::weighted(0.3, filter()), 0..8_u64)
        .prop_map(|(geometry, (position, rotation), is_trigger, filter, tag)| {
            let shape = ColliderShape::new(geometry).with_position(position).with_rotation(rotation);
            shape.with_trigger(is_trigger).with_filter(filter.unwrap_or_default()).with_tag(tag)
        })
        .boxed()
}

fn geometry(is_query: bool) -> BoxedStrategy<Geometry> {
    let kinds: Vec<_> = ShapeKinds::STANDARD.iter().filter(|kind| kind.is_convex() || !is_query).collect();
    let side = prop_oneof![(1..=4_u8).prop_map(f32::from), 0.04_f32..4.0];
    sized_geometry(sample::select(kinds), prop::array::uniform3(side).prop_map(Vec3::from_array)).boxed()
}

fn kind() -> impl Strategy<Value = ColliderKind> {
    prop_oneof![2 => Just(ColliderKind::Kinematic), 1 => Just(ColliderKind::Static)]
}

fn filter() -> impl Strategy<Value = CollisionFilter> {
    (layers(), layers(), -1..=2_i8).prop_map(|(layers, mask, group)| {
        CollisionFilter::new(layers, mask).with_group(CollisionGroup(group.into()))
    })
}

/// Any of the two lowest layers and the highest.
fn layers() -> impl Strategy<Value = u32> {
    (0..8_u32).prop_map(|bits| bits.rotate_right(1))
}

fn transform() -> impl Strategy<Value = Transform> {
    (pose(), option::weighted(0.25, scale())).prop_map(|(pose, scale)| {
        Transform::from_position(pose.position)
            .with_rotation(pose.rotation)
            .with_scale(scale.unwrap_or(Vec3::ONE))
    })
}

fn scale() -> impl Strategy<Value = Vec3> {
    let factor = || prop_oneof![8 => Just(1.0), 4 => Just(-1.0), 8 => 0.25_f32..2.0, 3 => -2.0_f32..-0.25, 1 => Just(0.0)];
    prop_oneof![factor().prop_map(Vec3::splat), prop::array::uniform3(factor()).prop_map(Vec3::from_array)]
}

fn pose() -> impl Strategy<Value = Pose> {
    (position(), rotation()).prop_map(|(position, rotation)| Pose::new(position, rotation))
}

fn position() -> impl Strategy<Value = Vec3> {
    prop_oneof![30 => vector(2), 1 => vector(200)]
}

/// A stroll, or a dash across the scene in one step.
fn velocity() -> impl Strategy<Value = Vec3> {
    prop_oneof![3 => vector(15), 1 => vector(240)]
}

fn vector(reach: i16) -> impl Strategy<Value = Vec3> {
    let reals = prop::array::uniform3(-f32::from(reach)..f32::from(reach));
    prop_oneof![prop::array::uniform3(halves(reach)), reals].prop_map(Vec3::from_array)
}

fn number(reach: i16) -> impl Strategy<Value = f32> {
    prop_oneof![halves(reach), -f32::from(reach)..f32::from(reach)]
}

fn halves(reach: i16) -> impl Strategy<Value = f32> {
    (-2 * reach..=2 * reach).prop_map(|halves| f32::from(halves) * 0.5)
}

fn index() -> impl Strategy<Value = usize> {
    0..64_usize
}
