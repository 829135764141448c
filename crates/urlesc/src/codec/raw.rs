//! Writing to memory that was never zeroed, and masked loads and stores. Zeroing or copying instead
//! would add a pass that costs as much as the kernel.
#![allow(unsafe_code)]

use alloc::vec::Vec;
use core::mem::MaybeUninit;
#[cfg(target_arch = "x86_64")]
use {
    alloc::boxed::Box,
    core::arch::x86_64::*,
    fearless_simd::{Avx512, prelude::*, u8x64},
};

/// Fixed room that fills from the front. Invariant: `len <= room.len()`, and `room[..len]` is
/// initialised.
pub(crate) struct Sink<'a> {
    room: &'a mut [MaybeUninit<u8>],
    len: usize,
    /// The room is just the size of the result, so AVX-512 masks its stores, which is a little slower.
    #[cfg(target_arch = "x86_64")]
    exact: bool,
}

impl<'a> Sink<'a> {
    #[inline(always)]
    pub fn new(room: &'a mut [MaybeUninit<u8>]) -> Self {
        Self {
            room,
            len: 0,
            #[cfg(target_arch = "x86_64")]
            exact: false,
        }
    }

    pub fn over(slice: &'a mut [u8]) -> Self {
        // SAFETY: the layouts agree, and a sink only ever writes initialised bytes.
        Self::new(unsafe { &mut *(core::ptr::from_mut(slice) as *mut [MaybeUninit<u8>]) })
    }

    /// Lends the spare room as a sink of its own, which a loop can keep in registers.
    #[inline(always)]
    pub fn fill<R>(&mut self, write: impl FnOnce(&mut Sink) -> R) -> R {
        let mut spare = Sink::new(&mut self.room[self.len..]);
        let result = write(&mut spare);
        self.len += spare.len;
        result
    }

    /// Stores all of `bytes` and keeps the first `keep`; the next store overwrites the others.
    #[inline(always)]
    pub fn put(&mut self, bytes: &[u8], keep: usize) {
        self.put_groups(1, bytes.len(), |_| (bytes, keep));
    }

    /// `put` for each of several groups of `size` bytes, with one check for room.
    #[inline(always)]
    pub fn put_groups<B: AsRef<[u8]>>(
        &mut self,
        groups: usize,
        size: usize,
        mut group: impl FnMut(usize) -> (B, usize),
    ) {
        assert!(groups.saturating_mul(size) <= self.room.len() - self.len);
        for index in 0..groups {
            let (bytes, keep) = group(index);
            // SAFETY: there was room for all groups, and each one before took at most `size`.
            let room = unsafe { self.room.get_unchecked_mut(self.len..self.len + size) };
            room.write_copy_of_slice(&bytes.as_ref()[..size]);
            self.len += keep.min(size);
        }
    }

    /// `put` for an AVX-512 vector. What overflows an exact room is dropped.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub fn put_64(&mut self, avx512: Avx512, vector: u8x64<Avx512>, keep: usize) {
        if !self.exact {
            return self.put(vector.as_slice(), keep);
        }
        let keep = keep.min(64).min(self.room.len() - self.len);
        // SAFETY: `keep` was just cut down to the room that is left.
        let room = unsafe { self.room.get_unchecked_mut(self.len..self.len + keep) };
        store_masked(avx512, vector.into(), room);
        self.len += keep;
    }

    #[inline(always)]
    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn filled(&self) -> &[u8] {
        // SAFETY: the invariant.
        unsafe { self.room[..self.len].assume_init_ref() }
    }
}

/// Where a converter writes: fixed room while the result fits there, and a vector from then on.
pub(crate) struct Out<'a> {
    fixed: Option<Sink<'a>>,
    heap: &'a mut Vec<u8>,
}

impl<'a> Out<'a> {
    #[inline]
    pub(crate) fn appending(heap: &'a mut Vec<u8>) -> Self {
        Self { fixed: None, heap }
    }

    /// `spill` must be empty.
    #[inline]
    pub(crate) fn fixed(sink: Sink<'a>, spill: &'a mut Vec<u8>) -> Self {
        Self { fixed: Some(sink), heap: spill }
    }

    #[inline]
    pub(crate) fn bytes(&self) -> &[u8] {
        self.fixed.as_ref().map_or(self.heap, Sink::filled)
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.fixed.as_ref().map_or(self.heap.len(), Sink::len)
    }

    #[inline]
    pub(crate) fn spare(&self) -> usize {
        self.fixed.as_ref().map_or(self.heap.capacity(), |sink| sink.room.len()) - self.len()
    }

    #[inline]
    pub(crate) fn truncate(&mut self, len: usize) {
        match &mut self.fixed {
            Some(sink) => sink.truncate(len),
            None => self.heap.truncate(len),
        }
    }

    #[inline]
    pub(crate) fn push(&mut self, bytes: &[u8]) {
        match &mut self.fixed {
            Some(sink) if bytes.len() <= sink.room.len() - sink.len => sink.put(bytes, bytes.len()),
            Some(_) => self.spill(bytes),
            None => self.heap.extend_from_slice(bytes),
        }
    }

    #[cold]
    fn spill(&mut self, bytes: &[u8]) {
        *self.heap = [self.bytes(), bytes].concat();
        self.fixed = None;
    }

    /// Lends the spare room as a sink, and keeps what was put there.
    #[inline(always)]
    pub(crate) fn fill<R>(&mut self, write: impl FnOnce(&mut Sink) -> R) -> R {
        let mut spare = Sink::new(match &mut self.fixed {
            Some(fixed) => &mut fixed.room[fixed.len..],
            None => self.heap.spare_capacity_mut(),
        });
        let result = write(&mut spare);
        let written = spare.len;
        match &mut self.fixed {
            Some(fixed) => fixed.len += written,
            // SAFETY: the sink's invariant: it initialised that much of the spare capacity.
            None => unsafe { self.heap.set_len(self.heap.len() + written) },
        }
        result
    }
}

/// Lets an AVX-512 kernel write a result of `len` bytes straight into its allocation, which spares a
/// short value the copy from the stack. `None` if `write` returns `false`.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(crate) fn boxed(len: usize, write: impl FnOnce(&mut Sink) -> bool) -> Option<Box<[u8]>> {
    let mut result = Box::new_uninit_slice(len);
    let mut sink = Sink { room: &mut result, len: 0, exact: true };
    write(&mut sink).then_some(())?;
    assert!(sink.len == len, "the length of a result was counted wrongly");
    // SAFETY: the sink's invariant: it initialised all `len` bytes.
    Some(unsafe { result.assume_init() })
}

fearless_simd::kernel!(
    /// Up to 64 bytes of `bytes`, padded with zeros.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub(crate) fn load_masked(avx512: Avx512, bytes: &[u8]) -> __m512i {
        let lanes = _bzhi_u64(u64::MAX, bytes.len().min(64) as u32);
        // SAFETY: only the lanes in the mask are read, and they lie inside `bytes`.
        unsafe { _mm512_maskz_loadu_epi8(lanes, bytes.as_ptr().cast()) }
    }
);

fearless_simd::kernel!(
    /// Fills up to 64 bytes of `room`.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn store_masked(avx512: Avx512, vector: __m512i, room: &mut [MaybeUninit<u8>]) {
        let lanes = _bzhi_u64(u64::MAX, room.len().min(64) as u32);
        // SAFETY: only the lanes in the mask are written, and they lie inside `room`.
        unsafe { _mm512_mask_storeu_epi8(room.as_mut_ptr().cast(), lanes, vector) }
    }
);
