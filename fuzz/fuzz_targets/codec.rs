#![no_main]

use urlesc_fuzz::properties::codec;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    urlesc_fuzz::check(
        data,
        &[codec::encoding_matches_the_model, codec::decoding_matches_the_model],
    );
});
