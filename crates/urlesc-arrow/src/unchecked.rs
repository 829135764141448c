//! All of the crate's `unsafe`. Validating a result would take as long as converting it did.
#![allow(unsafe_code)]

use arrow_data::{ArrayData, ArrayDataBuilder};

/// Builds an array with no validation, except in a debug build.
///
/// # Safety
///
/// The offsets or views must be in order and inside the values, and if the type is a string type,
/// each row must be UTF-8.
pub unsafe fn assume_valid(array: ArrayDataBuilder) -> ArrayData {
    // SAFETY: the caller promises what validation would check.
    let array = unsafe { array.build_unchecked() };
    debug_assert_eq!(array.validate_full().map_err(|error| error.to_string()), Ok(()));
    array
}
