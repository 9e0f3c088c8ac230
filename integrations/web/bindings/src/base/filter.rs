//! The options of a query.

use std::cell::OnceCell;

use physics_core::{
    Engine, Layers, OneWayMode, PhysicsError, QueryFilter, QueryScope, ShapeInfo, TriggerMode,
};
use wasm_bindgen::JsValue;

use crate::border::{Arg, FromJs, Options, Result, ToJs, js};
use crate::world::RawWorld;

words!(TriggerMode { "skip" => Self::Skip, "include" => Self::Include, "only" => Self::Only });
words!(OneWayMode { "solid" => Self::Solid, "skip" => Self::Skip, "directional" => Self::Directional });
report!(ShapeInfo, |it| "entity": it.entity, "shape": it.shape, "userData": it.user_data, "tag": it.tag);

impl FromJs for Layers {
    fn from_js(arg: &Arg<'_>) -> Result<Self> {
        arg.bits().map(Self)
    }
}

impl ToJs for Layers {
    fn to_js(&self) -> JsValue {
        self.0.to_js()
    }
}

/// A batch takes no predicate, and sees the present world without its soft bodies.
pub(crate) struct BatchFilter(pub(crate) QueryFilter);

impl FromJs for BatchFilter {
    fn from_js(arg: &Arg<'_>) -> Result<Self> {
        if arg.value.is_undefined() { Ok(QueryFilter::default()) } else { arg.options(plain) }.map(Self)
    }
}

fn plain(options: &mut Options<'_>) -> Result<QueryFilter> {
    let mut filter = QueryFilter::default();
    options.set("mask", &mut filter.mask)?;
    options.set("triggers", &mut filter.triggers)?;
    options.set("skip", &mut filter.skip)?;
    options.set("skipWithDescendants", &mut filter.skip_with_descendants)?;
    if options.get("ignoreStartTouches")? == Some(true) {
        filter = filter.ignoring_start_touches();
    }
    if options.get("ignoreBackFaces")? == Some(true) {
        filter = filter.ignoring_back_faces();
    }
    Ok(match options.get("oneWay")? {
        Some(mode) => filter.with_one_way(mode),
        None => filter,
    })
}

/// The world that a query looks at.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum View {
    #[default]
    Present,
    #[cfg(feature = "full")]
    WithSoftBodies,
    /// A step, and the share of the way to the next.
    #[cfg(feature = "full")]
    Past(u64, f32),
}

impl View {
    /// The lite module has no soft bodies to find.
    fn read(options: &mut Options<'_>) -> Result<Self> {
        let has_soft_bodies = options.get("softBodies")? == Some(true);
        let past = options.with("atStep", |arg| match arg.read::<f64>()? {
            _ if has_soft_bodies => Err(arg.wrong("left out with softBodies, which have no history")),
            #[cfg(feature = "full")]
            step if step >= 0.0 && step.is_finite() => Ok(Self::Past(step as u64, step.fract() as f32)),
            _ if cfg!(feature = "full") => Err(arg.wrong("the number of a step")),
            _ => Err(arg.wrong("left out: only physics-web/full keeps a history")),
        })?;
        #[cfg(feature = "full")]
        let past = past.or(has_soft_bodies.then_some(Self::WithSoftBodies));
        Ok(past.unwrap_or_default())
    }
}

#[derive(Default)]
struct Filter {
    plain: QueryFilter,
    predicate: Option<JsValue>,
    view: View,
}

impl FromJs for Filter {
    fn from_js(arg: &Arg<'_>) -> Result<Self> {
        let function = |arg: &Arg<'_>| {
            if arg.value.is_function() { Ok(arg.value.clone()) } else { Err(arg.wrong("a function")) }
        };
        arg.options(|options| {
            Ok(Self {
                plain: plain(options)?,
                predicate: options.with("predicate", function)?,
                view: View::read(options)?,
            })
        })
    }
}

impl RawWorld {
    /// Runs `query` under a game's filter. What its predicate throws is passed on once the query has ended.
    pub(crate) fn query<T>(
        &self,
        filter: &JsValue,
        query: impl FnOnce(&Engine, View, QueryScope<'_>) -> std::result::Result<T, PhysicsError>,
    ) -> Result<T> {
        let filter: Filter =
            if filter.is_undefined() { Filter::default() } else { self.arg("filter", filter)? };
        let (thrown, _call) = (OnceCell::new(), self.enter()?);
        let accepts = |shape: ShapeInfo| {
            let Some(predicate) = filter.predicate.as_ref().filter(|_| thrown.get().is_none()) else {
                return false;
            };
            js::call(predicate, shape.to_js())
                .map_err(|error| thrown.set(error))
                .is_ok_and(|it| it.is_truthy())
        };
        let scope =
            if filter.predicate.is_some() { filter.plain.and(&accepts) } else { (&filter.plain).into() };
        let answer = query(&*self.read()?, filter.view, scope);
        match thrown.into_inner() {
            Some(error) => Err(error.into()),
            None => Ok(answer?),
        }
    }
}
