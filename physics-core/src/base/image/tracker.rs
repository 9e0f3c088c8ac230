//! Notes which rows of a vector have been written since its last image.

use std::marker::PhantomData;
use std::sync::{Mutex, PoisonError};

use physics_design::sort::Sort;

use super::rows::Rows;
use super::tree::Link;
use super::{Image, Row};

/// Only taking an image locks it, which lets that take `&self`. A clone has no last image.
#[derive(Default)]
pub(crate) struct Tracker(Mutex<Notes>);

#[derive(Default)]
struct Notes {
    last: Rows,
    /// The length of the last image. Rows past it count as written.
    len: usize,
    written: Vec<u32>,
    /// One bit for each row of the last image.
    is_written: Vec<u32>,
    /// How many of `written` have been taken out of `last`.
    released: usize,
    /// Set by the first image, so that a program without any does not link that code.
    release: Option<fn(&mut Self)>,
}

impl Tracker {
    /// Must be told of each row that is written, or removed.
    #[inline]
    pub(crate) fn note(&mut self, index: usize) {
        let notes = self.notes();
        if index < notes.len {
            notes.note(index);
        }
    }

    /// Counts all rows as written.
    pub(crate) fn note_all(&mut self) {
        *self = Self::default();
    }

    /// Lets go of the last image's copy of each row that has been written since, and so of what that keeps alive.
    pub(crate) fn release_written(&self) {
        let mut notes = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(release) = notes.release.filter(|_| notes.released < notes.written.len()) {
            release(&mut notes);
        }
    }

    /// The image of a vector of `len` rows. `row` gives `None` for one that holds nothing.
    pub(crate) fn image<R: Row>(&self, len: usize, row: impl Fn(usize) -> Option<R>) -> Image<R> {
        let mut notes = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        notes.catch_up(len, &|index| row(index).map_or_else(Link::default, Link::new));
        Image { rows: notes.last.clone(), len, kind: PhantomData }
    }

    /// Notes that the vector has been made equal to `image`.
    pub(crate) fn adopt<R>(&mut self, image: &Image<R>) {
        self.notes().start_from(image.rows.clone(), image.len);
    }

    #[inline]
    fn notes(&mut self) -> &mut Notes {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Notes {
    #[inline(never)]
    fn note(&mut self, index: usize) {
        let (word, bit) = (&mut self.is_written[index / 32], 1 << (index % 32));
        if std::mem::replace(word, *word | bit) & bit == 0 {
            self.written.push(index as u32);
        }
    }

    fn release(&mut self) {
        let fresh = &mut self.written[self.released..];
        fresh.total_sort();
        (self.last, self.released) = (self.last.without(fresh), self.written.len());
    }

    fn catch_up(&mut self, len: usize, row: &dyn Fn(usize) -> Link) {
        let noted = self.written.len();
        self.written.total_sort();
        self.written.extend(self.len as u32..len as u32);
        let next = self
            .last
            .with(&self.written, len, &|index| if index < len { row(index) } else { Link::default() });
        self.written.truncate(noted);
        self.written.shrink_to(2 * noted + 256);
        self.start_from(next, len);
    }

    fn start_from(&mut self, last: Rows, len: usize) {
        self.written.drain(..).for_each(|index| self.is_written[index as usize / 32] = 0);
        self.is_written.resize(len.div_ceil(32), 0);
        (self.last, self.len, self.released) = (last, len, 0);
        self.release = Some(Self::release);
    }
}

impl Clone for Tracker {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl std::fmt::Debug for Tracker {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Tracker")
    }
}
