//! Makes the page's bindings, and packs its module. The `wasm-bindgen` command would take minutes to
//! build, as it comes with a test runner, an HTTP server and TLS.

use std::fs::File;
use std::num::NonZero;
use std::path::Path;

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;
use zopfli::{Format, Options};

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
        .generate(folder)?;

    // Even with one round, Zopfli's gzip is 6% smaller than zlib's.
    let options = Options { iteration_count: NonZero::<u64>::MIN, ..Options::default() };
    let module = Path::new(folder).join("urlesc_wasm_bg.wasm");
    let packed = File::create(module.with_extension("wasm.gz"))?;
    Ok(zopfli::compress(options, Format::Gzip, File::open(module)?, packed)?)
}
