//! Reads the rows of a chunk in any of Arrow's layouts, and trusts none of its indexes.

use arrow_array::{downcast_dictionary_array, make_array};
use arrow_buffer::{ArrowNativeType, Buffer, NullBuffer};
use arrow_data::{ArrayData, ByteView, MAX_INLINE_VIEW_LEN};
use arrow_schema::DataType;

use crate::error::Error;

/// A batch ends at either limit, so that it and its offsets stay in the processor's cache.
const BATCH_ROWS: usize = 1024;
const BATCH_LEN: usize = 32 * 1024;
/// Rows that need no copy are limited only so that an interrupt is seen soon.
const IN_PLACE_LEN: usize = 128 * 1024;

pub struct Source<'a> {
    pub len: usize,
    pub nulls: Option<NullBuffer>,
    pub rows: Rows<'a>,
}

pub enum Rows<'a> {
    Small { offsets: &'a [i32], values: &'a [u8] },
    Large { offsets: &'a [i64], values: &'a [u8] },
    Views { views: &'a [[u8; 16]], buffers: &'a [Buffer] },
    Dictionary { keys: Vec<usize>, values: Box<Source<'a>> },
}

/// The buffers of a batch, used again for the next.
#[derive(Default)]
pub struct Scratch {
    offsets: Vec<usize>,
    values: Vec<u8>,
}

impl<'a> Source<'a> {
    pub fn new(chunk: &'a ArrayData) -> Result<Self, Error> {
        use DataType::*;
        // This checks the number and the lengths of the buffers, and not what they hold.
        chunk.validate().map_err(|_| Error::Malformed { row: 0 })?;
        let (len, buffers, mut nulls) = (chunk.len(), chunk.buffers(), chunk.nulls().cloned());
        let rows = match chunk.data_type() {
            Utf8 | Binary => Rows::Small { offsets: offsets(chunk), values: &buffers[1] },
            LargeUtf8 | LargeBinary => Rows::Large { offsets: offsets(chunk), values: &buffers[1] },
            Utf8View | BinaryView => {
                let views = &buffers[0].as_chunks().0[chunk.offset()..][..len];
                Rows::Views { views, buffers: &buffers[1..] }
            }
            Dictionary(..) => {
                let (keys, values) = (keys(chunk), Self::new(&chunk.child_data()[0])?);
                if values.nulls.is_some() {
                    // A key past the end counts as valid here, so that reading it reports it.
                    let valid = keys.iter().map(|&key| key >= values.len || values.is_valid(key));
                    nulls = NullBuffer::union(nulls.as_ref(), Some(&valid.collect()));
                }
                Rows::Dictionary { keys, values: values.into() }
            }
            other => return Err(Error::Unsupported(other.clone())),
        };
        Ok(Self { len, nulls, rows })
    }

    pub fn is_valid(&self, row: usize) -> bool {
        self.nulls.as_ref().is_none_or(|nulls| nulls.is_valid(row))
    }

    #[inline]
    pub fn row(&self, row: usize) -> Result<&'a [u8], Error> {
        self.get(row).ok_or(Error::Malformed { row })
    }

    #[inline]
    fn get(&self, row: usize) -> Option<&'a [u8]> {
        match &self.rows {
            Rows::Small { offsets, values } => between(offsets, row, values),
            Rows::Large { offsets, values } => between(offsets, row, values),
            Rows::Views { views, buffers } => viewed(views.get(row)?, buffers),
            Rows::Dictionary { keys, values } => values.get(*keys.get(row)?),
        }
    }

    /// The length of all rows together, if that is quick to tell.
    pub fn bytes(&self) -> Option<usize> {
        match self.rows {
            Rows::Small { offsets, .. } => Some(extent(offsets)),
            Rows::Large { offsets, .. } => Some(extent(offsets)),
            Rows::Views { views, .. } => {
                Some(views.iter().map(|view| parsed(view).length as usize).sum())
            }
            Rows::Dictionary { .. } => None,
        }
    }

    /// At least one row from `first` on, back to back, and offsets that are in order and in range.
    pub fn batch<'s>(
        &'s self,
        first: usize,
        scratch: &'s mut Scratch,
    ) -> Result<(&'s [u8], &'s [usize]), Error> {
        scratch.offsets.clear();
        let in_place = match self.rows {
            Rows::Small { offsets, values } => widen(&offsets[first..], values, scratch),
            Rows::Large { offsets, values } => widen(&offsets[first..], values, scratch),
            _ => None,
        };
        if let Some(values) = in_place {
            return Ok((values, &scratch.offsets));
        }
        scratch.values.clear();
        scratch.offsets.splice(.., [0]);
        for row in (first..self.len).take(BATCH_ROWS) {
            if self.is_valid(row) {
                scratch.values.extend(self.row(row)?);
            }
            scratch.offsets.push(scratch.values.len());
            if scratch.values.len() >= BATCH_LEN {
                break;
            }
        }
        Ok((&scratch.values, &scratch.offsets))
    }
}

fn offsets<O: ArrowNativeType>(chunk: &ArrayData) -> &[O] {
    // An empty array may have no offsets at all.
    if chunk.is_empty() { &[] } else { &chunk.buffer(0)[..=chunk.len()] }
}

/// The key of each row. That of a null row may be anything.
fn keys(chunk: &ArrayData) -> Vec<usize> {
    let chunk = &make_array(chunk.clone());
    downcast_dictionary_array!(
        chunk => chunk.keys().values().iter().map(|key| key.as_usize()).collect(),
        _ => Vec::new()
    )
}

/// Puts a batch's offsets in `scratch`. Gives `None` if one of them is wrong.
fn widen<'a, O: ArrowNativeType>(
    offsets: &[O],
    values: &'a [u8],
    scratch: &mut Scratch,
) -> Option<&'a [u8]> {
    let (start, ends) = (offsets[0].as_usize(), &offsets[1..offsets.len().min(BATCH_ROWS + 1)]);
    let fits = |end: &O| end.as_usize().wrapping_sub(start) <= IN_PLACE_LEN;
    // A binary search of offsets that are not yet in the cache would wait for each in turn.
    let rows =
        if ends.last().is_some_and(fits) { ends.len() } else { ends.partition_point(fits).max(1) };
    scratch.offsets.extend(offsets[..=rows].iter().map(|offset| offset.as_usize()));
    // With no early exit, this comparison is vectorised.
    let pairs = offsets[..rows].iter().zip(ends);
    let is_sorted = pairs.fold(true, |is_sorted, (start, end)| is_sorted & (start <= end));
    (is_sorted && values.get(start..scratch.offsets[rows]).is_some()).then_some(values)
}

fn between<'a, O: ArrowNativeType>(
    offsets: &[O],
    row: usize,
    values: &'a [u8],
) -> Option<&'a [u8]> {
    values.get(offsets.get(row)?.as_usize()..offsets.get(row + 1)?.as_usize())
}

fn extent<O: ArrowNativeType>(offsets: &[O]) -> usize {
    offsets.last().map_or(0, |last| last.as_usize().saturating_sub(offsets[0].as_usize()))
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
