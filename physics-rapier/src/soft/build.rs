//! Turns a description into rapier's soft bodies, one per connected piece.

use physics_design::glam::Vec3;
use physics_design::sort::Sort;
use physics_design::{SoftBodyDesc, SoftBodySettings, SoftMesh};
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, SoftBodyBuilder, SpringCoefficients};

use super::Piece;
use crate::convert::configure_soft_collider;
use crate::corrections::soft_rotation::best_rotation;

/// Flattening a crease stretches the spring across it without stretching any material, so it must not tear.
const BEND_TEAR_RESISTANCE: f32 = 1e9;

/// One connected piece, in its own numbering.
#[derive(Default)]
struct Part {
    particles: Vec<u32>,
    mesh: SoftMesh,
}

/// Adds the pieces in their rest shape. `positions` are where the particles are about to be put.
pub(super) fn insert(
    world: &mut PhysicsWorld,
    desc: &SoftBodyDesc,
    positions: &[Vec3],
    is_far: bool,
) -> Vec<Piece> {
    let insert = |Part { particles, mut mesh }| {
        mesh.rest_positions.iter_mut().for_each(|position| *position *= desc.scale);
        if desc.settings.shape_frequency > 0.0 {
            let targets: Vec<Vec3> = particles.iter().map(|&particle| positions[particle as usize]).collect();
            let rotation = best_rotation(&mesh.rest_positions, &targets);
            mesh.rest_positions.iter_mut().for_each(|position| *position = rotation * *position);
        }
        let mut builder = builder(mesh, &desc.settings);
        if is_far {
            (builder.volume_preservation, builder.oriented) = (false, Some(false));
        }
        Piece { handle: world.insert_soft_body(builder), particles, pressure: 0.0 }
    };
    split(&desc.mesh).into_iter().map(insert).collect()
}

fn builder(mesh: SoftMesh, settings: &SoftBodySettings) -> SoftBodyBuilder {
    let edges = mesh.edges();
    let bends = if settings.bend_frequency > 0.0 { bends(&mesh) } else { Vec::new() };
    let mut builder = SoftBodyBuilder::new(mesh.rest_positions);
    builder.masses = mesh.mass_shares.iter().map(|share| share * settings.mass).collect();
    builder.edge_tear_resistance =
        (edges.len()..edges.len() + bends.len()).map(|edge| (edge as u32, BEND_TEAR_RESISTANCE)).collect();
    (builder.edges, builder.bend_edges) = (edges, bends);
    (builder.wire, builder.surface) = (mesh.segments, mesh.triangles);

    let spring = |frequency| SpringCoefficients::new(frequency, settings.damping_ratio);
    builder.material.edge_softness = spring(settings.stretch_frequency);
    builder.material.bend_softness = spring(settings.bend_frequency);
    builder.material.shape_matching_softness = spring(settings.shape_frequency);
    builder.material.tear_strain = settings.tear_strain;
    builder.shape_matching = settings.shape_frequency > 0.0;
    builder.volume_preservation = settings.inflation.is_some();
    builder.volume_factor = settings.inflation.unwrap_or(1.0);
    builder.self_contacts = settings.has_self_collision;
    builder.particle_radius = settings.radius;
    builder.particle_settings.linear_damping = settings.linear_damping;
    builder.particle_settings.gravity_scale = settings.gravity_scale;
    // Rapier replaces the ball by the body's surface.
    let template = ColliderBuilder::ball(settings.radius).friction(settings.friction);
    builder.collider_template = Some(configure_soft_collider(template, settings.filter));
    builder
}

/// Springs against folding: between the far corners of triangles that share a side, and between the far ends of
/// segments that share a particle.
fn bends(mesh: &SoftMesh) -> Vec<[u32; 2]> {
    let sides = mesh.triangles.iter().flat_map(|&[a, b, c]| [(a, b, c), (b, c, a), (c, a, b)]);
    let ends = mesh.segments.iter().flat_map(|&[a, b]| [(a, a, b), (b, b, a)]);
    let mut hinges: Vec<_> = sides.chain(ends).map(|(a, b, far)| ([a.min(b), a.max(b)], far)).collect();
    hinges.total_sort();
    let rest = |particle: u32| mesh.rest_positions[particle as usize];
    let pairs = hinges.windows(2).filter(|pair| pair[0].0 == pair[1].0).map(|pair| [pair[0].1, pair[1].1]);
    pairs.filter(|&[a, b]| rest(a) != rest(b)).collect()
}

fn split(mesh: &SoftMesh) -> Vec<Part> {
    // Each particle leads to a lower one of its piece, and in the end to the lowest.
    fn lowest(links: &mut [u32], mut particle: u32) -> u32 {
        while links[particle as usize] != particle {
            links[particle as usize] = links[links[particle as usize] as usize];
            particle = links[particle as usize];
        }
        particle
    }
    let count = mesh.rest_positions.len() as u32;
    let mut links: Vec<u32> = (0..count).collect();
    for edge in mesh.edges() {
        let [a, b] = edge.map(|particle| lowest(&mut links, particle));
        links[a.max(b) as usize] = a.min(b);
    }

    let mut parts: Vec<Part> = Vec::new();
    // For each particle, its part and its number there.
    let mut places: Vec<(usize, u32)> = Vec::new();
    for particle in 0..count {
        let first = lowest(&mut links, particle);
        if first == particle {
            parts.push(Part::default());
        }
        let index = places.get(first as usize).map_or(parts.len() - 1, |place| place.0);
        let part = &mut parts[index];
        places.push((index, part.particles.len() as u32));
        part.particles.push(particle);
        part.mesh.rest_positions.push(mesh.rest_positions[particle as usize]);
        part.mesh.mass_shares.push(mesh.mass_shares[particle as usize]);
    }
    let renumbered = |particle: u32| places[particle as usize].1;
    for segment in &mesh.segments {
        parts[places[segment[0] as usize].0].mesh.segments.push(segment.map(renumbered));
    }
    for triangle in &mesh.triangles {
        parts[places[triangle[0] as usize].0].mesh.triangles.push(triangle.map(renumbered));
    }
    parts
}
