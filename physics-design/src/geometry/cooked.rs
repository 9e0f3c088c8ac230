use std::any::Any;
use std::sync::OnceLock;

/// What backends derive from shared geometry, such as a mesh's tree: one value per type.
///
/// It lives with the geometry, so it is built once for all shapes and engines, and freed with the last user.
#[derive(Default)]
pub struct Cooked(OnceLock<Box<Entry>>);

struct Entry {
    value: Box<dyn Any + Send + Sync>,
    next: Cooked,
}

impl Cooked {
    /// The value of type `T`, made by `build` on first use. Later calls take no lock.
    ///
    /// `build` must not use this same store, or it waits for itself.
    #[inline]
    pub fn get_or_build<T: Any + Send + Sync>(&self, build: impl Fn() -> T) -> &T {
        let mut link = self;
        loop {
            let entry =
                link.0.get_or_init(|| Box::new(Entry { value: Box::new(build()), next: Self::default() }));
            match entry.value.downcast_ref() {
                Some(value) => return value,
                None => link = &entry.next,
            }
        }
    }
}

/// Derived data does not tell two geometries apart.
impl PartialEq for Cooked {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl std::fmt::Debug for Cooked {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Cooked").finish_non_exhaustive()
    }
}
