//! What the volumes do to the particles of a soft body.

use std::f32::consts::PI;

use physics_design::glam::{DVec3, Mat3, Vec3};
use physics_design::{Aabb, Particles, Pose, SoftBodySettings, SoftMesh, Velocity};

use super::Wind;
use super::bodies::MARGIN;
use super::load::{Burden, Load, Motion};
use super::part::{Part, Wet, estimated_areas};
use super::regions::{Probe, Regions, Subject};
use super::state::Volumes;
use super::submerged::{HalfSpace, under_plane};
use crate::base::entity::Entity;
use crate::world::PhysicsManager;
use crate::world::collider::Wrench;

pub(in crate::features) struct SoftSubject<'a> {
    pub(in crate::features) entity: Entity,
    pub(in crate::features) mesh: &'a SoftMesh,
    pub(in crate::features) particles: &'a Particles,
    pub(in crate::features) settings: &'a SoftBodySettings,
    /// Whether its triangles hold the water out.
    pub(in crate::features) is_closed: bool,
}

/// What reaches a soft body in a step. The lists have an entry for each particle, or none if no volume is near.
#[derive(Clone, Debug, Default)]
pub(in crate::features) struct Exposure {
    /// Of water, and of gravity beyond the world's, in newtons.
    pub(in crate::features) forces: Vec<Vec3>,
    pub(in crate::features) winds: Vec<Option<Wind>>,
    /// Whether any volume acts on it.
    pub(in crate::features) is_felt: bool,
    /// Whether it must not sleep: the water moves, or a volume has changed.
    pub(in crate::features) is_stirred: bool,
}

impl Exposure {
    pub(in crate::features) fn clear(&mut self) {
        self.forces.clear();
        self.winds.clear();
        (self.is_felt, self.is_stirred) = (false, false);
    }

    /// Fills an empty exposure for a step of `dt` seconds.
    pub(in crate::features) fn find(&mut self, physics: &PhysicsManager, soft: &SoftSubject<'_>, dt: f32) {
        let Some(volumes) = physics.subsystem::<Volumes>().filter(|it| !it.records.is_empty()) else {
            return;
        };
        let (Particles { positions, velocities, .. }, settings) = (soft.particles, soft.settings);
        let bounds = Aabb::from_points(positions.iter().copied());
        let reach = bounds.half_extents().length() + settings.radius + MARGIN;
        let regions = Regions::around(volumes, physics, Aabb::around(bounds.center(), Vec3::splat(reach)));
        if regions.list.is_empty() {
            return;
        }
        let subject = Subject::Filtered(soft.entity, physics.colliders().narrowed(settings.filter));
        let skin = if soft.is_closed { 0.0 } else { skin_volume(soft) };
        for ((&point, &velocity), &share) in positions.iter().zip(velocities).zip(&soft.mesh.mass_shares) {
            let zone = regions.gravity(point, Vec3::ZERO, subject);
            let (gravity, mass) = (zone.unwrap_or(physics.gravity()), share * settings.mass);
            let mut force = (gravity - physics.gravity()) * (settings.gravity_scale * mass);
            let water = regions.water(&Probe::at(point, gravity, settings.radius + MARGIN), subject);
            if let Some(water) = water.filter(|_| skin * share > 0.0) {
                // A particle of cloth or rope is a slab of the body's thickness, which does not turn.
                let (volume, half) = (skin * share, Vec3::splat(settings.radius));
                let part = Part::new(
                    Aabb::around(Vec3::ZERO, half),
                    point,
                    Pose::IDENTITY,
                    volume,
                    0.5 * volume / half,
                );
                let wet = volume * (0.5 + 0.5 * water.depth / settings.radius).clamp(0.0, 1.0);
                let motion = Motion {
                    center: Vec3::ZERO,
                    velocity: Velocity::new(velocity, Vec3::ZERO),
                    mass,
                    inertia: Vec3::INFINITY,
                    axes: Mat3::IDENTITY,
                    gravity: gravity * settings.gravity_scale,
                    dt,
                };
                let mut load = Load::NONE;
                load.add_water(
                    &motion,
                    &Part { is_ball: true, ..part },
                    &water,
                    Wet { volume: wet, offset: Vec3::ZERO },
                );
                force += self.take(&load, &motion).linear;
            }
            let wind = regions.wind(point, subject).filter(|_| water.is_none_or(|water| water.depth < 0.0));
            self.is_felt |= zone.is_some() || wind.is_some();
            self.forces.push(force);
            self.winds.push(wind);
        }
        if soft.is_closed {
            let gravity = regions.gravity(bounds.center(), Vec3::ZERO, subject).unwrap_or(physics.gravity());
            self.float(&regions, subject, soft, bounds, gravity, dt);
        }
        self.forces.iter_mut().filter(|force| !force.is_finite()).for_each(|force| *force = Vec3::ZERO);
        self.is_stirred |= self.is_felt && volumes.has_changed;
    }

