//! Columns in and out, through the [Arrow PyCapsule interface] and with no copy.
//!
//! [Arrow PyCapsule interface]: https://arrow.apache.org/docs/format/CDataInterface/PyCapsuleInterface.html
#![allow(unsafe_code)]

use arrow_array::ffi::{FFI_ArrowArray, FFI_ArrowSchema, from_ffi};
use arrow_array::ffi_stream::ArrayStreamReader;
use arrow_array::{Array, ArrayReader};
use arrow_data::ArrayData;
use arrow_schema::Field;
use pyo3::{prelude::*, types::PyCapsule};

use crate::argument::value_error;

/// The type and the chunks of a column. There is at least one, as a result's type travels with it.
pub fn import(column: &Bound<PyAny>) -> PyResult<(Field, Vec<ArrayData>)> {
    if let Some(export) = column.getattr_opt("__arrow_c_array__")? {
        let (schema, array): (Bound<PyCapsule>, Bound<PyCapsule>) = export.call0()?.extract()?;
        let schema = schema.pointer_checked(Some(c"arrow_schema"))?.cast::<FFI_ArrowSchema>();
        let array = array.pointer_checked(Some(c"arrow_array"))?.cast();
        // SAFETY: capsules of these names hold these structs, and live to the end of this function.
        // `from_raw` marks the capsule's array as released, as the interface asks of a consumer.
        let (schema, array) =
            unsafe { (schema.as_ref(), FFI_ArrowArray::from_raw(array.as_ptr())) };
        // SAFETY: the producer made the schema for this array.
        let chunk = unsafe { from_ffi(array, schema) }.map_err(value_error)?;
        return Ok((schema.try_into().map_err(value_error)?, vec![chunk]));
    }
    let capsule = column.call_method0("__arrow_c_stream__")?.cast_into::<PyCapsule>()?;
    let stream = capsule.pointer_checked(Some(c"arrow_array_stream"))?.cast();
    // SAFETY: a capsule of this name holds a stream, and `from_raw` moves it out.
    let reader = unsafe { ArrayStreamReader::from_raw(stream.as_ptr()) }.map_err(value_error)?;
    let field = reader.field().as_ref().clone();
    let chunks = reader.map(|chunk| chunk.map(|chunk| chunk.to_data()));
    let mut chunks = chunks.collect::<Result<Vec<_>, _>>().map_err(value_error)?;
    if chunks.is_empty() {
        chunks.push(ArrayData::new_empty(field.data_type()));
    }
    Ok((field, chunks))
}

/// One chunk of a result, for pyarrow or Polars to take.
#[pyclass(frozen, module = "urlesc._urlesc")]
pub struct Chunk {
    pub data: ArrayData,
    pub is_ordered: bool,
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
            PyCapsule::new_with_value(py, schema.map_err(value_error)?, c"arrow_schema")?,
            PyCapsule::new_with_value(py, FFI_ArrowArray::new(&self.data), c"arrow_array")?,
        ))
    }
}
