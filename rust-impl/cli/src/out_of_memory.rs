//! Ends the process with a message and exit code 1 when memory runs out where no error can say so.
//!
//! An allocator cannot tell whether its caller handles a failure. So it only notes one, and the
//! abort with which Rust answers an unhandled failure is caught.

#![allow(unsafe_code)]

use std::cell::Cell;
use std::ptr;
use std::sync::Mutex;

use signal_hook::consts::SIGABRT;
use signal_hook::low_level;

const MESSAGE: &str = "vot: out of memory; use smaller inputs, or allow the process more memory\n";

const LITTLE_BYTES: usize = 256 << 10;

/// Given back so that unfinished output can be removed: to list a folder takes memory.
static RESERVE: Mutex<Vec<u8>> = Mutex::new(Vec::new());

thread_local! {
    static HAS_FAILED: Cell<bool> = const { Cell::new(false) };
}

/// For the allocator to call with each block that it is asked for.
pub fn note(block: *mut u8) {
    if block.is_null() {
        HAS_FAILED.set(true);
    }
}

pub fn prepare() {
    let _ = RESERVE.lock().map(|mut reserve| reserve.try_reserve_exact(LITTLE_BYTES));
    // SAFETY: the action is async-signal-safe unless memory has run out. The signal then comes from
    // this thread's own `abort`, after the allocator has returned, and the action never returns.
    // If it cannot be registered, an abort stays one.
    let _ = unsafe { low_level::register(SIGABRT, exit_if_out_of_memory) };
    #[cfg(target_env = "gnu")]
    if [libc::RLIMIT_AS, libc::RLIMIT_DATA].into_iter().any(is_limited) {
        // glibc would reserve 64 MiB for each thread, and keep large blocks that were freed.
        // SAFETY: `mallopt` has no preconditions, and no other thread runs yet.
        unsafe {
            libc::mallopt(libc::M_ARENA_MAX, 1);
            libc::mallopt(libc::M_MMAP_THRESHOLD, 128 << 10);
        }
    }
}

fn exit_if_out_of_memory() {
    if HAS_FAILED.get() || is_full() {
        // SAFETY: the pointer and the length are those of one string.
        unsafe { libc::write(libc::STDERR_FILENO, MESSAGE.as_ptr().cast(), MESSAGE.len()) };
        // Locked until the end, so that a second failure skips this.
        if let Ok(mut reserve) = RESERVE.try_lock() {
            *reserve = Vec::new();
            crate::output::remove_unfinished();
        }
        low_level::exit(1);
    }
}

/// A thread that starts maps memory past the allocator, and aborts too if there is none.
fn is_full() -> bool {
    let (access, kind) = (libc::PROT_WRITE, libc::MAP_PRIVATE | libc::MAP_ANONYMOUS);
    // SAFETY: a new anonymous mapping disturbs no other, and the process is ending.
    unsafe { libc::mmap(ptr::null_mut(), LITTLE_BYTES, access, kind, -1, 0) == libc::MAP_FAILED }
}

#[cfg(target_env = "gnu")]
fn is_limited(resource: libc::__rlimit_resource_t) -> bool {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: `limit` is valid for writing.
    unsafe { libc::getrlimit(resource, &mut limit) == 0 && limit.rlim_cur != libc::RLIM_INFINITY }
}
