//! Client requests to valgrind's memcheck. Outside valgrind they do nothing.

#![allow(unsafe_code)]

// From valgrind.h and memcheck.h.
const RUNNING_ON_VALGRIND: usize = 0x1001;
const COUNT_ERRORS: usize = 0x1201;
const MAKE_MEM_UNDEFINED: usize = 0x4d43_0001;
const MAKE_MEM_DEFINED: usize = 0x4d43_0002;

pub fn is_running() -> bool {
    request([RUNNING_ON_VALGRIND, 0, 0, 0, 0, 0]) != 0
}

/// What `work` returns, and how often it branched on a secret or used one in an address.
pub fn count_leaks<R>(work: impl FnOnce() -> R) -> (R, usize) {
    let errors = || request([COUNT_ERRORS, 0, 0, 0, 0, 0]);
    let before = errors();
    let result = std::hint::black_box(work());
    (result, errors() - before)
}

/// Has memcheck treat `items`, and all that is computed from them, as undefined.
pub fn make_secret<T>(items: &mut [T]) {
    mark(MAKE_MEM_UNDEFINED, items);
}

pub fn make_public<T>(items: &mut [T]) {
    mark(MAKE_MEM_DEFINED, items);
}

/// Stands in for the C library's, by which TLS sends its records: what it has encrypted is public.
///
/// # Safety
/// `parts` must point to `count` buffers, as for the system call.
#[cfg(target_os = "linux")]
#[unsafe(no_mangle)]
unsafe extern "C" fn writev(
    socket: libc::c_int,
    parts: *const libc::iovec,
    count: libc::c_int,
) -> isize {
    // SAFETY: the caller's contract covers both the list and the system call.
    unsafe {
        for part in std::slice::from_raw_parts(parts, count as usize) {
            request([MAKE_MEM_DEFINED, part.iov_base.expose_provenance(), part.iov_len, 0, 0, 0]);
        }
        libc::syscall(libc::SYS_writev, socket, parts, count) as isize
    }
}

fn mark<T>(code: usize, items: &mut [T]) {
    request([code, items.as_mut_ptr().expose_provenance(), size_of_val(items), 0, 0, 0]);
}

/// The answer to a request code and its five arguments; 0 if nobody answers.
fn request(block: [usize; 6]) -> usize {
    let mut answer = 0;
    #[cfg(target_arch = "x86_64")]
    // SAFETY: the rotations add up to two full turns and the exchange is of a register with itself,
    // so only the flags change. Valgrind reads `block` and writes rdx.
    unsafe {
        std::arch::asm!(
            "rol rdi, 3", "rol rdi, 13", "rol rdi, 61", "rol rdi, 51", "xchg rbx, rbx",
            in("rax") block.as_ptr(), inout("rdx") answer, options(nostack),
        );
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: the rotations add up to two full turns and the OR is of a register with itself, so
    // nothing changes. Valgrind reads `block` and writes x3.
    unsafe {
        std::arch::asm!(
            "ror x12, x12, #3", "ror x12, x12, #13", "ror x12, x12, #51", "ror x12, x12, #61",
            "orr x10, x10, x10",
            in("x4") block.as_ptr(), inout("x3") answer, options(nostack),
        );
    }
    answer
}
