//! A string or binary chunk through the library's batch path, into a chunk of the same layout.

use arrow_buffer::{NullBuffer, NullBufferBuilder};
use arrow_data::ArrayData;
use urlesc::Rows;

use super::layout::{Layout, Offsets, Views};
use super::source::{Scratch, Source};
use super::{Stop, Width};
use crate::raw;
use crate::work::Work;

/// With `nulls`, a row with a fault becomes null.
pub fn convert(
    work: &Work,
    nulls: bool,
    chunk: &ArrayData,
    width: Width,
) -> Result<ArrayData, Stop> {
    match Source::new(chunk)? {
        Source::Small { .. } if width == Width::AsInput => {
            write::<Offsets<i32>>(work, nulls, chunk)
        }
        Source::Small { .. } | Source::Large { .. } => write::<Offsets<i64>>(work, nulls, chunk),
        Source::Views { .. } => write::<Views>(work, nulls, chunk),
    }
}

fn write<L: Layout>(work: &Work, nulls: bool, chunk: &ArrayData) -> Result<ArrayData, Stop> {
    let (source, len) = (Source::new(chunk)?, chunk.len());
    let (mut layout, mut filled) = (L::with_capacity(len), NullBufferBuilder::new(len));
    let (mut scratch, mut rows, mut gaps) = (Scratch::default(), Rows::default(), Vec::new());
    if let bytes @ raw::LARGE_LEN.. = source.bytes() {
        // Escaping triples a length, and the kernels write a little past the end.
        rows.values = raw::roomy(bytes.saturating_mul(4));
    }
    let mut done = 0;
    while done < len {
        let (values, offsets) = source.batch(done, &mut scratch)?;
        rows.ends.clear();
        work.on_rows(values, offsets, &mut rows, &mut gaps);
        for (row, fault) in gaps.drain(..).map(|(row, fault)| (done + row, fault)) {
            // What lies under a null may be anything.
            if let Some(fault) = fault.filter(|_| !nulls && chunk.is_valid(row)) {
                return Err(source.stop(fault, row));
            }
            filled.append_n_non_nulls(row - filled.len());
            filled.append_null();
        }
        layout.extend(&rows.values, &rows.ends).ok_or(Stop::Overflow)?;
        done += rows.ends.len();
    }
    filled.append_n_non_nulls(len - filled.len());
    rows.values.shrink_to_fit();
    let result = ArrayData::builder(if work.gives_bytes() { L::BINARY } else { L::TEXT })
        .len(len)
        .nulls(NullBuffer::union(chunk.nulls(), filled.finish().as_ref()))
        .buffers(layout.into_buffers(rows.values.into()));
    Ok(raw::assume_valid(result))
}
