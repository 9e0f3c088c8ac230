use std::sync::{Mutex, OnceLock, PoisonError};

/// A value that is edited through `&mut`, and brought up to date by the first reader after, through `&`.
///
/// It is in one of the two fields. Edits take no lock, nor does any reader but that first one.
#[derive(Default)]
pub(super) struct Deferred<T> {
    fresh: OnceLock<Box<T>>,
    stale: Mutex<Option<Box<T>>>,
}

impl<T: Default> Deferred<T> {
    /// Holds a value that is up to date.
    pub(super) fn fresh(value: T) -> Self {
        Self { fresh: Box::new(value).into(), stale: Mutex::new(None) }
    }

    /// The value, after `refresh` has run on it if it was [invalidated](Self::invalidate).
    #[inline]
    pub(super) fn get(&self, refresh: impl FnOnce(&mut T)) -> &T {
        self.fresh.get_or_init(|| {
            let mut value =
                self.stale.lock().unwrap_or_else(PoisonError::into_inner).take().unwrap_or_default();
            refresh(&mut value);
            value
        })
    }

    #[cold]
    fn create() -> Box<T> {
        Box::default()
    }

    /// The value as it is, for edits that need no refresh.
    #[inline(always)]
    pub(super) fn get_mut(&mut self) -> &mut T {
        match self.fresh.get_mut() {
            Some(value) => value,
            None => {
                self.stale.get_mut().unwrap_or_else(PoisonError::into_inner).get_or_insert_with(Self::create)
            }
        }
    }

    /// The value, for an edit after which it needs a refresh.
    #[inline]
    pub(super) fn invalidate(&mut self) -> &mut T {
        if let Some(value) = self.fresh.take() {
            self.stale = Mutex::new(Some(value));
        }
        self.get_mut()
    }
}
