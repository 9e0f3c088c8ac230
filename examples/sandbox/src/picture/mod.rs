//! Pictures without a GPU: rays are cast through the backend itself, so they show what the physics sees.
//!
//! Each pixel gets one ray, and those that differ from a neighbour get four more. Every ray is independent, so the
//! number of threads does not change the picture.

mod tracer;

use std::num::NonZero;
use std::path::Path;
use std::str::FromStr;

use physics_core::glam::Vec2;
use physics_core::prelude::*;

use crate::look::Camera;
use tracer::Tracer;

/// Neighbours that differ by more than this in a channel, out of 1, lie on an edge.
const EDGE_CONTRAST: f32 = 0.02;

/// Where in a pixel the four further rays go: a tilted square, so that each has its own row and column.
const SUBSAMPLES: [[f32; 2]; 4] = [[0.375, 0.125], [0.875, 0.375], [0.625, 0.875], [0.125, 0.625]];

/// A picture's width and height, in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Size {
    width: usize,
    height: usize,
}

impl FromStr for Size {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let side = |text: &str| text.parse().ok().filter(|side| (1..=4096).contains(side));
        let sides = text.split_once('x').and_then(|(width, height)| side(width).zip(side(height)));
        sides
            .map(|(width, height)| Self { width, height })
            .ok_or("expected WIDTHxHEIGHT, each from 1 to 4096")
    }
}

#[derive(Debug, PartialEq)]
pub(crate) struct Picture {
    size: Size,
    /// In sRGB from 0 to 1, row by row from the top left.
    pixels: Vec<Vec3>,
}

impl Picture {
    pub(crate) fn of(engine: &Engine, size: Size) -> Result<Self, PhysicsError> {
        let extent = Vec2::new(size.width as f32, size.height as f32);
        let camera = Camera::framing(engine, extent.x / extent.y);
        let tracer = Tracer::new(engine, camera)?;
        let sample = |x: usize, y: usize, within: [f32; 2]| {
            let point = (Vec2::new(x as f32, y as f32) + Vec2::from(within)) / extent * 2.0 - 1.0;
            tracer.color(camera.ray(Vec2::new(point.x, -point.y)))
        };
        let rough = Self::from_fn(size, |x, y| sample(x, y, [0.5; 2]))?;
        Self::from_fn(size, |x, y| {
            let color = rough.pixel(x, y);
            let neighbours = [(x.saturating_sub(1), y), (x + 1, y), (x, y.saturating_sub(1)), (x, y + 1)];
            if neighbours.into_iter().all(|(x, y)| rough.pixel(x, y).abs_diff_eq(color, EDGE_CONTRAST)) {
                return Ok(color);
            }
            Ok(SUBSAMPLES
                .into_iter()
                .try_fold(color, |sum, within| sample(x, y, within).map(|it| sum + it))?
                / 5.0)
        })
    }

    /// Beyond the right or lower border, the pixel on it.
    fn pixel(&self, x: usize, y: usize) -> Vec3 {
        self.pixels[y.min(self.size.height - 1) * self.size.width + x.min(self.size.width - 1)]
    }

    fn from_fn(
        size: Size,
        color: impl Fn(usize, usize) -> Result<Vec3, PhysicsError> + Sync,
    ) -> Result<Self, PhysicsError> {
        let mut pixels = vec![Vec3::ZERO; size.width * size.height];
        // Threads take turns by row, since some parts of a picture cost far more than others.
        let threads = std::thread::available_parallelism().map_or(1, NonZero::get);
        let mut shares: Vec<Vec<_>> = (0..threads).map(|_| Vec::new()).collect();
        pixels.chunks_mut(size.width).enumerate().for_each(|row| shares[row.0 % threads].push(row));
        let fill = |rows: Vec<(usize, &mut [Vec3])>| -> Result<(), PhysicsError> {
            for (y, row) in rows {
                for (x, pixel) in row.iter_mut().enumerate() {
                    *pixel = color(x, y)?;
                }
            }
            Ok(())
        };
        std::thread::scope(|scope| {
            let workers: Vec<_> = shares.into_iter().map(|rows| scope.spawn(|| fill(rows))).collect();
            workers.into_iter().try_for_each(|worker| worker.join().expect("casting rays does not panic"))
        })?;
        Ok(Self { size, pixels })
    }

    pub(crate) fn save(&self, path: &Path) -> anyhow::Result<()> {
        let channels = self.pixels.iter().flat_map(|color| color.to_array());
        let bytes: Vec<u8> = channels.map(|channel| (channel * 255.0 + 0.5) as u8).collect();
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.size.width as u32, self.size.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&bytes)?;
        writer.finish()?;
        crate::save::replace(path, &file)
    }
}

#[cfg(test)]
mod tests;
