//! What bytes that are not UTF-8 probably say.

use alloc::{string::String, vec::Vec};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use super::{Decoder, Errors};
use crate::charset::{Charset, Hidden};
use crate::codec::{Convert, hex::cut_between_escapes};

/// Detection is slow, and more text than this does not change its mind.
const SAMPLE_LEN: usize = 600;

/// Offered after the detector's guess, which is often wrong on a word or two.
const COMMON: [Charset; 7] = [
    Charset::GBK,
    Charset::WINDOWS_1252,
    Charset::WINDOWS_1251,
    Charset::SHIFT_JIS,
    Charset::EUC_KR,
    Charset::BIG5,
    Charset::EUC_JP,
];

/// How an encoded value reads in a charset.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    /// The charset.
    pub charset: Charset,
    /// The value, or its start if it is long. It holds no invisible character.
    pub text: String,
}

/// Up to three readings of an encoded value, the likeliest first. They are guesses, to show to a
/// person. There are none if no escape stands for a non-ASCII byte.
///
/// ```
/// let readings = urlesc::readings(b"%B1%B1%BE%A9%B4%F3%D1%A7");
/// assert_eq!((readings[0].charset.name(), &*readings[0].text), ("gbk", "北京大学"));
/// ```
pub fn readings(value: &[u8]) -> Vec<Reading> {
    let is_cut = value.len() > SAMPLE_LEN;
    let sample = if is_cut { &value[..cut_between_escapes(value, SAMPLE_LEN)] } else { value };
    let lenient = Decoder::new().errors(Errors::Keep);
    let ascii: Vec<u8> = sample.iter().copied().filter(u8::is_ascii).collect();
    let bytes = lenient.bytes(true).plus(true).to_bytes(&ascii).unwrap_or_default();
    if bytes.is_ascii() {
        return Vec::new();
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes, !is_cut);
    let guess = Charset::of_encoding(detector.guess(None, Utf8Detection::Allow));

    // Latin text has ASCII letters around its accents. Runs of non-ASCII bytes are another script,
    // though windows-1252 is what the detector says when it has too little to go on.
    let is_run = |len| bytes.windows(len).any(|run| run.iter().all(|byte| !byte.is_ascii()));
    let is_latin = !is_run(if bytes.iter().any(u8::is_ascii_lowercase) { 4 } else { 2 });
    let likely = |&charset: &Charset| (charset == Charset::WINDOWS_1252) == is_latin;
    let first = Some(guess).filter(|&guess| is_latin || guess != Charset::WINDOWS_1252);

    let mut readings: Vec<Reading> = Vec::new();
    for charset in first.into_iter().chain(COMMON.into_iter().filter(likely)).chain([guess]) {
        let (mut text, mut is_valid) = (Vec::new(), true);
        let decoded = lenient.charset(charset).report(sample, &mut text, &mut |fault| {
            is_valid &= fault.kind() == crate::ErrorKind::StrayPercent
                || is_cut && fault.span().end == sample.len();
        });
        let is_plausible = decoded.is_ok() && is_valid && !Hidden::Invisible.is_in(&text);
        let text = Hidden::Invisible.escape(&text).into_owned();
        if is_plausible && readings.len() < 3 && readings.iter().all(|known| known.text != text) {
            readings.push(Reading { charset, text });
        }
    }
    readings
}
