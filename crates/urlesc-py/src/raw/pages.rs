//! Room for a large result. Faulting it in by small pages takes longer than filling it does.

/// From here on, huge pages are worth their coarse size. NumPy draws the same line.
pub const LARGE_LEN: usize = 4 << 20;

/// An empty vector with this capacity, if that is to be had. Pages never written cost no memory.
pub fn roomy<T>(capacity: usize) -> Vec<T> {
    let mut room = Vec::<T>::new();
    if room.try_reserve_exact(capacity).is_ok() && capacity * size_of::<T>() >= LARGE_LEN {
        #[cfg(target_os = "linux")]
        ask_for_huge_pages(room.spare_capacity_mut());
    }
    room
}

#[cfg(target_os = "linux")]
fn ask_for_huge_pages<T>(room: &mut [T]) {
    const PAGE_LEN: usize = 4096;
    let start = room.as_mut_ptr().cast::<libc::c_void>();
    let lead = start.addr() % PAGE_LEN;
    // SAFETY: this advice changes neither contents nor access, and a refusal only costs speed.
    unsafe {
        libc::madvise(start.wrapping_byte_sub(lead), lead + size_of_val(room), libc::MADV_HUGEPAGE)
    };
}
