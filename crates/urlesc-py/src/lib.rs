//! The Python module. A call's keywords become a [`job::Job`], which then meets a value, a list or a
//! column.

mod argument;
mod build;
mod column;
mod fault;
mod functions;
mod job;
mod memo;
mod options;
mod raw;
mod work;

use pyo3::prelude::*;

#[pymodule(gil_used = true)]
fn _urlesc(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<job::Job>()?;
    module.add_class::<column::Chunk>()?;
    module.add_function(wrap_pyfunction!(build::build, module)?)?;
    raw::add_function::<0>(module, wrap_pyfunction!(functions::encode, module)?)?;
    raw::add_function::<1>(module, wrap_pyfunction!(functions::decode, module)?)?;
    raw::add_function::<2>(module, wrap_pyfunction!(functions::fix, module)?)?;
    raw::add_function::<3>(module, wrap_pyfunction!(functions::show, module)?)?;
    raw::add_function::<4>(module, wrap_pyfunction!(functions::query, module)?)?;
    raw::add_function::<5>(module, wrap_pyfunction!(functions::param, module)?)?;
    raw::add_function::<6>(module, wrap_pyfunction!(functions::inspect, module)?)
}
