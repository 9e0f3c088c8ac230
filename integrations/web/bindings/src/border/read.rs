//! Reads option objects. An error names the path to the value, such as `options.shapes[2].radius`.

use wasm_bindgen::JsValue;

use super::{Error, Record, Result, js};
use crate::world::{Call, RawWorld};

pub(crate) trait FromJs: Sized {
    fn from_js(arg: &Arg<'_>) -> Result<Self>;
}

#[derive(Clone, Copy)]
enum Step {
    Key(&'static str),
    Index(usize),
}

/// A value from a game, and where it was found.
pub(crate) struct Arg<'a> {
    pub(crate) value: &'a JsValue,
    world: &'a RawWorld,
    parent: Option<&'a Arg<'a>>,
    step: Step,
}

impl<'a> Arg<'a> {
    pub(crate) fn new(world: &'a RawWorld, name: &'static str, value: &'a JsValue) -> Self {
        Self { value, world, parent: None, step: Step::Key(name) }
    }

    fn child(&'a self, step: Step, value: &'a JsValue) -> Self {
        Self { value, world: self.world, parent: Some(self), step }
    }

    pub(crate) fn path(&self) -> String {
        match (self.parent, self.step) {
            (Some(parent), Step::Key(key)) => format!("{}.{key}", parent.path()),
            (None, Step::Key(key)) => key.to_owned(),
            (parent, Step::Index(index)) => format!("{}[{index}]", parent.map(Arg::path).unwrap_or_default()),
        }
    }

    /// The error for a value that is not `requirement`.
    #[inline(never)]
    pub(crate) fn wrong(&self, requirement: &str) -> Error {
        js::wrong(&self.path(), self.value, requirement).into()
    }

    pub(crate) fn read<T: FromJs>(&self) -> Result<T> {
        T::from_js(self)
    }

    /// Reads its `x`, `y`, `z` or `w`, which may be a getter.
    pub(crate) fn component<T: FromJs>(&self, axis: usize) -> Result<T> {
        let _call = self.world.enter()?;
        self.child(Step::Key(["x", "y", "z", "w"][axis]), &js::component(self.value, axis)?).read()
    }

    /// The place of the string that it is in `words`.
    pub(crate) fn word(&self, words: &[&str]) -> Result<usize> {
        let word = self.value.as_string().unwrap_or_default();
        let place = words.iter().position(|known| *known == word);
        place.ok_or_else(|| self.wrong(&format!("one of {}", quoted(words))))
    }

    /// Reads it as an option object. A key that `read` does not ask for is an error, since it is most likely a typo.
    pub(crate) fn options<T>(&self, read: impl FnOnce(&mut Options<'_>) -> Result<T>) -> Result<T> {
        let mut options = Options::open(self)?;
        let result = read(&mut options)?;
        options.close().map(|()| result)
    }

    /// `record`, with the fields that this has.
    pub(crate) fn patched<T: Record>(&self, record: T) -> Result<T> {
        self.options(|options| options.patched(record))
    }

    fn for_each_item(&self, visit: &mut dyn FnMut(&Arg<'_>) -> Result) -> Result {
        let items = js::items(self.value)?.ok_or_else(|| self.wrong("an array of at most 1048576 items"))?;
        items.iter().enumerate().try_for_each(|(index, item)| visit(&self.child(Step::Index(index), item)))
    }
}

impl<T: FromJs> FromJs for Vec<T> {
    fn from_js(arg: &Arg<'_>) -> Result<Self> {
        let mut items = Vec::new();
        arg.for_each_item(&mut |item| item.read().map(|item| items.push(item)))?;
        Ok(items)
    }
}

fn quoted(words: &[&str]) -> String {
    words.iter().fold(String::new(), |list, word| {
        format!("{list}{}\"{word}\"", if list.is_empty() { "" } else { ", " })
    })
}

pub(crate) struct Options<'a> {
    arg: &'a Arg<'a>,
    entries: Vec<(String, JsValue)>,
    asked: Vec<&'static str>,
    _call: Call<'a>,
}

impl<'a> Options<'a> {
    fn open(arg: &'a Arg<'a>) -> Result<Self> {
        let _call = arg.world.enter()?;
        let mut flat = js::entries(arg.value)?.ok_or_else(|| arg.wrong("an object of options"))?.into_iter();
        let mut entries = Vec::new();
        while let (Some(key), Some(value)) = (flat.next(), flat.next()) {
            entries.push((key.as_string().unwrap_or_default(), value));
        }
        Ok(Self { arg, entries, asked: Vec::with_capacity(32), _call })
    }

    fn close(self) -> Result {
        let Some((key, _)) = self.entries.iter().find(|(key, _)| !self.asked.contains(&key.as_str())) else {
            return Ok(());
        };
        let name = format!("a key of {}", self.arg.path());
        Err(js::wrong(&name, &key.into(), &format!("one of {}", quoted(&self.asked))).into())
    }

    #[inline(never)]
    fn find(&mut self, key: &'static str) -> Option<Arg<'_>> {
        if !self.asked.contains(&key) {
            self.asked.push(key);
        }
        let (_, value) = self.entries.iter().find(|(name, _)| name == key)?;
        Some(self.arg.child(Step::Key(key), value))
    }

    /// Reads the value of `key` by `read`, if there is one.
    pub(crate) fn with<T>(
        &mut self,
        key: &'static str,
        read: impl FnOnce(&Arg<'_>) -> Result<T>,
    ) -> Result<Option<T>> {
        self.find(key).map(|arg| read(&arg)).transpose()
    }

    pub(crate) fn get<T: FromJs>(&mut self, key: &'static str) -> Result<Option<T>> {
        self.with(key, T::from_js)
    }

    #[inline(never)]
    pub(crate) fn need<T: FromJs>(&mut self, key: &'static str) -> Result<T> {
        match self.find(key) {
            Some(arg) => arg.read(),
            None => self.arg.child(Step::Key(key), &JsValue::UNDEFINED).read(),
        }
    }

    /// Overwrites `field` if there is a value for `key`.
    #[inline(never)]
    pub(crate) fn set<T: FromJs>(&mut self, key: &'static str, field: &mut T) -> Result {
        self.find(key).map_or(Ok(()), |arg| arg.read().map(|value| *field = value))
    }

    pub(crate) fn world(&self) -> &RawWorld {
        self.arg.world
    }

    pub(crate) fn patched<T: Record>(&mut self, mut record: T) -> Result<T> {
        record.patch(self).map(|()| record)
    }
}
