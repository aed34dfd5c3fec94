//! Asks Linux to back large allocations with huge pages.
//!
//! Priority OT reads the database and its permutation map at random. With 4 KiB pages nearly every
//! such access also misses the TLB, and prefetching cannot hide that.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};

/// Smaller allocations gain little, and a half-used huge page would be a large share of them.
const THRESHOLD: usize = 4 << 20;

/// The system allocator, with a hint.
pub struct HugePages;

/// Returns `block` unchanged.
fn advise(block: *mut u8, size: usize) -> *mut u8 {
    crate::out_of_memory::note(block);
    if size >= THRESHOLD && !block.is_null() {
        // SAFETY: `sysconf` has no preconditions. MADV_HUGEPAGE changes neither the contents nor
        // the validity of any memory, and its failure costs only speed.
        unsafe {
            let skew = block.addr() % libc::sysconf(libc::_SC_PAGESIZE) as usize;
            libc::madvise(block.wrapping_sub(skew).cast(), size + skew, libc::MADV_HUGEPAGE);
        }
    }
    block
}

// SAFETY: every method forwards to `System` and returns its result unchanged.
unsafe impl GlobalAlloc for HugePages {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's contract is `System`'s.
        advise(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        advise(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above.
        advise(unsafe { System.realloc(block, layout, size) }, size)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }
}

#[cfg(test)]
mod tests {
    use super::THRESHOLD;

    #[test]
    fn advised_blocks_keep_their_contents_as_they_grow_and_shrink() {
        let byte = |i: usize| (i % 251) as u8;
        let mut block: Vec<u8> = (0..THRESHOLD - 1).map(byte).collect();
        block.extend((THRESHOLD - 1..3 * THRESHOLD + 1).map(byte));
        block.truncate(THRESHOLD + 1);
        block.shrink_to_fit();
        assert!(block.iter().enumerate().all(|(i, &held)| held == byte(i)));
        assert!(vec![0u8; THRESHOLD].iter().all(|&held| held == 0));
    }
}
