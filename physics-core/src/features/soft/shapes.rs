//! The constructors of [`SoftBody`]: each makes a mesh, and picks settings that suit it.

use physics_design::SoftMesh;
use physics_design::glam::{Vec2, Vec3};

use super::SoftBody;
use super::weld::{close, weld};
use crate::base::check;
use crate::base::error::PhysicsError;
use crate::base::limits::MAX_PARTICLES;

impl SoftBody {
    /// A level rectangle of cloth around the origin, `size` metres along X and Z, facing up.
    ///
    /// It has `columns` particles along X and `rows` along Z. Particle `row * columns + column` counts both from
    /// the negative side.
    ///
    /// # Errors
    /// If a size is not positive, a count is below 2, or there would be more than [`MAX_PARTICLES`].
    pub fn cloth_grid(size: Vec2, columns: u32, rows: u32) -> Result<Self, PhysicsError> {
        let size = Vec3::new(check::size("cloth size", size.x)?, 0.0, check::size("cloth size", size.y)?);
        check::count("cloth columns", columns, 2..=MAX_PARTICLES / 2)?;
        check::count("cloth rows", rows, 2..=MAX_PARTICLES / columns)?;
        let positions = grid_points(columns, rows).map(|at| Vec3::new(at.x, 0.0, at.y) * size);
        Ok(Self::new(SoftMesh::new(positions.collect(), Vec::new(), grid_triangles(columns, rows).collect())))
    }

    /// Cloth in the shape of a triangle mesh.
    ///
    /// Vertices at the same place become one particle, and triangles without an area and vertices in no triangle
    /// are left out. Where there are none of those, particles are numbered as the vertices are; else find them with
    /// [`nearest_particle`](Self::nearest_particle).
    ///
    /// # Errors
    /// If a vertex is not finite, an index is out of range, or no triangle has an area.
    pub fn cloth(vertices: Vec<Vec3>, indices: Vec<[u32; 3]>) -> Result<Self, PhysicsError> {
        let (positions, triangles) = weld(vertices, indices)?;
        Ok(Self::new(SoftMesh::new(positions, Vec::new(), triangles)))
    }

    /// A straight rope of `segments` pieces. Particle 0 is at `from`, and particle `segments` at `to`.
    ///
    /// # Errors
    /// If an end is not finite, or `segments` is 0 or would make more than [`MAX_PARTICLES`].
    pub fn rope(from: Vec3, to: Vec3, segments: u32) -> Result<Self, PhysicsError> {
        let (from, to) = (check::position("rope start", from)?, check::position("rope end", to)?);
        check::count("rope segments", segments, 1..=MAX_PARTICLES - 1)?;
        Self::rope_through(
            (0..=segments).map(|point| from.lerp(to, point as f32 / segments as f32)).collect(),
        )
    }

    /// A rope with a particle at each of `points`.
    ///
    /// # Errors
    /// If there are fewer than 2 points, or more than [`MAX_PARTICLES`].
    pub fn rope_through(points: Vec<Vec3>) -> Result<Self, PhysicsError> {
        let count = u32::try_from(points.len()).unwrap_or(u32::MAX);
        check::count("the number of rope points", count, 2..=MAX_PARTICLES)?;
        let mesh = SoftMesh::new(points, (1..count).map(|end| [end - 1, end]).collect(), Vec::new());
        // A rope often carries many times its own mass.
        Ok(Self::new(mesh).with_stretch_frequency(1000.0))
    }

    /// A jelly in the shape of a closed mesh, wound either way. It keeps its volume and springs back into shape.
    /// Particles lie on the surface only, and are numbered as for [`cloth`](Self::cloth).
    ///
    /// # Errors
    /// As [`cloth`](Self::cloth), and if the mesh is open, is wound both ways, or encloses nothing.
    pub fn volume(vertices: Vec<Vec3>, indices: Vec<[u32; 3]>) -> Result<Self, PhysicsError> {
        let (positions, mut triangles) = weld(vertices, indices)?;
        close(&positions, &mut triangles)?;
        let body = Self::new(SoftMesh::new(positions, Vec::new(), triangles)).with_inflation(1.0);
        Ok(body
            .with_stretch_frequency(15.0)
            .with_shape_frequency(4.0)
            .with_damping_ratio(0.3)
            .with_air_drag(0.0))
    }

    /// A [`volume`](Self::volume) in the shape of a box of full size `size`, each edge cut into `divisions`.
    ///
    /// # Errors
    /// If a size is not positive, or `divisions` is not from 1 to 100.
    pub fn cuboid(size: Vec3, divisions: u32) -> Result<Self, PhysicsError> {
        size.to_array().into_iter().try_for_each(|edge| check::size("cuboid size", edge).map(drop))?;
        Self::from_unit_cube(divisions, |point| point * size)
    }

    /// A [`volume`](Self::volume) in the shape of a ball, each quarter of its equator cut into `divisions`.
    ///
    /// # Errors
    /// If the radius is not positive, or `divisions` is not from 1 to 100.
    pub fn sphere(radius: f32, divisions: u32) -> Result<Self, PhysicsError> {
        check::size("sphere radius", radius)?;
        // Spreading the points towards a face's rim evens out the triangles.
        Self::from_unit_cube(divisions, |point| (point * (0.75 + point * point)).normalize() * radius)
    }

    fn from_unit_cube(divisions: u32, place: impl Fn(Vec3) -> Vec3) -> Result<Self, PhysicsError> {
        let side = check::count("divisions", divisions, 1..=100)? + 1;
        let (mut vertices, mut indices) = (Vec::new(), Vec::new());
        for (axis, sign) in [(0, 1.0), (1, 1.0), (2, 1.0), (0, -1.0), (1, -1.0), (2, -1.0)] {
            let first = vertices.len() as u32;
            let [along, normal, across] = [2, 0, 1].map(|turn| Vec3::AXES[(axis + turn) % 3]);
            let on_face = |at: Vec2| along * at.x + normal * 0.5 * sign + across * at.y;
            vertices.extend(grid_points(side, side).map(on_face).map(&place));
            let outward = |[a, b, c]: [u32; 3]| if sign > 0.0 { [a, b, c] } else { [a, c, b] };
            indices.extend(grid_triangles(side, side).map(|corners| outward(corners.map(|at| first + at))));
        }
        Self::volume(vertices, indices)
    }
}

/// Row by row, from -0.5 to 0.5.
fn grid_points(columns: u32, rows: u32) -> impl Iterator<Item = Vec2> {
    let share = |index: u32, count: u32| index as f32 / (count - 1) as f32 - 0.5;
    (0..rows * columns).map(move |at| Vec2::new(share(at % columns, columns), share(at / columns, rows)))
}

/// The diagonals alternate, so that the cloth folds alike both ways.
fn grid_triangles(columns: u32, rows: u32) -> impl Iterator<Item = [u32; 3]> {
    let cells = (0..rows - 1).flat_map(move |row| (0..columns - 1).map(move |column| (row, column)));
    cells.flat_map(move |(row, column)| {
        let first = row * columns + column;
        let [a, b, c, d] = [first, first + columns, first + columns + 1, first + 1];
        if (row + column) % 2 == 0 { [[a, b, c], [a, c, d]] } else { [[a, b, d], [b, c, d]] }
    })
}
