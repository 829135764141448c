#![no_main]

use urlesc_fuzz::properties::records;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    urlesc_fuzz::check(
        data,
        &[records::batches_match_single_records, records::rows_of_pairs_match_single_records],
    );
});
