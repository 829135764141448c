#![no_main]

use urlesc_fuzz::properties::codec;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    urlesc_fuzz::check(data, &[codec::streams_ignore_chunk_ends]);
});
