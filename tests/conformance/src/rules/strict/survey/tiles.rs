//! One flat surface made of many shapes, in the ways that levels are built.

use std::f32::consts::{FRAC_PI_2, PI};

use super::forms::regular_prism;
use super::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Tiling {
    Boxes,
    /// Rows of boxes that are offset by half, and only 5 cm thick.
    Bricks,
    /// Boxes of any heading and thickness, which reach into each other.
    OverlappingBoxes,
    /// Hulls.
    Hexagons,
    /// Boxes, and between them pairs of triangular hulls.
    BoxesAndWedges,
}

/// What the tiles are shapes of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Holder {
    Statics,
    StaticCompound,
    Kinematics,
    KinematicCompound,
}

impl Tiling {
    pub(crate) const ALL: [(Self, &str); 5] = [
        (Self::Boxes, "boxes"),
        (Self::Bricks, "bricks"),
        (Self::OverlappingBoxes, "overlapping_boxes"),
        (Self::Hexagons, "hexagons"),
        (Self::BoxesAndWedges, "boxes_and_wedges"),
    ];

    /// Tiles of about 1 m with their tops at y = 0. They cover x from -3 to 15, and z from -2 to 2.
    pub(crate) fn tiles(self, run: &mut Run<'_>) -> Result<Vec<ColliderShape>, PhysicsError> {
        let block =
            |size: Vec3, at: Vec3| ColliderShape::cuboid(size).with_position(at.with_y(-0.5 * size.y));
        let hexagon =
            regular_prism(6, 3_f32.sqrt().recip(), 0.4)?.with_rotation(Quat::from_rotation_y(FRAC_PI_2));
        let outline = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5)];
        let wedge = ColliderShape::convex_hull(
            [-0.3, 0.0].map(|y| outline.map(|(x, z)| Vec3::new(x, y, z))).concat(),
        )?;
        let mut tiles = Vec::new();
        for (column, row) in (-4..=15_i8).flat_map(|column| (-3..=3_i8).map(move |row| (column, row))) {
            let at = Vec3::new(column.into(), 0.0, row.into());
            let staggered = at + Vec3::X * 0.5 * f32::from(row & 1);
            match self {
                Self::Bricks => tiles.push(block(Vec3::new(1.0, 0.05, 1.0), staggered)),
                Self::OverlappingBoxes => {
                    tiles.push(
                        block(Vec3::new(1.5, run.between(0.1, 1.0), 1.5), at).with_rotation(run.heading()),
                    );
                }
                Self::Hexagons => {
                    let at = Vec3::new(staggered.x, -0.2, at.z * 0.75_f32.sqrt());
                    tiles.push(hexagon.clone().with_position(at));
                }
                Self::BoxesAndWedges if (column + row) & 1 == 1 => {
                    tiles.extend([0.0, PI].map(|turn| {
                        wedge.clone().with_position(at).with_rotation(Quat::from_rotation_y(turn))
                    }));
                }
                Self::Boxes | Self::BoxesAndWedges => tiles.push(block(Vec3::new(1.0, 0.5, 1.0), at)),
            }
        }
        Ok(tiles)
    }
}

impl Holder {
    pub(crate) const ALL: &[Self] =
        &[Self::Statics, Self::StaticCompound, Self::Kinematics, Self::KinematicCompound];

    pub(crate) fn is_kinematic(self) -> bool {
        matches!(self, Self::Kinematics | Self::KinematicCompound)
    }

    /// Spawns `tiles`, which are given in `frame`. Only kinematic ones may have a `velocity`.
    pub(crate) fn spawn(
        self,
        engine: &mut Engine,
        tiles: Vec<ColliderShape>,
        frame: Pose,
        velocity: Vec3,
    ) -> Result<(), PhysicsError> {
        let kind = if self.is_kinematic() { ColliderKind::Kinematic } else { ColliderKind::Static };
        let collider = Collider::new(kind).with_linear_velocity(velocity);
        if matches!(self, Self::StaticCompound | Self::KinematicCompound) {
            return engine.spawn(frame.into(), collider.with_shapes(tiles)).map(drop);
        }
        tiles.into_iter().try_for_each(|tile| {
            let pose = frame * Pose::new(tile.position, tile.rotation);
            let tile = tile.with_position(Vec3::ZERO).with_rotation(Quat::IDENTITY);
            engine.spawn(pose.into(), collider.clone().with_shape(tile)).map(drop)
        })
    }
}
