//! Reads the rays of `raycast`: six numbers a line, `ox oy oz dx dy dz`.
//!
//! Spaces, tabs, commas and semicolons separate the numbers, and `#` or `//` starts a comment. Lines end in LF,
//! CRLF or CR. Each ray is returned as soon as its line ends, so another program can ask and wait for the answer.

use std::io::{BufRead, Bytes};

use anyhow::{Context, bail, ensure};
use physics_core::prelude::*;

/// The longest line, in bytes. Input without line ends is refused before it fills the memory.
const MAX_LINE: usize = 1 << 16;

const SPREADSHEET_ERRORS: [&str; 7] = ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"];

/// The rays of a text, each with the number of its line.
#[derive(Debug)]
pub struct RayLines<R> {
    bytes: Bytes<R>,
    line: Vec<u8>,
    number: u64,
    follows_return: bool,
}

impl<R: BufRead> RayLines<R> {
    /// Reads from `input`.
    pub fn new(input: R) -> Self {
        Self { bytes: input.bytes(), line: Vec::new(), number: 0, follows_return: false }
    }

    /// Fills `line`, and returns whether there was one.
    fn read_line(&mut self) -> anyhow::Result<bool> {
        self.line.clear();
        for byte in &mut self.bytes {
            let byte = byte?;
            let follows_return = std::mem::replace(&mut self.follows_return, byte == b'\r');
            match byte {
                b'\n' if follows_return => {}
                b'\n' | b'\r' => return Ok(true),
                _ => self.line.push(byte),
            }
            ensure!(self.line.len() <= MAX_LINE, "it is longer than {MAX_LINE} bytes");
        }
        Ok(!self.line.is_empty())
    }

    fn read_ray(&mut self) -> anyhow::Result<Option<Ray>> {
        loop {
            self.number += 1;
            if !self.read_line()? {
                return Ok(None);
            }
            ensure!(!self.line.contains(&0), "it has a zero byte: save the rays as UTF-8, not UTF-16");
            if let Some(ray) = parse(&String::from_utf8_lossy(&self.line))? {
                return Ok(Some(ray));
            }
        }
    }
}

impl<R: BufRead> Iterator for RayLines<R> {
    type Item = anyhow::Result<(u64, Ray)>;

    fn next(&mut self) -> Option<Self::Item> {
        let ray = self.read_ray().with_context(|| format!("line {}", self.number)).transpose()?;
        Some(ray.map(|ray| (self.number, ray)))
    }
}

/// The ray of a line, or `None` for a blank line or a comment.
fn parse(line: &str) -> anyhow::Result<Option<Ray>> {
    // Taking one of these for a comment would drop a ray, and shift every answer after it.
    if let Some(error) =
        SPREADSHEET_ERRORS.iter().find(|error| line.trim_start_matches('\u{feff}').starts_with(**error))
    {
        bail!("\"{error}\" is not a finite number");
    }
    let line = ["#", "//"].iter().fold(line, |line, mark| line.split(mark).next().unwrap_or(line));
    let is_separator = |character: char| character.is_whitespace() || ",;\u{feff}".contains(character);
    let words = line.split(is_separator).filter(|word| !word.is_empty());
    match words.map(number).collect::<anyhow::Result<Vec<_>>>()?[..] {
        [] => Ok(None),
        [ox, oy, oz, dx, dy, dz] => Ok(Some(Ray::new(Vec3::new(ox, oy, oz), Vec3::new(dx, dy, dz)))),
        ref numbers => bail!("expected the 6 numbers ox oy oz dx dy dz, found {}", numbers.len()),
    }
}

fn number(word: &str) -> anyhow::Result<f32> {
    let value = word.trim_matches('"').parse::<f32>().ok().filter(|value| value.is_finite());
    value.with_context(|| format!("\"{word:.40}\" is not a finite number"))
}
