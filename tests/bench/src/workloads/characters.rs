//! 1,000 characters walk in circles on a mesh of rough hills: ours on lite, and rapier's own controller with the
//! same capsule, slope limit, steps and snapping. A step is every character's move and the world's update.

use physics_core::Character;
use physics_core::prelude::*;
use rapier3d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
use rapier3d::prelude as bare;

use super::Size;
use crate::Result;
use crate::report::{Goal, Row};
use crate::scene::Field;
use crate::timing::{Counts, race, timed};
use crate::world::{BareRapier, OnEngine, Pipeline, Rays, World};

const DT: f32 = 1.0 / 60.0;
const TURNS: usize = 60;
const STEPS_A_TURN: usize = 2;
/// Between neighbours, in metres. Their circles are 4 m across, so they come near without meeting.
const SPACING: f32 = 9.0;

/// The count is of the characters that end on the ground, and at least 1 m from where they began.
pub(super) fn on_terrain(size: Size) -> Result<Vec<Row>> {
    let count = size.of(1000);
    let side = count.isqrt() + 1;
    let width = SPACING * (side + 1) as f32;
    let terrain = Field::of_size(Vec3::new(width, 10.0, width)).terrain((2.0 * width * width) as usize);
    let (mut ours, mut peer, mut ground) = (OnEngine::lite()?, Peer::new(), OnEngine::lite()?);
    ours.add(&terrain)?;
    peer.rapier.add(&terrain)?;
    ground.add(&terrain)?;
    let ground_under = |at: Vec3| -> Result<Vec3> {
        let (depth, _) = ground.ray((at.with_y(20.0), Vec3::NEG_Y))?.ok_or("a character left the terrain")?;
        Ok(at.with_y(20.0 - depth))
    };

    let cell = |index: usize| Vec3::new((index % side + 1) as f32, 0.0, (index / side + 1) as f32) * SPACING;
    let starts =
        (0..count).map(|index| Ok(ground_under(cell(index))? + Vec3::Y * 0.1)).collect::<Result<Vec<_>>>()?;
    let mut walkers = Vec::new();
    for &feet in &starts {
        walkers.push(ours.0.spawn_character(Transform::from_position(feet), Character::default())?);
        peer.add(feet);
    }
    peer.rapier.step()?;

    let mut our_step = |step| {
        for (index, &walker) in walkers.iter().enumerate() {
            ours.0.character_mut(walker)?.walk(velocity(index, step), DT)?;
        }
        ours.step()
    };
    let [mut our_time, mut peer_time] = race(
        TURNS,
        STEPS_A_TURN,
        [
            ("lite", &mut |turn| timed(|| take_turn(turn, &mut our_step))),
            ("rapier's own", &mut |turn| timed(|| take_turn(turn, |step| peer.step(step)))),
        ],
    )?;

    let arrivals = |ends: Vec<Vec3>| -> Result<Counts> {
        let mut arrived = 0;
        for (end, start) in ends.into_iter().zip(&starts) {
            arrived += usize::from(end.distance(ground_under(end)?) < 0.1 && end.distance(*start) > 1.0);
        }
        Ok(Counts::bodies(arrived))
    };
    let our_ends = walkers.iter().map(|&walker| Ok(ours.0.world_transform(walker)?.position));
    our_time.counts = arrivals(our_ends.collect::<Result<_>>()?)?;
    peer_time.counts = arrivals(peer.feet())?;
    Ok(vec![Row::new("step", our_time, peer_time, Goal::Faster(5.0))])
}

/// 4 m/s, turning at 2 rad/s.
fn velocity(index: usize, step: usize) -> Vec3 {
    Quat::from_rotation_y(index as f32 + 2.0 * DT * step as f32) * Vec3::X * 4.0
}

fn take_turn(turn: usize, step: impl FnMut(usize) -> Result<usize>) -> Result<Counts> {
    (turn * STEPS_A_TURN..(turn + 1) * STEPS_A_TURN).map(step).sum::<Result<_>>().map(Counts::events)
}

struct Peer {
    rapier: BareRapier,
    controller: KinematicCharacterController,
    capsule: bare::SharedShape,
    /// Each with its vertical speed.
    walkers: Vec<(bare::RigidBodyHandle, f32)>,
}

impl Peer {
    /// From the feet to the capsule's centre.
    const CENTER: Vec3 = Vec3::new(0.0, 0.9, 0.0);

    fn new() -> Self {
        let Character { radius, height, skin, step_height, snap_distance, .. } = Character::default();
        let controller = KinematicCharacterController {
            offset: CharacterLength::Absolute(skin),
            autostep: Some(CharacterAutostep {
                max_height: CharacterLength::Absolute(step_height),
                ..Default::default()
            }),
            snap_to_ground: Some(CharacterLength::Absolute(snap_distance)),
            ..Default::default()
        };
        let capsule = bare::SharedShape::capsule_y(height / 2.0 - radius, radius - skin);
        Self { rapier: BareRapier::new(Pipeline::Detect), controller, capsule, walkers: Vec::new() }
    }

    fn add(&mut self, feet: Vec3) {
        let body = bare::RigidBodyBuilder::kinematic_position_based().translation(feet + Self::CENTER);
        // Its queries still see the others, but its pipeline tests no pair.
        let collider = bare::ColliderBuilder::new(self.capsule.clone())
            .collision_groups(bare::InteractionGroups::none());
        self.walkers.push((self.rapier.world.insert(body, collider).0, 0.0));
    }

    fn step(&mut self, step: usize) -> Result<usize> {
        let world = &mut self.rapier.world;
        for (index, (handle, rise)) in self.walkers.iter_mut().enumerate() {
            *rise -= 9.81 * DT;
            let (pose, way) = (*world.bodies[*handle].position(), velocity(index, step).with_y(*rise) * DT);
            let others =
                world.query_pipeline_with_filter(bare::QueryFilter::default().exclude_rigid_body(*handle));
            let moved = self.controller.move_shape(DT, &others, &*self.capsule, &pose, way, |_| ());
            if moved.grounded {
                *rise = 0.0;
            }
            world.bodies[*handle].set_translation(pose.translation + moved.translation, false);
        }
        self.rapier.step()
    }

    fn feet(&self) -> Vec<Vec3> {
        self.walkers
            .iter()
            .map(|&(handle, _)| self.rapier.world.bodies[handle].translation() - Self::CENTER)
            .collect()
    }
}
