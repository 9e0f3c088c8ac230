//! `physics-web-bindgen MODULE.wasm FOLDER NAME` writes the module's JavaScript glue and declarations.
//!
//! The `wasm-bindgen` command would have to be installed at exactly the version of the lock file.

mod roots;

use anyhow::bail;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> anyhow::Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [module, folder, name] = arguments.as_slice() else {
        bail!("usage: physics-web-bindgen MODULE.wasm FOLDER NAME");
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name(name).web(true)?.typescript(true).omit_default_module_path(true);
    let mut output = bindgen.generate_output()?;
    roots::use_instructions(output.wasm_mut())?;
    output.emit(folder)
}
