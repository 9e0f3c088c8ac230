//! Builds a vehicle's shafts and couplings for one step.

use smallvec::SmallVec;

use super::super::solver::{Bodies, Tyre};
use super::super::{DriveTrain, Gear, VehicleState};
use super::flywheel::Flywheel;
use super::{Coupling, Driveline, Link, Patch, Shaft};

/// The mass of a tread whose wheel has no inertia given, as a share of what the wheel carries.
const TREAD_MASS: f32 = 0.04;
/// What the handbrake can hold, as an acceleration of the chassis, in m/s²: beyond any tyre, yet finite.
const HANDBRAKE: f32 = 1e6;

impl<'a> Driveline<'a> {
    /// For a step of `dt` seconds under a chassis of `mass`. Applies the last step's forces to `bodies` and `tyres`.
    pub(in super::super) fn new(
        vehicle: &'a VehicleState,
        bodies: &mut Bodies<'_>,
        tyres: &mut [Tyre],
        mass: f32,
        dt: f32,
    ) -> Self {
        let definition = &vehicle.definition;
        let (shafts, shaft_of, patches, couplings) = Default::default();
        let mut line = Self { shafts, shaft_of, patches, couplings };
        line.add_shafts(vehicle, mass, dt);
        if let Some(train) = &definition.drive_train {
            line.add_drive_train(vehicle, train, dt);
        }
        if let Some(tracks) = &definition.tracks {
            let (target, limit) =
                (vehicle.steering * tracks.steering_speed, tracks.steering_strength * mass * dt);
            let terms = [(0, 1.0), (1, -1.0)].into_iter();
            line.couplings.push(Coupling::new(Link::Steering { target, limit }, terms));
        }
        for (coupling, load) in line.couplings.iter_mut().zip(&vehicle.coupling_loads) {
            coupling.set_impulse(&mut line.shafts, load * dt);
        }
        let count = tyres.len();
        for tyre in tyres {
            let curves = definition.wheels[tyre.wheel].tyre.map(|index| &definition.tyres[index]);
            let mut pair = bodies.pair(tyre);
            line.patches.push(Patch::new(line.shaft_of[tyre.wheel], curves, tyre, &pair, count, mass));
            tyre.warm_start(&mut pair, vehicle.wheels[tyre.wheel].force * dt);
        }
        line
    }

    /// Tracks are the first two.
    fn add_shafts(&mut self, vehicle: &VehicleState, mass: f32, dt: f32) {
        let definition = &vehicle.definition;
        let tracks: SmallVec<[_; 2]> =
            definition.tracks.iter().flat_map(|it| [&it.left, &it.right]).collect();
        self.shafts.resize(tracks.len(), Shaft::default());
        for (index, (wheel, state)) in definition.wheels.iter().zip(&vehicle.wheels).enumerate() {
            let place = tracks.iter().position(|track| track.contains(&index)).unwrap_or_else(|| {
                self.shafts.push(Shaft { has_anti_lock: true, ..Shaft::default() });
                self.shafts.len() - 1
            });
            self.shaft_of.push(place);
            let (shaft, tread) = (&mut self.shafts[place], state.roll_speed * wheel.radius);
            let sized = TREAD_MASS * mass / definition.wheels.len() as f32;
            let own = wheel.inertia.map_or(sized, |inertia| inertia / (wheel.radius * wheel.radius));
            shaft.mass += own;
            shaft.start += (tread - shaft.start) * (own / shaft.mass);
            (shaft.speed, shaft.radius) = (shaft.start, wheel.radius);
            if definition.drive_train.is_none() {
                shaft.drive += vehicle.drive_on(wheel, tread) * mass * dt;
            }
            let is_held = vehicle.is_held(wheel);
            shaft.brake += if is_held { HANDBRAKE } else { vehicle.brake_on(wheel) } * mass * dt;
            shaft.has_anti_lock &= definition.has_anti_lock && shaft.brake > 0.0 && !is_held;
        }
    }

    fn add_drive_train(&mut self, vehicle: &VehicleState, train: &DriveTrain, dt: f32) {
        let (wheels, input, state) = (&vehicle.definition.wheels, vehicle.input, vehicle.transmission);
        let term = |wheel: usize, weight: f32| (self.shaft_of[wheel], weight / wheels[wheel].radius);

        let is_shifting = state.shift_left > 0.0;
        let throttle = match state.gear {
            Gear::Reverse | Gear::Neutral => input.throttle.abs(),
            Gear::Forward(_) => input.throttle.max(0.0),
        };
        let engagement = if is_shifting || state.gear == Gear::Neutral { 0.0 } else { 1.0 - input.clutch };
        let flywheel = Flywheel::new(train, state.engine_rpm, throttle, engagement, dt);
        let ratio = train.gearbox.overall_ratio(state.gear);
        let total: f32 = wheels.iter().map(|wheel| wheel.drive).sum();
        let driven =
            wheels.iter().enumerate().map(|(index, wheel)| term(index, ratio * (wheel.drive / total)));
        self.couplings.push(Coupling::new(Link::Clutch(flywheel), driven));

        for differential in &train.differentials {
            let lock = (differential.bias_ratio - 1.0) / (differential.bias_ratio + 1.0);
            let terms = differential.sides.iter().zip([1.0, -1.0]).flat_map(|(side, sign)| {
                side.iter().map(move |&wheel| term(wheel, sign / side.len() as f32))
            });
            self.couplings
                .push(Coupling::new(Link::Differential { preload: differential.preload * dt, lock }, terms));
        }
    }
}
