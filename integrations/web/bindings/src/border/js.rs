//! What the module imports from `src/border/imports.ts`.
//!
//! Whatever can run a game's own code, such as a getter, is `catch`, so that no exception unwinds the module.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../dist/border/imports.js")]
extern "C" {
    pub(crate) fn error(code: &str, message: &str) -> JsValue;
    pub(crate) fn wrong(name: &str, value: &JsValue, requirement: &str) -> JsValue;

    /// Keys and values in turn, without those that are `undefined`.
    #[wasm_bindgen(catch)]
    pub(crate) fn entries(value: &JsValue) -> Result<Option<Vec<JsValue>>, JsValue>;
    #[wasm_bindgen(catch)]
    pub(crate) fn items(value: &JsValue) -> Result<Option<Vec<JsValue>>, JsValue>;
    /// Its `x`, `y`, `z` or `w`.
    #[wasm_bindgen(catch)]
    pub(crate) fn component(value: &JsValue, axis: usize) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(catch)]
    pub(crate) fn floats(value: &JsValue, name: &str) -> Result<Vec<f32>, JsValue>;
    #[wasm_bindgen(catch)]
    pub(crate) fn points(value: &JsValue, name: &str) -> Result<Vec<f32>, JsValue>;
    #[wasm_bindgen(catch)]
    pub(crate) fn indices(value: &JsValue, name: &str) -> Result<Vec<u32>, JsValue>;
    #[wasm_bindgen(catch)]
    pub(crate) fn flags(value: &JsValue, name: &str) -> Result<Vec<u8>, JsValue>;
    #[cfg(feature = "full")]
    #[wasm_bindgen(catch)]
    pub(crate) fn bytes(value: &JsValue, name: &str) -> Result<Vec<u8>, JsValue>;

    pub(crate) fn object() -> JsValue;
    pub(crate) fn assign(object: &JsValue, key: &str, value: JsValue);
    pub(crate) fn array(items: Vec<JsValue>) -> JsValue;

    #[wasm_bindgen(catch)]
    pub(crate) fn call(callback: &JsValue, argument: JsValue) -> Result<JsValue, JsValue>;
}
