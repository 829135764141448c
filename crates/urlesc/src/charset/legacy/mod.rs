//! Joins `encoding_rs` to the kernels, through buffers on the stack.

mod cache;
mod decode;
mod encode;

pub(crate) use decode::{decode, is_incomplete, read_one};
pub(crate) use encode::encode;

use crate::codec::raw::Sink;

/// The stack holds what any charset makes of this much: four bytes for each, and a shift sequence.
const PIECE_LEN: usize = 896;

/// Copies the next eight bytes if they are all ASCII.
#[inline(always)]
fn copy_ascii(bytes: &[u8], sink: &mut Sink) -> bool {
    let word =
        bytes.first_chunk().filter(|&&word| u64::from_ne_bytes(word) & 0x8080_8080_8080_8080 == 0);
    word.inspect(|word| sink.put(*word, 8)).is_some()
}
