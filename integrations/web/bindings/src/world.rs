//! The one object that JavaScript holds. Its methods are in `base` and `full`, by subject.

use std::cell::{Cell, Ref, RefCell, RefMut};

use physics_core::{Engine, IPhysics};
use physics_lite::LitePhysics;
use wasm_bindgen::prelude::*;

use crate::border::{Arg, Error, FromJs, Reply, Result};

/// The module's stack has room for some 200 queries within each other.
const MAX_DEPTH: u8 = 32;

pub(crate) struct Call<'a>(&'a Cell<u8>);

impl Drop for Call<'_> {
    fn drop(&mut self) {
        self.0.update(|depth| depth - 1);
    }
}

/// Every method takes `&self`, so that a game's callback may call the world again.
#[wasm_bindgen]
pub struct RawWorld {
    engine: RefCell<Engine>,
    /// Stands in the place of the engine while that runs a frame with a callback.
    spare: RefCell<Option<Engine>>,
    /// How many calls are under way in which a game's own code can run.
    depth: Cell<u8>,
    reply: RefCell<Reply>,
}

#[wasm_bindgen]
impl RawWorld {
    pub fn lite() -> Result<RawWorld> {
        Self::new(LitePhysics::new())
    }

    /// Refuses while a call is under way, which freeing the world would cut off.
    pub fn check_idle(&self) -> Result {
        match self.depth.get() {
            0 => Ok(()),
            _ => Err(Error::new(
                "busy",
                "the world cannot be disposed of from a callback, a predicate or a getter",
            )),
        }
    }
}

impl RawWorld {
    pub(crate) fn new(backend: impl IPhysics) -> Result<Self> {
        let engine = Engine::new(backend)?.into();
        Ok(Self { engine, spare: RefCell::default(), depth: Cell::new(0), reply: RefCell::default() })
    }

    #[inline(never)]
    pub(crate) fn read(&self) -> Result<Ref<'_, Engine>> {
        self.engine.try_borrow().map_err(|_| Error::new("busy", "the world is in the middle of an edit"))
    }

    #[inline(never)]
    pub(crate) fn write(&self) -> Result<RefMut<'_, Engine>> {
        let busy = |_| Error::new("busy", "the world cannot be changed from a query's predicate");
        self.engine.try_borrow_mut().map_err(busy)
    }

    /// Counts a call in which a game's code can run, and call the world again, until the result is dropped.
    #[inline(never)]
    pub(crate) fn enter(&self) -> Result<Call<'_>> {
        if self.depth.get() == MAX_DEPTH {
            return Err(Error::new(
                "busy",
                "predicates or getters have called the world too many levels deep",
            ));
        }
        self.depth.update(|depth| depth + 1);
        Ok(Call(&self.depth))
    }

    /// Runs `frame` on the engine. That gets a function to lend the engine back to the world for a callback.
    pub(crate) fn with_callback<T>(
        &self,
        callback: &dyn Fn(),
        frame: impl FnOnce(&mut Engine, &dyn Fn(&mut Engine)) -> T,
    ) -> Result<T> {
        let _call = self.enter()?;
        drop(self.write()?);
        let mut engine = self.spare.take().map_or_else(|| Engine::new(LitePhysics::new()), Ok)?;
        let swap = |engine: &mut Engine| std::mem::swap(engine, &mut self.engine.borrow_mut());
        swap(&mut engine);
        let result = frame(&mut engine, &|engine| {
            swap(engine);
            callback();
            swap(engine);
        });
        swap(&mut engine);
        self.spare.replace(Some(engine));
        Ok(result)
    }

    /// Reads an argument. That may run a game's getters, so do it before borrowing the engine.
    pub(crate) fn arg<T: FromJs>(&self, name: &'static str, value: &JsValue) -> Result<T> {
        Arg::new(self, name, value).read()
    }

    pub(crate) fn reply(&self, write: impl FnOnce(&mut Reply) -> &mut Reply) -> *const f64 {
        self.reply.borrow_mut().fill(write)
    }

    /// Replies with the number of `items`, and then a row for each.
    pub(crate) fn reply_rows<T>(
        &self,
        items: &[T],
        write_row: impl for<'a> Fn(&'a mut Reply, &T) -> &'a mut Reply,
    ) -> *const f64 {
        self.reply(|reply| items.iter().fold(reply.count(items.len()), write_row))
    }
}
