//! The room of a shape that moves: a box that reaches some steps ahead, so that most moves leave the trees alone.
//!
//! It is the shape's leaf, or is about to be. A move reads this copy, which lies beside those of the shapes that the
//! game is likely to move next. The leaf is anywhere in its tree.

use physics_design::glam::{Vec3A, Vec4, Vec4Swizzles};

use crate::bvh::Bounds;
use crate::storage::slot_mut;

/// A room lasts for this many more moves like the last, and up to as many again: shapes that start together must
/// not all escape in the same step.
const MOVES_AHEAD: usize = 13;

/// A room reaches ahead by at most this many times the shape's longest side. A longer move is a teleport.
const SIZES_AHEAD: f32 = 2.0;

/// The room for turning and swerving, as a share of the shape's longest side.
const LEEWAY: f32 = 0.04;

/// The low corner and the high one, without the padding of [`Bounds`].
type Room = [f32; 6];

const NONE: Room = packed(Bounds::EMPTY);

/// By the index of a shape. One that has not moved since its last edit has none.
#[derive(Clone, Default)]
pub(super) struct Rooms(Vec<Room>);

impl Rooms {
    /// The empty box if it has none.
    #[inline]
    pub(super) fn get(&self, shape: usize) -> Bounds {
        let room = self.0.get(shape).unwrap_or(&NONE);
        Bounds {
            min: Vec3A::from_vec4(Vec4::from_slice(room)),
            max: Vec3A::from_vec4(Vec4::from_slice(&room[2..]).yzww()),
        }
    }

    pub(super) fn remove(&mut self, shape: usize) {
        self.0.get_mut(shape).into_iter().for_each(|room| *room = NONE);
    }

    /// Gives a shape that has come to `bounds` by `motion` room for the moves that are likely to follow.
    pub(super) fn renew(&mut self, shape: usize, bounds: Bounds, motion: Vec3A) {
        let size = bounds.size().max_element();
        let (speed, reach) = (motion.abs().max_element(), size * SIZES_AHEAD);
        let moves = (MOVES_AHEAD + shape % MOVES_AHEAD) as f32;
        let ahead = motion * if speed * moves > reach { reach / speed } else { moves };
        let roomy =
            Bounds { min: bounds.min + ahead.min(Vec3A::ZERO), max: bounds.max + ahead.max(Vec3A::ZERO) };
        let room = if speed > reach { bounds } else { roomy.grown(Vec3A::splat(size * LEEWAY)) };
        *slot_mut(&mut self.0, shape, || NONE) = packed(room);
    }
}

#[inline]
const fn packed(Bounds { min, max }: Bounds) -> Room {
    let ([a, b, c], [d, e, f]) = (min.to_array(), max.to_array());
    [a, b, c, d, e, f]
}
