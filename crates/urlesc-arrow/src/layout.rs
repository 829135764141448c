//! Indexes rows that stand back to back, with offsets or with views.

use arrow_array::OffsetSizeTrait;
use arrow_array::builder::make_view;
use arrow_buffer::Buffer;
use arrow_schema::DataType;

pub trait Layout {
    const TEXT: DataType;
    const BINARY: DataType;

    fn with_capacity(rows: usize) -> Self;

    /// Adds the rows that end at `ends`, or gives `None` if it cannot address them.
    fn extend(&mut self, values: &[u8], ends: &[usize]) -> Option<()>;

    fn into_buffers(self, values: Buffer) -> Vec<Buffer>;
}

pub struct Offsets<O>(Vec<O>);

impl<O: OffsetSizeTrait> Layout for Offsets<O> {
    const TEXT: DataType = if O::IS_LARGE { DataType::LargeUtf8 } else { DataType::Utf8 };
    const BINARY: DataType = if O::IS_LARGE { DataType::LargeBinary } else { DataType::Binary };

    fn with_capacity(rows: usize) -> Self {
        let mut offsets = Vec::with_capacity(rows + 1);
        offsets.push(O::usize_as(0));
        Self(offsets)
    }

    fn extend(&mut self, values: &[u8], ends: &[usize]) -> Option<()> {
        O::from_usize(values.len())?;
        self.0.extend(ends.iter().map(|&end| O::usize_as(end)));
        Some(())
    }

    fn into_buffers(self, values: Buffer) -> Vec<Buffer> {
        vec![self.0.into(), values]
    }
}

/// A view reaches only 2 GiB into its buffer, so the values are cut into blocks, without a copy.
pub struct Views {
    views: Vec<u128>,
    /// Where each block starts in the values.
    blocks: Vec<usize>,
    /// Where the last row ends.
    end: usize,
}

const MAX_VIEW_OFFSET: usize = i32::MAX as usize;

impl Layout for Views {
    const TEXT: DataType = DataType::Utf8View;
    const BINARY: DataType = DataType::BinaryView;

    fn with_capacity(rows: usize) -> Self {
        Self { views: Vec::with_capacity(rows), blocks: vec![0], end: 0 }
    }

    fn extend(&mut self, values: &[u8], ends: &[usize]) -> Option<()> {
        let mut block = *self.blocks.last()?;
        for &end in ends {
            let start = std::mem::replace(&mut self.end, end);
            if end - block > MAX_VIEW_OFFSET {
                (end - start <= MAX_VIEW_OFFSET).then_some(())?;
                block = start;
                self.blocks.push(block);
            }
            let index = self.blocks.len() - 1;
            self.views.push(make_view(&values[start..end], index as u32, (start - block) as u32));
        }
        Some(())
    }

    fn into_buffers(mut self, values: Buffer) -> Vec<Buffer> {
        self.blocks.push(self.end);
        let blocks =
            self.blocks.windows(2).map(|at| values.slice_with_length(at[0], at[1] - at[0]));
        std::iter::once(self.views.into()).chain(blocks).collect()
    }
}
