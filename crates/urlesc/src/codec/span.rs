//! Copying the many short pieces of one text, such as its names and values.

use alloc::vec::Vec;
use core::ops::Range;

/// Appends `text[span]`. Copying a fixed length takes no call, and no branch on the real one.
#[inline(always)]
pub(crate) fn append_span(out: &mut Vec<u8>, text: &[u8], span: Range<usize>) {
    let end = out.len() + span.len();
    match text[span.start..].first_chunk::<32>().filter(|_| span.len() <= 32) {
        Some(block) => out.extend_from_slice(block),
        None => out.extend_from_slice(&text[span]),
    }
    out.truncate(end);
}
