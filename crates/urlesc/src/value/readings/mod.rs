//! What bytes that are not UTF-8 probably say.

mod alphabets;
mod frequent;
mod surprise;

use alloc::{string::String, vec::Vec};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{
    BIG5, DecoderResult, EUC_JP, EUC_KR, Encoding, GBK, IBM866, KOI8_R, KOI8_U, SHIFT_JIS, UTF_8,
    WINDOWS_874, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252, WINDOWS_1253, WINDOWS_1254,
    WINDOWS_1255, WINDOWS_1256, WINDOWS_1257,
};

use super::{Decoder, Errors};
use crate::charset::{Charset, Hidden};
use crate::codec::{Convert, hex::cut_between_escapes};
use surprise::Bits;

/// More text than this does not change the order.
const SAMPLE_LEN: usize = 600;

/// The charsets that are always tried, each with a cost for being rarer in URLs than the first.
static COMMON: [(&Encoding, Bits); 17] = [
    (UTF_8, 0.0),
    (WINDOWS_1252, 0.0),
    (GBK, 0.0),
    (SHIFT_JIS, 0.5),
    (EUC_KR, 1.0),
    (WINDOWS_1251, 1.5),
    (BIG5, 2.0),
    (EUC_JP, 2.0),
    (WINDOWS_1256, 2.0),
    (WINDOWS_1255, 3.0),
    (WINDOWS_1250, 3.0),
    (WINDOWS_1254, 3.0),
    (KOI8_R, 4.0),
    (WINDOWS_1253, 4.0),
    (WINDOWS_1257, 4.5),
    (WINDOWS_874, 5.0),
    (IBM866, 5.0),
];

/// The cost of any other charset. One is tried only if the detector names it.
const UNCOMMON: Bits = 6.0;

/// What the detector's vote is worth. It is often wrong on a word or two.
const VOTE: Bits = 1.0;

/// What the vote gains for each letter of an alphabet after the fourth.
const VOTE_PER_LETTER: Bits = 0.4;

/// A reading that costs this much more than the best one is noise, and is not offered.
const MARGIN: Bits = 14.0;

/// How an encoded value reads in a charset.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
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

    let mut readings: Vec<Reading> = Vec::new();
    let mut candidates = candidates(&near_non_ascii(&bytes), is_cut);
    while readings.len() < 3
        && let Some((encoding, _)) = take_cheapest(&mut candidates)
    {
        let charset = Charset::of_encoding(encoding);
        if let Some(text) = read(lenient.charset(charset), sample, is_cut)
            && readings.iter().all(|known| known.text != text)
        {
            readings.push(Reading { charset, text });
        }
    }
    readings
}

/// The charsets in which `bytes` are valid and no noise, each with the cost of that reading.
fn candidates(bytes: &[u8], is_cut: bool) -> Vec<(&'static Encoding, Bits)> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, !is_cut);
    let guess = detector.guess(None, Utf8Detection::Allow);
    let is_uncommon = COMMON.iter().all(|&(common, _)| common != guess);
    let uncommon = is_uncommon.then_some((guess, UNCOMMON));

    let letters = bytes.iter().filter(|byte| !byte.is_ascii()).count().saturating_sub(4) as Bits;
    let vote = VOTE + if guess.is_single_byte() { VOTE_PER_LETTER * letters } else { 0.0 };

    let mut ceiling = Bits::INFINITY;
    let mut text = String::with_capacity(4 * bytes.len() + 16);
    let mut candidates = Vec::with_capacity(COMMON.len() + 1);
    for (encoding, prior) in COMMON.into_iter().chain(uncommon) {
        // The detector calls all of KOI8 by the name of its Ukrainian form.
        let is_guess = encoding == guess || (encoding, guess) == (KOI8_R, KOI8_U);
        let prior = if is_guess { prior - vote } else { prior };
        text.clear();
        let mut decoder = encoding.new_decoder_without_bom_handling();
        let (result, _) = decoder.decode_to_string_without_replacement(bytes, &mut text, !is_cut);
        if result == DecoderResult::InputEmpty
            && let Some(bits) = surprise::of_text(&text, bytes, encoding, ceiling - prior)
        {
            ceiling = ceiling.min(prior + bits + MARGIN);
            candidates.push((encoding, prior + bits));
        }
    }
    candidates.retain(|&(_, bits)| bits <= ceiling);
    candidates
}

/// `bytes` without the middle of each run of ASCII, which reads the same in every charset.
fn near_non_ascii(bytes: &[u8]) -> Vec<u8> {
    let (mut near, mut copied) = (Vec::with_capacity(bytes.len()), 0);
    for at in (0..bytes.len()).filter(|&at| !bytes[at].is_ascii()) {
        let end = bytes.len().min(at + 3);
        near.extend_from_slice(&bytes[copied.max(at.saturating_sub(2))..end]);
        copied = end;
    }
    near
}

fn take_cheapest<T>(candidates: &mut Vec<(T, Bits)>) -> Option<(T, Bits)> {
    let cheapest =
        (0..candidates.len()).min_by(|&a, &b| candidates[a].1.total_cmp(&candidates[b].1));
    cheapest.map(|index| candidates.remove(index))
}

/// What `decoder` makes of `sample`, unless that has a fault or an invisible character.
fn read(decoder: Decoder, sample: &[u8], is_cut: bool) -> Option<String> {
    let (mut text, mut is_valid) = (Vec::new(), true);
    let decoded = decoder.report(sample, &mut text, &mut |fault| {
        is_valid &= fault.kind() == crate::ErrorKind::StrayPercent
            || is_cut && fault.span().end == sample.len();
    });
    let shown = Hidden::Invisible.escape(&text);
    // An ASCII control is shown as its escape. It reads the same in every charset.
    let is_visible = shown.len() == text.len() || !Hidden::Invisible.is_in(&text);
    (decoded.is_ok() && is_valid && is_visible).then(|| shown.into_owned())
}
