#![no_main]

use urlesc_fuzz::properties::urls;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    urlesc_fuzz::check(data, &[urls::query_matches_form_urlencoded]);
});
