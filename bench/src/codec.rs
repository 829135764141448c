//! Values: each call returns a `Cow` or a `String`, and decoders check for UTF-8.

use std::borrow::Cow;

use pct::{PctStr, PctString, UriReserved};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, percent_encode};
use urlesc::{Charset, Decoder, Encoder, Set};

use crate::{Corpus, race::Race};

const UNRESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

fn race_encoders(job: &str, corpus: &Corpus, items: &[&str]) {
    Race::new(items)
        .enter("urlesc", urlesc::encode)
        .enter_checked("percent-encoding", urlesc::encode, |item| {
            Cow::from(percent_encode(item.as_bytes(), UNRESERVED))
        })
        .enter_checked("urlencoding", urlesc::encode, urlencoding::encode)
        .enter_checked("pct", urlesc::encode, |item| {
            PctString::encode_bytes(item, UriReserved::Any).into_string()
        })
        .run(job, &corpus.name);
}

fn race_decoders(job: &str, corpus: &Corpus, items: &[&str]) {
    let percent_encoding = |item| percent_decode_str(item).decode_utf8();
    let pct = |item| PctStr::new(item).map(PctStr::decode);
    for &item in items {
        let ours = urlesc::decode(item).unwrap();
        let theirs = [
            percent_encoding(item).unwrap(),
            urlencoding::decode(item).unwrap(),
            pct(item).unwrap().into(),
        ];
        assert!(theirs.iter().all(|text| *text == ours), "a peer differs on {item:.80}");
    }
    // Unwrapping would move each result, and time a stall that is no part of the work.
    Race::new(items)
        .enter("urlesc", urlesc::decode)
        .enter("percent-encoding", percent_encoding)
        .enter("urlencoding", urlencoding::decode)
        .enter("pct", pct)
        .run(job, &corpus.name);
}

/// Calls `race` with each line changed. They lie back to back, as lines that were read do.
pub fn with_lines(
    corpus: &Corpus,
    change: impl Fn(&str) -> Option<String>,
    race: impl FnOnce(&[&str]),
) {
    let text = corpus.text.lines().filter_map(change).collect::<Vec<_>>().join("\n");
    race(&text.lines().collect::<Vec<_>>());
}

pub fn encode(corpus: &Corpus) {
    race_encoders("encode, whole file", corpus, &[&corpus.text]);
    race_encoders("encode, per line", corpus, &corpus.text.lines().collect::<Vec<_>>());
}

pub fn decode(corpus: &Corpus) {
    race_decoders("decode, whole file", corpus, &[&urlesc::encode(&corpus.text)]);
    let encoded = |line: &str| Some(urlesc::encode(line).into());
    with_lines(corpus, encoded, |lines| race_decoders("decode, per line", corpus, lines));
}

pub fn unchanged(corpus: &Corpus) {
    let letters =
        |line: &str| Some(line.chars().filter(char::is_ascii_alphanumeric).collect::<String>());
    with_lines(
        corpus,
        |line| letters(line).filter(|line| !line.is_empty()),
        |lines| {
            race_encoders("encode, nothing to change", corpus, lines);
            race_decoders("decode, nothing to change", corpus, lines);
        },
    );
}

/// Takes the lines that have non-ASCII text, and that the charset can hold.
pub fn legacy(corpus: &Corpus) {
    for charset in [Charset::GBK, Charset::SHIFT_JIS, Charset::EUC_KR, Charset::WINDOWS_1251] {
        let encoding = encoding_rs::Encoding::for_label(charset.name().as_bytes()).unwrap();
        let (encoder, decoder) =
            (Encoder::new(Set::UNRESERVED).charset(charset), Decoder::new().charset(charset));
        let is_foreign =
            |line: &&str| line.bytes().filter(|byte| !byte.is_ascii()).count() > line.len() / 2;
        let lines: Vec<_> = corpus
            .text
            .lines()
            .filter(is_foreign)
            .filter(|line| encoder.encode(line).is_ok())
            .collect();
        if lines.len() < 100 {
            continue;
        }
        let name = format!("{} in {}", corpus.name, charset.name());
        let ours = |line| encoder.encode(line).unwrap();
        Race::new(&lines)
            .enter("urlesc", ours)
            .enter_checked("percent-encoding + encoding_rs", ours, |line| {
                percent_encode(&encoding.encode(line).0, UNRESERVED).collect::<String>()
            })
            .run("encode, legacy charset", &name);

        let encoded: Vec<_> = lines.iter().map(|line| ours(line)).collect();
        let ours = |line| decoder.decode(line).unwrap();
        Race::new(&encoded.iter().map(|line| &**line).collect::<Vec<_>>())
            .enter("urlesc", ours)
            .enter_checked("percent-encoding + encoding_rs", ours, |line| {
                let bytes = Cow::from(percent_decode_str(line));
                encoding
                    .decode_without_bom_handling_and_without_replacement(&bytes)
                    .unwrap()
                    .into_owned()
            })
            .run("decode, legacy charset", &name);
    }
}
