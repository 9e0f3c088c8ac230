//! The order in which a batch is run: along a curve through starts and directions, so that neighbours meet the same
//! part of the world. It only affects the speed.

use physics_design::glam::Vec3;

/// The most queries that are sorted together. Their places fit 16 bits.
pub(super) const BLOCK: usize = 1 << 15;

/// Fewer queries than this stay as they are.
const FEWEST: usize = 32;

/// The most bits of a key, and of those from one coordinate.
const KEY_BITS: u32 = 14;
const AXIS_BITS: u32 = 7;

/// The number of queries from which the range of all is guessed.
const SAMPLES: usize = 128;

/// No query counts as longer than this, in metres: most end at a hit.
const LONGEST: f32 = 100.0;

/// Between batches it is only memory.
#[derive(Default)]
pub(super) struct Order {
    keys: Vec<u16>,
    starts: Vec<u16>,
    places: Vec<u16>,
}

impl Order {
    /// The places of at most [`BLOCK`] queries, sorted. `line` gives one's start and unit direction, and they go
    /// `reach` metres.
    pub(super) fn of<Q>(&mut self, queries: &[Q], reach: f32, line: impl Fn(&Q) -> (Vec3, Vec3)) -> &[u16] {
        let Self { keys, starts, places } = self;
        places.clear();
        places.extend(0..queries.len() as u16);
        if queries.len() < FEWEST {
            return places;
        }
        let point = |query: &Q| {
            let (start, direction) = line(query);
            let way = direction * (0.5 * reach.min(LONGEST));
            [start.x, start.y, start.z, way.x, way.y, way.z]
        };
        let bits = (queries.len().ilog2() + 1).min(KEY_BITS);
        let curve = Curve::through(queries.iter().step_by(queries.len().div_ceil(SAMPLES)).map(point), bits);

        // A counting sort.
        keys.clear();
        keys.extend(queries.iter().map(|query| curve.key(point(query))));
        starts.clear();
        starts.resize(1 << bits, 0);
        keys.iter().for_each(|&key| starts[usize::from(key)] += 1);
        starts.iter_mut().fold(0, |sum, count| sum + std::mem::replace(count, sum));
        for (place, &key) in keys.iter().enumerate() {
            let next = &mut starts[usize::from(key)];
            places[usize::from(*next)] = place as u16;
            *next += 1;
        }
        places
    }
}

/// A Z-order curve whose every bit halves the coordinate along which its cells are longest.
struct Curve {
    low: [f32; 6],
    /// Cells per metre.
    density: [f32; 6],
    /// For each coordinate and cell, its bits of the key. Those past the last cell repeat it.
    bits: [[u16; 1 << AXIS_BITS]; 6],
}

impl Curve {
    fn through(points: impl Iterator<Item = [f32; 6]>, bits: u32) -> Self {
        let (mut low, mut high) = ([f32::INFINITY; 6], [f32::NEG_INFINITY; 6]);
        for point in points {
            low = std::array::from_fn(|axis| low[axis].min(point[axis]));
            high = std::array::from_fn(|axis| high[axis].max(point[axis]));
        }
        let (mut sides, mut masks) =
            (std::array::from_fn::<_, 6, _>(|axis| high[axis] - low[axis]), [0u16; 6]);
        for bit in (0..bits).rev() {
            let open = (0..6).filter(|&axis| masks[axis].count_ones() < AXIS_BITS);
            let axis = open.max_by(|&a, &b| sides[a].total_cmp(&sides[b])).unwrap_or(0);
            sides[axis] *= 0.5;
            masks[axis] |= 1 << bit;
        }
        let spread = |mask: u16| {
            let mut cells = [mask; 1 << AXIS_BITS];
            // Counts upwards in the bits of the mask.
            cells[..1 << mask.count_ones()]
                .iter_mut()
                .fold(0, |next: u16, cell| (*cell = next, next.wrapping_sub(mask) & mask).1);
            cells
        };
        Self { low, density: sides.map(|side| side.max(1e-6).recip()), bits: masks.map(spread) }
    }

    #[inline]
    fn key(&self, point: [f32; 6]) -> u16 {
        // Adding this leaves the nearest whole number in the low bits, at less cost than a cast that saturates.
        const WHOLE: f32 = (1 << 23) as f32;
        const LAST: u32 = (1 << AXIS_BITS) - 1;
        (0..6).fold(0, |key, axis| {
            let cell = ((point[axis] - self.low[axis]) * self.density[axis] - 0.5).clamp(0.0, LAST as f32);
            key | self.bits[axis][((cell + WHOLE).to_bits() & LAST) as usize]
        })
    }
}
