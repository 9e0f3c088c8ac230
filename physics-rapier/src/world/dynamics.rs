//! The dynamics ability, which hands the scene to the simulation where it needs it.

use physics_design::glam::Vec3;
use physics_design::{
    BodyDesc, ColliderId, ContactPoint, IDynamics, Pose, ShapePair, SimulationReport, SimulationSettings,
    Velocity,
};

use super::RapierWorld;

impl IDynamics for RapierWorld {
    fn set_settings(&mut self, settings: &SimulationSettings) {
        self.simulation.set_settings(settings);
    }

    fn set_body(&mut self, body: ColliderId, desc: &BodyDesc) {
        self.simulation.set_body(body, desc);
    }

    fn set_velocity(&mut self, body: ColliderId, velocity: Velocity) {
        self.simulation.set_velocity(body, velocity);
    }

    fn apply_force(&mut self, body: ColliderId, force: Vec3, torque: Vec3) {
        self.simulation.apply_force(body, force, torque);
    }

    fn set_ambient_force(&mut self, body: ColliderId, force: Vec3, torque: Vec3) {
        self.simulation.journal.ambient_forces.push((body, force, torque));
    }

    fn set_sleeping(&mut self, body: ColliderId, is_sleeping: bool) {
        self.simulation.set_sleeping(body, is_sleeping);
    }

    fn move_kinematic(&mut self, collider: ColliderId, target: Pose) {
        self.simulation.move_kinematic(collider, target);
    }

    fn set_contacts_enabled(&mut self, a: ColliderId, b: ColliderId, enabled: bool) {
        self.simulation.set_contacts_enabled(&self.scene, a, b, enabled);
    }

    fn drop_through(&mut self, body: ColliderId, direction: Vec3) {
        self.scene.drops.insert(body, direction);
        self.simulation.set_sleeping(body, false);
    }

    fn inherit_contact(&mut self, pair: ShapePair) {
        self.simulation.inherit_contact(pair);
    }

    fn simulate(&mut self, dt: f32, report: &mut SimulationReport) {
        self.simulation.step(&mut self.scene, dt, report);
    }

    fn contacts(&self, pair: ShapePair, points: &mut Vec<ContactPoint>) {
        self.simulation.contacts(pair, points);
    }
}
