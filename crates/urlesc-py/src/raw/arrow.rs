//! Columns from the [Arrow PyCapsule interface], and results that are not checked twice.
//!
//! [Arrow PyCapsule interface]: https://arrow.apache.org/docs/format/CDataInterface/PyCapsuleInterface.html

use arrow_array::ffi::{FFI_ArrowArray, FFI_ArrowSchema, from_ffi};
use arrow_array::ffi_stream::ArrayStreamReader;
use arrow_array::{Array, ArrayReader};
use arrow_data::{ArrayData, ArrayDataBuilder};
use arrow_schema::Field;
use pyo3::{prelude::*, types::PyCapsule};

use crate::options::refuse;

/// The type and the chunks of a column, without a copy.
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
        let chunk = unsafe { from_ffi(array, schema) }.map_err(refuse)?;
        return Ok((schema.try_into().map_err(refuse)?, vec![chunk]));
    }
    let capsule = column.call_method0("__arrow_c_stream__")?.cast_into::<PyCapsule>()?;
    let stream = capsule.pointer_checked(Some(c"arrow_array_stream"))?.cast();
    // SAFETY: a capsule of this name holds a stream, and `from_raw` moves it out.
    let reader = unsafe { ArrayStreamReader::from_raw(stream.as_ptr()) }.map_err(refuse)?;
    let field = reader.field().as_ref().clone();
    let chunks = reader.map(|chunk| chunk.map(|chunk| chunk.to_data()));
    Ok((field, chunks.collect::<Result<_, _>>().map_err(refuse)?))
}

/// `column` must hold the rows of `Work::on_rows`, as a `Layout` indexed them. Checking them again
/// would take as long as converting them did.
pub fn assume_valid(column: ArrayDataBuilder) -> ArrayData {
    // SAFETY: a layout indexes the ends of whole rows, in order and inside the values, and the type
    // is text only where `on_rows` promises UTF-8.
    unsafe { column.build_unchecked() }
}
