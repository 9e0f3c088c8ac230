use super::super::definition::locate;
use crate::base::check;
use crate::base::error::{PhysicsError, Result};
use crate::base::limits::MAX_GEARS;
use crate::base::shown::Shown;

/// A position of a [`Gearbox`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Gear {
    /// Backwards.
    Reverse,
    /// The engine drives nothing.
    Neutral,
    /// A forward gear, from 1.
    Forward(u8),
}

/// The gears of a [`DriveTrain`](crate::DriveTrain). A ratio is the turns that go in for each that comes out.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Gearbox {
    /// Of the forward gears, from the first: at least one, and each less than the one before.
    pub ratios: Vec<f32>,
    /// Of the reverse gear, as a positive number. The default is that of the first gear.
    pub reverse_ratio: f32,
    /// The ratio between the gearbox and the wheels, which multiplies all others.
    pub final_drive: f32,
    /// Whether it chooses its gear itself, and reverse for a negative throttle.
    pub is_automatic: bool,
    /// Above this share of the engine's `max_rpm`, an automatic changes up. The default is 0.9.
    pub shift_up: f32,
    /// Below this share it changes down, unless it would soon have to change up again. The default is 0.45.
    pub shift_down: f32,
    /// For how long a change of gear opens the clutch, in seconds. The default is 0.25.
    pub shift_time: f32,
}

impl Gearbox {
    /// One whose gear is chosen by [`set_gear`](crate::VehicleView::set_gear). It starts in first.
    #[must_use]
    pub fn manual(ratios: impl IntoIterator<Item = f32>, final_drive: f32) -> Self {
        let ratios: Vec<f32> = ratios.into_iter().collect();
        Self {
            reverse_ratio: ratios.first().copied().unwrap_or(1.0),
            ratios,
            final_drive,
            is_automatic: false,
            shift_up: 0.9,
            shift_down: 0.45,
            shift_time: 0.25,
        }
    }

    /// One that chooses its gear itself.
    #[must_use]
    pub fn automatic(ratios: impl IntoIterator<Item = f32>, final_drive: f32) -> Self {
        Self { is_automatic: true, ..Self::manual(ratios, final_drive) }
    }

    /// Sets the ratio of the reverse gear, as a positive number.
    #[must_use]
    pub fn with_reverse_ratio(self, reverse_ratio: f32) -> Self {
        Self { reverse_ratio, ..self }
    }

    /// Sets where an automatic changes down and up, as shares of the engine's `max_rpm`.
    #[must_use]
    pub fn with_shift_points(self, shift_down: f32, shift_up: f32) -> Self {
        Self { shift_down, shift_up, ..self }
    }

    /// Sets how long a change of gear takes, in seconds.
    #[must_use]
    pub fn with_shift_time(self, shift_time: f32) -> Self {
        Self { shift_time, ..self }
    }

    /// The engine's turns for each forward turn of the wheels, in a gear that it has.
    pub(in super::super) fn overall_ratio(&self, gear: Gear) -> f32 {
        self.final_drive
            * match gear {
                Gear::Reverse => -self.reverse_ratio,
                Gear::Neutral => 0.0,
                Gear::Forward(number) => self.ratios[usize::from(number) - 1],
            }
    }

    pub(super) fn top(&self) -> u8 {
        self.ratios.len() as u8
    }

    pub(in super::super) fn check_gear(&self, gear: Gear) -> Result {
        match gear {
            Gear::Forward(number) => check::count("gear", number.into(), 1..=self.top().into()).map(drop),
            Gear::Reverse | Gear::Neutral => Ok(()),
        }
    }

    pub(super) fn check(&self) -> Result {
        if self.ratios.is_empty() {
            return Err(PhysicsError::invalid("gearbox ratios", format_args!("empty"), "at least one gear"));
        }
        if self.ratios.len() > MAX_GEARS {
            return Err(PhysicsError::LimitExceeded { what: "gears", limit: MAX_GEARS });
        }
        for (index, &ratio) in self.ratios.iter().enumerate() {
            check::in_range("gearbox ratios", ratio, 1e-3..=1e3)
                .map_err(|error| locate(error, "gear", index + 1))?;
            if index > 0 && ratio >= self.ratios[index - 1] {
                let requirement = "sorted, with each less than the one before";
                return Err(locate(
                    PhysicsError::invalid("gearbox ratios", Shown(ratio), requirement),
                    "gear",
                    index + 1,
                ));
            }
        }
        check::in_range("gearbox reverse_ratio", self.reverse_ratio, 1e-3..=1e3)?;
        check::in_range("gearbox final_drive", self.final_drive, 1e-3..=1e3)?;
        check::in_range("gearbox shift_up", self.shift_up, 0.01..=0.99)?;
        check::in_range("gearbox shift_down", self.shift_down, 0.0..=self.shift_up)?;
        check::in_range("gearbox shift_time", self.shift_time, 0.0..=60.0).map(drop)
    }
}
