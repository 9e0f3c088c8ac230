//! A solid that is round about Y, as a stack of discs. The wet part of a disc has a closed form. Those are summed by
//! Gauss's rule, between the heights at which the plane starts and stops cutting them.

use std::f64::consts::PI;

use physics_design::glam::{DVec2, DVec3};

use super::{HalfSpace, Portion};

/// Half of the six points of Gauss and Legendre, and their weights.
const GAUSS: [(f64, f64); 3] = [
    (0.238_619_186_083_196_9, 0.467_913_934_572_691),
    (0.661_209_386_466_264_5, 0.360_761_573_048_138_6),
    (0.932_469_514_203_152, 0.171_324_492_379_170_4),
];

/// The discs from `low` to `high` above `origin`. At y above that, the square of the radius is `a y² + b y + c`.
pub(super) struct Band {
    origin: f64,
    low: f64,
    high: f64,
    square: [f64; 3],
}

impl Band {
    /// Straight from one radius at `-half_height` to another at `half_height`.
    pub(super) fn tube(half_height: f64, bottom: f64, top: f64) -> Self {
        let middle = 0.5 * (bottom + top);
        let taper = if top == bottom { 0.0 } else { 0.5 * (top - bottom) / half_height };
        let square = [taper * taper, 2.0 * taper * middle, middle * middle];
        Self { origin: 0.0, low: -half_height, high: half_height, square }
    }

    /// Half a ball about `origin`: the lower one if `radius` is negative.
    pub(super) fn cap(origin: f64, radius: f64) -> Self {
        Self { origin, low: radius.min(0.0), high: radius.max(0.0), square: [-1.0, 0.0, radius * radius] }
    }

    /// Its ends, and between them the heights at which the plane touches a disc's rim, in order.
    fn breaks(&self, upright: f64, lean: f64, offset: f64) -> [f64; 4] {
        let ([a, b, c], lean2) = (self.square, lean * lean);
        // The roots of (offset - upright y)² = lean² radius². With the lean taken out of the discriminant, the double
        // root of an upright solid is not lost to rounding.
        let reduced = 4.0 * (offset * (upright * b + a * offset) + upright * upright * c)
            + lean2 * (b * b - 4.0 * a * c);
        let linear = 2.0 * offset * upright + lean2 * b;
        let q = 0.5 * (linear + (lean * reduced.max(0.0).sqrt()).copysign(linear));
        let [first, second] = [q / (upright * upright - lean2 * a), (offset * offset - lean2 * c) / q]
            .map(|root| if root.is_nan() { self.low } else { root.clamp(self.low, self.high) });
        [self.low, first.min(second), first.max(second), self.high]
    }
}

pub(super) fn submerged(bands: &[Band], HalfSpace { normal, offset }: HalfSpace) -> Portion {
    let (across, lean) = normal.with_y(0.0).normalize_and_length();
    let mut portion = Portion::default();
    for band in bands {
        let (offset, [a, b, c]) = (offset - normal.y * band.origin, band.square);
        for ends in band.breaks(normal.y, lean, offset).windows(2).filter(|ends| ends[0] < ends[1]) {
            let (middle, half) = (0.5 * (ends[0] + ends[1]), 0.5 * (ends[1] - ends[0]));
            for (node, weight) in
                GAUSS.into_iter().flat_map(|(node, weight)| [(-node, weight), (node, weight)])
            {
                // The points are drawn towards the ends, where the area is not smooth.
                let y = middle + half * node * (1.5 - 0.5 * node * node);
                let thickness = weight * half * 1.5 * (1.0 - node * node);
                let radius = ((a * y + b) * y + c).max(0.0).sqrt();
                let (area, moment) = wet_disc(radius, offset - normal.y * y, lean * radius);
                let moment = across * moment + DVec3::Y * (area * (y + band.origin));
                portion += Portion { volume: area * thickness, moment: moment * thickness };
            }
        }
    }
    portion
}

/// The wet area of a disc whose centre is `depth` under the plane and whose rim rises by `rise`, and the moment of that
/// area towards the high side.
fn wet_disc(radius: f64, depth: f64, rise: f64) -> (f64, f64) {
    let square = radius * radius;
    if depth.abs() >= rise {
        return (if depth > 0.0 { PI * square } else { 0.0 }, 0.0);
    }
    let cos = depth / rise;
    let sin = (1.0 - cos * cos).sqrt();
    (square * (DVec2::new(-cos, sin).to_angle() + cos * sin), -2.0 / 3.0 * square * radius * sin * sin * sin)
}
