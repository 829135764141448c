//! The one job of the `wasm-bindgen` command that the page needs. That command takes minutes to
//! build, as it comes with a test runner, an HTTP server and TLS.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [_, module, folder] = &*Vec::from_iter(std::env::args_os()) else {
        bail!("usage: urlesc-bindgen MODULE.wasm FOLDER");
    };
    Bindgen::new()
        .input_path(module)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .generate(folder)
}
