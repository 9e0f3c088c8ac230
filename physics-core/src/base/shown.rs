//! Writes numbers into error messages by `ryu`. The standard library's code for that is exact to any precision, and 16 kB
//! of a lite game for the web, so the checks that every game links use this instead of `{:?}`.

use std::fmt::{Debug, Formatter, Result};

use physics_design::Velocity;
use physics_design::glam::{Quat, Vec3};

pub(crate) struct Shown<T>(pub(crate) T);

impl Debug for Shown<f32> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str(ryu::Buffer::new().format(self.0))
    }
}

impl Debug for Shown<Vec3> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let [x, y, z] = self.0.to_array().map(Shown);
        write!(f, "Vec3({x:?}, {y:?}, {z:?})")
    }
}

impl Debug for Shown<Quat> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let [x, y, z, w] = self.0.to_array().map(Shown);
        write!(f, "Quat({x:?}, {y:?}, {z:?}, {w:?})")
    }
}

impl Debug for Shown<Velocity> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        write!(f, "Velocity {{ linear: {:?}, angular: {:?} }}", Shown(self.0.linear), Shown(self.0.angular))
    }
}
