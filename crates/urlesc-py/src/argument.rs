//! Arguments of the wrong type.

use pyo3::{exceptions::PyTypeError, prelude::*};

/// `rule` names the argument and what it must be. `way_out` is empty or starts with a semicolon.
#[cold]
pub fn wrong_type(rule: &str, value: &Bound<PyAny>, way_out: &str) -> PyErr {
    match value.get_type().name() {
        Ok(found) => PyTypeError::new_err(format!("{rule}, not {found}{way_out}")),
        Err(error) => error,
    }
}

/// `None` for a `TypeError`, which the caller words better. Any other exception stays.
pub fn if_apt<T>(py: Python, result: PyResult<T>) -> PyResult<Option<T>> {
    match result {
        Err(error) if error.is_instance_of::<PyTypeError>(py) => Ok(None),
        result => result.map(Some),
    }
}
