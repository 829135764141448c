//! Writes to a regular file in whole, aligned blocks. Linux can then use large pages for its cache,
//! which takes a quarter off the time.

use std::fs::File;
use std::io::{self, IoSlice, Write};

const BLOCK_LEN: usize = 256 << 10;

pub struct Blocks {
    pub file: File,
    /// What is too little to finish the current block.
    held: Vec<u8>,
    /// How much of the current block is in the file.
    offset: usize,
}

impl Blocks {
    pub fn new(file: File) -> Self {
        Self { file, held: Vec::new(), offset: 0 }
    }

    /// Writes up to the end of the last whole block, and holds the rest.
    pub fn push(&mut self, bytes: &[u8]) -> io::Result<()> {
        let past_block = (self.offset + self.held.len() + bytes.len()) % BLOCK_LEN;
        let (now, later) = bytes.split_at(bytes.len().saturating_sub(past_block));
        if !now.is_empty() {
            self.write(now)?;
        }
        self.held.extend_from_slice(later);
        Ok(())
    }

    /// Writes what is held and all of `bytes`.
    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        let len = self.held.len() + bytes.len();
        let mut slices = &mut [IoSlice::new(&self.held), IoSlice::new(bytes)][..];
        let written = if len > 0 { self.file.write_vectored(slices) } else { Ok(0) };
        let outcome = written.and_then(|written| {
            IoSlice::advance_slices(&mut slices, written);
            slices.iter().try_for_each(|rest| self.file.write_all(rest))
        });
        self.offset = (self.offset + len) % BLOCK_LEN;
        self.held.clear();
        outcome
    }
}
