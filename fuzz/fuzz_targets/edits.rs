#![no_main]

use urlesc_fuzz::properties::records;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    urlesc_fuzz::check(
        data,
        &[records::an_edit_keeps_every_other_byte, records::set_and_sort_match_url_search_params],
    );
});
