//! Vehicles.

use physics_design::TriangleId;

use super::path::{At, each, optional};
use super::{Loader, entity_of, shape_of};
use crate::check;
use crate::control::vehicle::{self, AntiRollBar, Vehicle, VehicleInput, Wheel, WheelState};
use crate::entity::Entity;
use crate::error::Result;
use crate::query::Hit;
use crate::state::record::*;

impl Loader {
    /// The collider may be of any kind, since a vehicle rests while its body is not dynamic.
    pub(super) fn vehicle(&mut self, entity: Entity, record: &VehicleRecord) -> Result {
        let VehicleRecord {
            ref wheels,
            ref anti_roll_bars,
            acceleration,
            top_speed,
            top_reverse_speed,
            braking,
            anti_lock,
            rolling_resistance,
            steering_rate,
            throttle,
            steering,
            brake,
            handbrake,
            steered,
            still_time,
        } = *record;
        self.engine.collider(entity)?;
        let bar =
            |&BarRecord { wheels: [a, b], stiffness }| AntiRollBar::new(a as usize, b as usize, stiffness);
        let live = vehicle::VehicleRecord {
            definition: Vehicle {
                wheels: each("wheels", wheels, wheel)?,
                anti_roll_bars: anti_roll_bars.iter().map(bar).collect(),
                acceleration,
                top_speed,
                top_reverse_speed,
                braking,
                has_anti_lock: anti_lock,
                rolling_resistance,
                steering_rate,
            },
            input: VehicleInput { throttle, steering, brake, handbrake },
            steering: check::in_range("steered", steered, -1.0..=1.0)?,
            wheels: each("wheels", wheels, |wheel| {
                self.wheel_state(&wheel.state).in_fields_of::<WheelStateRecord>().at("state")
            })?,
            still_time: check::non_negative("still_time", still_time)?,
        };
        live.definition.check()?;
        live.input.check()?;
        self.engine.controls.vehicles.insert(entity, live);
        Ok(())
    }

    fn wheel_state(&self, record: &WheelStateRecord) -> Result<WheelState> {
        let finite = |name, value| check::in_range(name, value, f32::MIN..=f32::MAX);
        Ok(WheelState {
            contact: optional("contact", record.contact.as_ref(), |hit| self.hit(hit))?.flatten(),
            compression: finite("compression", record.compression)?,
            steering_angle: finite("steering_angle", record.steering_angle)?,
            roll_angle: finite("roll_angle", record.roll_angle)?,
            roll_speed: finite("roll_speed", record.roll_speed)?,
            force: check::finite("force", record.force.into())?,
            slip_speed: finite("slip_speed", record.slip_speed)?,
            is_sliding: record.sliding,
        })
    }

    fn hit(
        &self,
        &HitRecord { entity, shape, triangle, distance, point, normal }: &HitRecord,
    ) -> Result<Option<Hit>> {
        let hit = Hit {
            entity: entity_of(entity),
            shape: shape_of(shape),
            distance: check::non_negative("distance", distance)?,
            point: check::finite("point", point.into())?,
            normal: check::within("normal", normal.into(), 1.01)?,
            triangle: triangle.map(TriangleId),
        };
        Ok(self.knows_shape(entity, shape).at("shape")?.then_some(hit))
    }
}

fn wheel(record: &WheelRecord) -> Result<Wheel> {
    let WheelRecord {
        position,
        radius,
        travel,
        ref suspension,
        max_steering,
        drive,
        brake,
        handbrake,
        grip,
        cornering_stiffness,
        state: _,
    } = *record;
    let wheel = Wheel {
        position: position.into(),
        radius,
        travel,
        suspension: suspension.checked().in_fields_of::<SpringRecord>().at("suspension")?,
        max_steering,
        drive,
        brake,
        has_handbrake: handbrake,
        grip,
        cornering_stiffness,
    };
    wheel.check().map(|()| wheel)
}
