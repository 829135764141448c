#![no_main]

use urlesc_fuzz::properties::links;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    urlesc_fuzz::check(
        data,
        &[
            links::a_resolved_link_means_what_it_does_on_its_page,
            links::a_canonical_key_is_stable_and_leads_to_the_same_page,
        ],
    );
});
