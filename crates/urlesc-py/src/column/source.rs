//! Reads the rows of a string or binary chunk, in any of Arrow's three layouts.

use arrow_buffer::{ArrowNativeType, Buffer};
use arrow_data::{ArrayData, ByteView, MAX_INLINE_VIEW_LEN};
use arrow_schema::DataType;

use super::Stop;
use crate::fault::Fault;

/// A batch's offsets, and its rows if they must be gathered, stay in the processor's cache.
const BATCH_ROWS: usize = 1024;
const BATCH_LEN: usize = 32 * 1024;

#[derive(Clone, Copy)]
pub enum Source<'a> {
    Small { offsets: &'a [i32], values: &'a [u8] },
    Large { offsets: &'a [i64], values: &'a [u8] },
    Views { views: &'a [[u8; 16]], chunk: &'a ArrayData },
}

/// Room for a batch, used again for the next.
#[derive(Default)]
pub struct Scratch {
    offsets: Vec<usize>,
    values: Vec<u8>,
}

impl<'a> Source<'a> {
    pub fn new(chunk: &'a ArrayData) -> Result<Self, Stop> {
        use DataType::*;
        let (len, values) = (chunk.len(), || chunk.buffers()[1].as_slice());
        Ok(match chunk.data_type() {
            Utf8 | Binary => Self::Small { offsets: &chunk.buffer(0)[..=len], values: values() },
            LargeUtf8 | LargeBinary => {
                Self::Large { offsets: &chunk.buffer(0)[..=len], values: values() }
            }
            Utf8View | BinaryView => {
                let (views, _) = chunk.buffers()[0].as_chunks();
                Self::Views { views: &views[chunk.offset()..][..len], chunk }
            }
            _ => return Err(Stop::Unsupported),
        })
    }

    /// `None` if the row lies outside the buffers.
    pub fn row(self, row: usize) -> Option<&'a [u8]> {
        match self {
            Self::Small { offsets, values } => between(offsets, row, values),
            Self::Large { offsets, values } => between(offsets, row, values),
            Self::Views { views, chunk } => viewed(views.get(row)?, &chunk.buffers()[1..]),
        }
    }

    /// The length of all rows together.
    pub fn bytes(self) -> usize {
        match self {
            Self::Small { offsets, .. } => extent(offsets),
            Self::Large { offsets, .. } => extent(offsets),
            Self::Views { views, .. } => {
                views.iter().map(|view| parsed(view).length as usize).sum()
            }
        }
    }

    /// Some rows from `first` on, back to back, and their offsets.
    pub fn batch<'s>(
        self,
        first: usize,
        scratch: &'s mut Scratch,
    ) -> Result<(&'s [u8], &'s [usize]), Stop>
    where
        'a: 's,
    {
        scratch.offsets.clear();
        let values = match self {
            Self::Small { offsets, values } => {
                scratch.offsets.extend(widened(&offsets[first..]));
                values
            }
            Self::Large { offsets, values } => {
                scratch.offsets.extend(widened(&offsets[first..]));
                values
            }
            Self::Views { views, chunk } => {
                scratch.values.clear();
                scratch.offsets.push(0);
                let buffers = &chunk.buffers()[1..];
                for (row, view) in (first..).zip(&views[first..]).take(BATCH_ROWS) {
                    if chunk.is_valid(row) {
                        let value = viewed(view, buffers);
                        scratch
                            .values
                            .extend(value.ok_or_else(|| self.stop(Fault::BadLayout, row))?);
                    }
                    scratch.offsets.push(scratch.values.len());
                    if scratch.values.len() >= BATCH_LEN {
                        break;
                    }
                }
                &scratch.values
            }
        };
        Ok((values, &scratch.offsets))
    }

    #[cold]
    pub fn stop(self, fault: Fault, row: usize) -> Stop {
        Stop::Fault { fault, row, input: self.row(row).unwrap_or_default().into() }
    }
}

fn widened<O: ArrowNativeType>(offsets: &[O]) -> impl Iterator<Item = usize> {
    offsets.iter().take(BATCH_ROWS + 1).map(|offset| offset.as_usize())
}

fn between<'a, O: ArrowNativeType>(
    offsets: &[O],
    row: usize,
    values: &'a [u8],
) -> Option<&'a [u8]> {
    values.get(offsets.get(row)?.as_usize()..offsets.get(row + 1)?.as_usize())
}

fn extent<O: ArrowNativeType>(offsets: &[O]) -> usize {
    offsets[offsets.len() - 1].as_usize().saturating_sub(offsets[0].as_usize())
}

fn parsed(view: &[u8; 16]) -> ByteView {
    u128::from_le_bytes(*view).into()
}

#[inline]
fn viewed<'a>(view: &'a [u8; 16], buffers: &'a [Buffer]) -> Option<&'a [u8]> {
    let ByteView { length, buffer_index, offset, .. } = parsed(view);
    let bytes = match length {
        ..=MAX_INLINE_VIEW_LEN => &view[4..],
        _ => buffers.get(buffer_index as usize)?.get(offset as usize..)?,
    };
    bytes.get(..length as usize)
}
