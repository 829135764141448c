#![no_main]

use urlesc_fuzz::properties::{links, urls};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    urlesc_fuzz::check(
        data,
        &[urls::inspect_agrees_with_fix, links::a_report_is_written_as_serde_writes_it],
    );
});
