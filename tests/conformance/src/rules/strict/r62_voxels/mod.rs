//! Rule 62: voxels.

mod bodies;
mod edits;
mod queries;
mod seams;

use physics_core::{VoxelError, Voxels};

use super::survey::*;

pub(super) fn register(suite: &mut Suite) {
    queries::register(suite);
    edits::register(suite);
    seams::register(suite);
    bodies::register(suite);
}

impl From<VoxelError> for Stop {
    #[track_caller]
    fn from(error: VoxelError) -> Self {
        PhysicsError::from(error).into()
    }
}

/// The cell whose first corner is at the origin, in the grid of [`on_ground`].
const ORIGIN: [u32; 3] = [20, 4, 20];

/// Cells of 1 m. The ground is 40 m square and 4 m deep, its top is at y = 0, and there is room for 12 m above it.
fn on_ground(subject: &Subject) -> Result<(Engine, ShapeId), PhysicsError> {
    let cells = ColliderShape::voxels(Voxels::from_fn([40, 16, 40], |[_, y, _]| y < ORIGIN[1])?, Vec3::ONE)?;
    let mut engine = subject.engine()?;
    let ground = engine.put(-corner_of(ORIGIN), fixed(cells))?;
    let shape = engine.collider(ground)?.shapes()[0];
    Ok((engine, shape))
}

/// The cell of [`on_ground`] that starts at these coordinates.
fn cell_at(place: [i32; 3]) -> [u32; 3] {
    [0, 1, 2].map(|axis| ORIGIN[axis].wrapping_add_signed(place[axis]))
}

fn corner_of(cell: [u32; 3]) -> Vec3 {
    Vec3::from(cell.map(|it| it as f32))
}

/// A box for each solid cell: what the grid should be the same as.
fn as_boxes(voxels: &Voxels, cell_size: Vec3) -> Vec<ColliderShape> {
    let [width, height, depth] = voxels.size();
    let cells = (0..width * height * depth).map(|at| [at % width, at / width % height, at / width / height]);
    let place = |cell| ColliderShape::cuboid(cell_size).with_position((corner_of(cell) + 0.5) * cell_size);
    cells.filter(|&cell| voxels.is_solid(cell)).map(place).collect()
}
