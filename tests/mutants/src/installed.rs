//! EasyCrypt is optional. What needs it asks here, so that no skip is silent.

use std::io::{Write, stderr};
use std::{env, thread};

/// Whether `easycrypt` is on the PATH. If not, says that the calling test or run goes without it.
///
/// # Panics
/// If it is not, and `REQUIRE_EASYCRYPT` is 1.
pub fn easycrypt_or_notice() -> bool {
    let path = env::var_os("PATH").unwrap_or_default();
    if env::split_paths(&path).any(|folder| folder.join("easycrypt").is_file()) {
        return true;
    }
    let required = env::var_os("REQUIRE_EASYCRYPT").is_some_and(|value| value == "1");
    assert!(!required, "REQUIRE_EASYCRYPT=1, but EasyCrypt is not installed");
    // A test's thread has its name.
    let caller = thread::current();
    let what = caller.name().filter(|&name| name != "main").unwrap_or("its part of this run");
    #[expect(clippy::explicit_write, reason = "the test harness swallows what `eprintln!` prints")]
    writeln!(stderr(), "SKIPPED, as EasyCrypt is not installed: {what}").unwrap();
    false
}