    fn take(&mut self, load: &Load, motion: &Motion) -> Wrench {
        self.is_felt |= load.is_felt;
        self.is_stirred |= load.has_flow || load.has_waves;
        load.stable(motion, || Burden::NONE)
    }

    /// A closed body floats as a rigid one of its present form would. The water moves it, and does not dent it.
    fn float(
        &mut self,
        regions: &Regions<'_>,
        subject: Subject,
        soft: &SoftSubject<'_>,
        bounds: Aabb,
        gravity: Vec3,
        dt: f32,
    ) -> Option<()> {
        let (positions, middle) = (&soft.particles.positions, bounds.center());
        let under = |normal: Vec3, depth: f32| {
            let (normal, depth) = (normal.as_dvec3(), depth.min(2.0 * bounds.half_extents().length()));
            let offset = normal.dot(middle.as_dvec3()) + f64::from(depth);
            under_plane(positions, &soft.mesh.triangles, HalfSpace { normal, offset })
        };
        let volume = Some(under(Vec3::Y, f32::MAX).volume.abs() as f32).filter(|&volume| volume > 0.0)?;
        let part = Part::new(
            bounds,
            Vec3::ZERO,
            Pose::IDENTITY,
            volume,
            estimated_areas(bounds.half_extents(), volume),
        );
        let water = regions.water(&Probe::around(&part, (-gravity).try_normalize(), MARGIN), subject)?;
        let portion = under(water.normal, water.depth);
        let offset = Some(portion.moment / portion.volume - middle.as_dvec3()).filter(|it| it.is_finite());
        let wet =
            Wet { volume: portion.volume.abs() as f32, offset: offset.unwrap_or(DVec3::ZERO).as_vec3() };

        let (motion, inertia) = as_rigid(soft, middle, gravity * soft.settings.gravity_scale, dt);
        let mut load = Load::NONE;
        load.add_water(&motion, &part, &water, wet);
        let Wrench { linear, angular } = self.take(&load, &motion);
        let turning = inertia.inverse() * angular;
        for ((force, &point), &share) in self.forces.iter_mut().zip(positions).zip(&soft.mesh.mass_shares) {
            *force += (linear + turning.cross(point - motion.center) * motion.mass) * share;
        }
        Some(())
    }
}

/// What a cloth or a rope displaces, in m³.
fn skin_volume(soft: &SoftSubject<'_>) -> f32 {
    let (at, radius) = (|particle: u32| soft.particles.positions[particle as usize], soft.settings.radius);
    let ropes = soft.mesh.segments.iter().map(|&[a, b]| at(a).distance(at(b)) * PI * radius * radius);
    let sheets =
        soft.mesh.triangles.iter().map(|&[a, b, c]| (at(b) - at(a)).cross(at(c) - at(a)).length() * radius);
    ropes.chain(sheets).sum()
}

/// The motion of the particles as a whole, and their inertia tensor. They are `near` some point.
fn as_rigid(soft: &SoftSubject<'_>, near: Vec3, gravity: Vec3, dt: f32) -> (Motion, Mat3) {
    let (Particles { positions, velocities, .. }, mass) = (soft.particles, soft.settings.mass);
    let each = || positions.iter().zip(velocities).zip(&soft.mesh.mass_shares);
    let center = near + each().map(|((&point, _), &share)| (point - near) * share).sum::<Vec3>();
    let linear: Vec3 = each().map(|((_, &velocity), &share)| velocity * share).sum();
    let (mut inertia, mut momentum) = (Mat3::ZERO, Vec3::ZERO);
    for ((&point, &velocity), &share) in each() {
        let arm = point - center;
        let outer = Mat3::from_cols(arm * arm.x, arm * arm.y, arm * arm.z);
        inertia += (Mat3::IDENTITY * arm.length_squared() - outer) * (share * mass);
        momentum += arm.cross(velocity - linear) * (share * mass);
    }
    let velocity = Velocity::new(linear, inertia.inverse() * momentum);
    (
        Motion { center, velocity, mass, inertia: inertia.diagonal(), axes: Mat3::IDENTITY, gravity, dt },
        inertia,
    )
}
