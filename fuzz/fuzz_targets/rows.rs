#![no_main]

use urlesc_fuzz::properties::codec;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    urlesc_fuzz::check(data, &[codec::rows_and_lines_match_single_calls]);
});
