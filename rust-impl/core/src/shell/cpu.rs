//! The one place that knows about CPU features, and the only `unsafe` code in this crate.
//!
//! Each kernel is written once, in safe Rust. The tuned path is that same code, compiled for AVX2.

#![allow(unsafe_code)]

/// Runs `kernel` with the widest vectors that this CPU has. The kernel and all that it calls must
/// be `#[inline(always)]`, or they are compiled for the baseline only.
#[inline(always)]
pub(crate) fn tuned(kernel: impl FnOnce()) {
    #[cfg(target_arch = "x86_64")]
    {
        cpufeatures::new!(avx2, "avx2");

        #[target_feature(enable = "avx2")]
        fn with_avx2(kernel: impl FnOnce()) {
            kernel()
        }

        if avx2::get() && !hooks::portable() {
            // SAFETY: the CPU was just found to support AVX2.
            return unsafe { with_avx2(kernel) };
        }
    }
    kernel()
}

/// Hints that `items[index]` is needed soon. The index may be out of range.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    let address = items.as_ptr().wrapping_add(index);
    #[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
    // SAFETY: SSE is enabled, and a prefetch does not access memory, so any address will do.
    unsafe {
        core::arch::x86_64::_mm_prefetch::<{ core::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    let _ = address;
}

#[cfg(not(feature = "test-hooks"))]
mod hooks {
    #[cfg(target_arch = "x86_64")]
    pub fn portable() -> bool {
        false
    }
}

#[cfg(feature = "test-hooks")]
pub(crate) mod hooks {
    extern crate std;

    std::thread_local!(static PORTABLE: core::cell::Cell<bool> = const { core::cell::Cell::new(false) });

    #[cfg(target_arch = "x86_64")]
    pub fn portable() -> bool {
        PORTABLE.get()
    }

    /// Runs `test` with this thread's kernels on the portable path.
    pub fn with_portable_kernels<R>(test: impl FnOnce() -> R) -> R {
        let before = PORTABLE.replace(true);
        let result = test();
        PORTABLE.set(before);
        result
    }
}
