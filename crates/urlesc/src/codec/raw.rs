//! Writing to memory that was never zeroed, and masked loads. Zeroing or copying instead
//! would add a pass that costs as much as the kernel.
#![allow(unsafe_code)]

use alloc::{boxed::Box, vec::Vec};
#[cfg(target_arch = "x86_64")]
use core::arch::x86_64::*;
use core::mem::MaybeUninit;

/// Fixed room that fills from the front. Invariant: `len <= room.len()`, and `room[..len]` is
/// initialised.
pub(crate) struct Sink<'a> {
    room: &'a mut [MaybeUninit<u8>],
    len: usize,
}

impl<'a> Sink<'a> {
    #[inline(always)]
    pub fn new(room: &'a mut [MaybeUninit<u8>]) -> Self {
        Self { room, len: 0 }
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
        self.room[self.len..][..bytes.len()].write_copy_of_slice(bytes);
        self.len += keep.min(bytes.len());
    }

    /// Stores `SIZE` bytes for each of up to eight groups. Each keeps `BASE` of them, and `STEP` more
    /// for each bit in its byte of `bits`.
    ///
    /// A group's place is counted from all the bits before it. That takes fewer instructions than a
    /// running sum, and no store waits for the one before.
    #[inline(always)]
    pub fn put_groups<const BASE: usize, const STEP: usize, const SIZE: usize>(
        &mut self,
        groups: usize,
        bits: u64,
        group: impl Fn(usize) -> [u8; SIZE],
    ) {
        const { assert!(BASE + 8 * STEP <= SIZE && SIZE <= 64) };
        let start = |index: usize| {
            let before = if index < 8 { bits & !(u64::MAX << (8 * index)) } else { bits };
            BASE * index + STEP * before.count_ones() as usize
        };
        assert!(
            (1..=8).contains(&groups) && self.len + start(groups - 1) + SIZE <= self.room.len()
        );
        let first = self.room.as_mut_ptr().wrapping_add(self.len);
        for index in 0..groups {
            // SAFETY: the last group fits in the room, and no other starts after it.
            unsafe { first.add(start(index)).cast::<[u8; SIZE]>().write(group(index)) };
        }
        // No group keeps more than it stored, so there is no gap.
        self.len += start(groups);
    }

    #[inline(always)]
    pub fn spare(&self) -> usize {
        self.room.len() - self.len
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

/// Room for the widest store, which may start at the very end of a result.
pub(crate) const SPARE: usize = 64;

/// A result in its own allocation, with [`SPARE`] bytes of capacity after it for a kernel's last store.
/// Unlike a vector, it is returned in registers. Invariant: all but those bytes are initialised.
#[derive(Default)]
pub(crate) struct Padded(Box<[MaybeUninit<u8>]>);

impl Padded {
    /// The `len` bytes that `write` makes, or the empty result if it returns `false`.
    #[inline(always)]
    pub fn new(len: usize, write: impl FnOnce(&mut Sink) -> bool) -> Self {
        let mut room = Box::new_uninit_slice(len + SPARE);
        let mut sink = Sink::new(&mut room);
        if !write(&mut sink) {
            return Self::default();
        }
        assert!(sink.len == len, "the length of a result was counted wrongly");
        Self(room)
    }

    #[inline(always)]
    pub fn into_vec(self) -> Vec<u8> {
        let capacity = self.0.len();
        let start = Box::into_raw(self.0).cast();
        // SAFETY: the box had the layout of `capacity` bytes, and the invariant covers the length.
        unsafe { Vec::from_raw_parts(start, capacity.saturating_sub(SPARE), capacity) }
    }
}

fearless_simd::kernel!(
    /// The whole 4-byte words among the first 32 bytes of `bytes`, padded with zeros.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub(crate) fn load_words(avx2: Avx2, bytes: &[u8]) -> __m256i {
        let words = _mm256_set1_epi32(bytes.len().min(32) as i32 / 4);
        let lanes = _mm256_cmpgt_epi32(words, _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
        // SAFETY: only the lanes in the mask are read, and they lie inside `bytes`.
        unsafe { _mm256_maskload_epi32(bytes.as_ptr().cast(), lanes) }
    }
);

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
