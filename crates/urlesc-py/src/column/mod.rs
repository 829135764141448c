//! Arrow columns, chunk by chunk. Nothing here needs the GIL but handing a chunk back.

mod dictionary;
mod layout;
mod pairs;
mod source;
mod text;

use arrow_array::ffi::{FFI_ArrowArray, FFI_ArrowSchema};
use arrow_data::ArrayData;
use arrow_schema::{DataType, Field};
use pyo3::{exceptions::PyTypeError, prelude::*, types::PyCapsule};

use self::dictionary::Dictionaries;
use crate::fault::Fault;
use crate::job::Job;
use crate::options::refuse;
use crate::work::Work;

/// Why a chunk has no result.
enum Stop {
    Fault {
        fault: Fault,
        row: usize,
        input: Vec<u8>,
    },
    /// The result is too long for its layout.
    Overflow,
    Unsupported,
}

/// How wide the offsets of a result are.
#[derive(Clone, Copy, PartialEq)]
enum Width {
    AsInput,
    Large,
}

/// One chunk of a result, for pyarrow or Polars to take.
#[pyclass(frozen, module = "urlesc._urlesc")]
pub struct Chunk {
    data: ArrayData,
    is_ordered: bool,
}

#[pymethods]
impl Chunk {
    #[pyo3(signature = (requested_schema=None))]
    fn __arrow_c_array__<'py>(
        &self,
        py: Python<'py>,
        requested_schema: Option<Bound<'py, PyAny>>,
    ) -> PyResult<(Bound<'py, PyCapsule>, Bound<'py, PyCapsule>)> {
        // The interface lets a producer ignore the request.
        drop(requested_schema);
        let field = Field::new("", self.data.data_type().clone(), true);
        let schema = FFI_ArrowSchema::try_from(field.with_dict_is_ordered(self.is_ordered));
        Ok((
            PyCapsule::new_with_value(py, schema.map_err(refuse)?, c"arrow_schema")?,
            PyCapsule::new_with_value(py, FFI_ArrowArray::new(&self.data), c"arrow_array")?,
        ))
    }
}

pub fn convert(job: &Job, field: &Field, mut chunks: Vec<ArrayData>) -> PyResult<Vec<Chunk>> {
    if chunks.is_empty() {
        // The result's type travels with a chunk.
        chunks.push(ArrayData::new_empty(field.data_type()));
    }
    // All chunks have one type, so if one outgrows 32-bit offsets, all start again with 64.
    let results = match convert_all(job, &chunks, Width::AsInput) {
        Err(Stop::Overflow) => convert_all(job, &chunks, Width::Large),
        results => results,
    };
    let is_ordered = field.dict_is_ordered() == Some(true);
    match results {
        Ok(results) => Ok(results.into_iter().map(|data| Chunk { data, is_ordered }).collect()),
        Err(Stop::Fault { fault, row, input }) => Err(job.explain(fault, &input, Some(row))),
        Err(Stop::Overflow) => Err(refuse("a row of over 2 GiB fits no view; use large_string")),
        Err(Stop::Unsupported) => Err(PyTypeError::new_err(format!(
            "value must be a column of strings or binary values, not of {}",
            field.data_type()
        ))),
    }
}

fn convert_all(job: &Job, chunks: &[ArrayData], width: Width) -> Result<Vec<ArrayData>, Stop> {
    let (mut results, mut rows_before) = (Vec::new(), 0);
    let mut dictionaries = Dictionaries::of(chunks);
    for chunk in chunks {
        let result = match (&job.work, chunk.data_type()) {
            (_, DataType::Null) => {
                convert_all(job, &[ArrayData::new_null(&DataType::Utf8, chunk.len())], width)
                    .map(|mut nulls| nulls.remove(0))
            }
            (Work::Pairs(query), _) => pairs::convert(query, job.nulls, chunk),
            (_, DataType::Dictionary(..)) => dictionaries.convert(job, chunk, width),
            _ => text::convert(&job.work, job.nulls, chunk, width),
        };
        results.push(result.map_err(|stop| match stop {
            Stop::Fault { fault, row, input } => {
                Stop::Fault { fault, row: rows_before + row, input }
            }
            other => other,
        })?);
        rows_before += chunk.len();
    }
    Ok(results)
}
