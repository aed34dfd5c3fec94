//! Feeds the frame parser arbitrary bytes. It must not panic, overflow or hang, and each frame that
//! it accepts must encode to the bytes that it came from. `make fuzz` runs this.

#![no_main]

libfuzzer_sys::fuzz_target!(|stream: &[u8]| {
    vot_net::hooks::check_parser(stream);
});
