//! Joins `encoding_rs` to the kernels, through buffers on the stack.

mod decode;
mod encode;
mod memo;

pub(crate) use decode::{decode, read_one};
pub(crate) use encode::encode;

use crate::codec::raw::Sink;

/// The stack holds what any charset makes of this much: four bytes for each, and a shift sequence.
const PIECE_LEN: usize = 896;

/// Copies the ASCII that `bytes` starts with, and gives its length.
#[inline(always)]
fn copy_ascii(bytes: &[u8], sink: &mut Sink) -> usize {
    let mut at = 0;
    while let Some(&byte) = bytes.get(at).filter(|byte| byte.is_ascii()) {
        let word = bytes[at..]
            .first_chunk()
            .map_or(0x8000 | u64::from(byte), |word| u64::from_le_bytes(*word));
        let len = (word & 0x8080_8080_8080_8080).trailing_zeros() as usize / 8;
        sink.put(&word.to_le_bytes(), len);
        at += len;
    }
    at
}
