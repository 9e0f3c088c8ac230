//! Comparisons that end a case with what was expected and what came.

use std::fmt::{Debug, Display};
use std::ops::RangeBounds;
use std::panic::Location;

use physics_core::glam::{Quat, Vec3};
use physics_core::{Feature, PhysicsError};

pub(crate) type Check<T = ()> = Result<T, Stop>;

/// Why a case ended early.
#[derive(Debug)]
pub(crate) enum Stop {
    Lacks(Feature),
    Wrong { what: String, expected: String, got: String, location: &'static Location<'static> },
}

/// This is how a case comes to be skipped: it simply uses what it needs.
impl From<PhysicsError> for Stop {
    #[track_caller]
    fn from(error: PhysicsError) -> Self {
        match error {
            PhysicsError::Unsupported { feature, .. } => Self::Lacks(feature),
            _ => wrong("a valid call", "success", format_args!("the error \"{error}\"")),
        }
    }
}

#[track_caller]
pub(crate) fn wrong(what: impl Display, expected: impl Display, got: impl Display) -> Stop {
    let (what, expected, got) = (what.to_string(), expected.to_string(), got.to_string());
    Stop::Wrong { what, expected, got, location: Location::caller() }
}

#[track_caller]
pub(crate) fn equal<T: PartialEq<U> + Debug, U: Debug>(what: impl Display, got: T, expected: U) -> Check {
    if got == expected { Ok(()) } else { Err(wrong(what, format!("{expected:?}"), format!("{got:?}"))) }
}

#[track_caller]
pub(crate) fn holds(what: impl Display, is_true: bool) -> Check {
    equal(what, is_true, true)
}

#[track_caller]
pub(crate) fn within<T: PartialOrd + Debug>(
    what: impl Display,
    got: T,
    range: impl RangeBounds<T> + Debug,
) -> Check {
    if range.contains(&got) { Ok(()) } else { Err(wrong(what, format!("in {range:?}"), format!("{got:?}"))) }
}

#[track_caller]
pub(crate) fn some<T>(what: impl Display, got: Option<T>) -> Check<T> {
    match got {
        Some(value) => Ok(value),
        None => Err(wrong(what, "one", "none")),
    }
}

/// The single element of `got`.
#[track_caller]
pub(crate) fn only<T: Debug + Clone>(what: impl Display, got: &[T]) -> Check<T> {
    match got {
        [value] => Ok(value.clone()),
        _ => Err(wrong(what, "exactly one", format!("{got:?}"))),
    }
}

#[track_caller]
pub(crate) fn near<T: Near>(what: impl Display, got: T, expected: T, tolerance: f32) -> Check {
    if got.gap(expected) <= tolerance {
        return Ok(());
    }
    Err(wrong(what, format!("{expected} within {tolerance}"), got))
}

/// Ends the case unless a condition holds. What follows it, as for `format!`, says what was seen.
macro_rules! ensure {
    ($condition:expr $(,)?) => {
        $crate::check::holds(stringify!($condition), $condition)?
    };
    ($condition:expr, $($seen:tt)+) => {
        let is_true: bool = $condition;
        if !is_true {
            return Err($crate::check::wrong(stringify!($condition), true, format_args!($($seen)+)));
        }
    };
}

/// As [`equal`], named by its own source text, and by a context as for `format!`.
macro_rules! ensure_eq {
    ($got:expr, $expected:expr $(,)?) => {
        $crate::check::equal(stringify!($got), &$got, &$expected)?
    };
    ($got:expr, $expected:expr, $($context:tt)+) => {
        $crate::check::equal(format_args!("{}: {}", stringify!($got), format_args!($($context)+)), &$got, &$expected)?
    };
}

/// As [`near`], named by its own source text.
macro_rules! ensure_near {
    ($got:expr, $expected:expr, $tolerance:expr $(,)?) => {
        $crate::check::near(stringify!($got), $got, $expected, $tolerance)?
    };
}
pub(crate) use {ensure, ensure_eq, ensure_near};

/// Values with a distance between them.
pub(crate) trait Near: Copy + Display {
    fn gap(self, other: Self) -> f32;
}

impl Near for f32 {
    fn gap(self, other: Self) -> f32 {
        (self - other).abs()
    }
}

impl Near for Vec3 {
    fn gap(self, other: Self) -> f32 {
        self.distance(other)
    }
}

/// In radians, for small angles.
impl Near for Quat {
    fn gap(self, other: Self) -> f32 {
        2.0 * (self * other.conjugate()).xyz().length()
    }
}
