//! Each row of the manual's table for those who come from another crate, run against that crate.

use percent_encoding::{
    AsciiSet, CONTROLS, NON_ALPHANUMERIC, percent_decode, percent_decode_str, percent_encode,
    utf8_percent_encode,
};
use urlesc::{Convert, Decoder, Encoder, Errors, Set, form};

const KEEP: Decoder = Decoder::new().errors(Errors::Keep);

/// Every byte raw and escaped, alone and among others, and the usual faults.
fn samples() -> Vec<Vec<u8>> {
    let bytes = (0..=255u8).flat_map(|byte| [vec![byte], format!("a=%{byte:02x}+&b").into_bytes()]);
    let texts = ["", "é 中+😀", "%C3%A9%20", "5%", "%%41", "%C3%A9%FF", "a&&=&b=c=d", "?a=1#b"];
    bytes.chain(texts.map(Vec::from)).collect()
}

fn texts() -> impl Iterator<Item = String> {
    samples().into_iter().filter_map(|sample| String::from_utf8(sample).ok())
}

#[test]
fn from_percent_encoding() {
    const FRAGMENT: &AsciiSet = &CONTROLS.add(b' ').add(b'"');
    const SLUG: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-');
    for text in texts() {
        let theirs = |set| utf8_percent_encode(&text, set).to_string();
        assert_eq!(Set::ALNUM.encode(&text), theirs(NON_ALPHANUMERIC));
        assert_eq!(Set::WHATWG_C0.escape(" \"").encode(&text), theirs(FRAGMENT));
        assert_eq!(Set::ALNUM.keep("-").encode(&text), theirs(SLUG));
        assert_eq!(urlesc::decode_lossy(&text), percent_decode_str(&text).decode_utf8_lossy());
    }
    for bytes in samples() {
        let ours = Encoder::new(Set::ALNUM).to_text(&bytes).unwrap();
        assert_eq!(ours, percent_encode(&bytes, NON_ALPHANUMERIC).to_string());
        let ours = KEEP.bytes(true).to_bytes(&bytes).unwrap();
        assert_eq!(ours, percent_decode(&bytes).collect::<Vec<_>>());
    }
}

#[test]
fn from_form_urlencoded() {
    for bytes in samples() {
        let pairs: Vec<_> = form_urlencoded::parse(&bytes).collect();
        assert_eq!(form::parse(&bytes).collect::<Vec<_>>(), pairs);
        let theirs = form_urlencoded::Serializer::new(String::new()).extend_pairs(&pairs).finish();
        assert_eq!(form::serialize(&pairs), theirs);
        let theirs: String = form_urlencoded::byte_serialize(&bytes).collect();
        assert_eq!(Encoder::new(Set::FORM).to_text(&bytes).unwrap(), theirs);
    }
}

#[test]
fn from_urlencoding() {
    for text in texts() {
        assert_eq!(urlesc::encode(&text), urlencoding::encode(&text));
    }
    for bytes in samples() {
        assert_eq!(urlesc::encode_bytes(&bytes), urlencoding::encode_binary(&bytes));
        assert_eq!(KEEP.bytes(true).to_bytes(&bytes).unwrap(), urlencoding::decode_binary(&bytes));
    }
}

#[test]
fn decode_differs_from_both_only_in_refusing_a_stray_percent_sign() {
    for text in texts() {
        let theirs = percent_decode_str(&text).decode_utf8().ok();
        assert_eq!(urlencoding::decode(&text).ok(), theirs);
        let has_stray = crate::properties::model::first_stray(text.as_bytes()).is_some();
        assert_eq!(urlesc::decode(&text).ok(), theirs.filter(|_| !has_stray));
    }
}
