//! Each small case, moved across every edge: of a block, a piece, a chunk and a row.

use urlesc::{Charset, Convert, Decoder, Encoder, Errors, Rows, Set};

use crate::at_every_cpu;
use crate::properties::{Dice, codec, model};

const CASES: &[&str] = &[
    "%41",
    "%4",
    "%",
    "%%41",
    "%4%41",
    "%F0%9F%98%80",
    "%F0%9F%98",
    "%C3x",
    "%u1234",
    "é",
    " +",
    "%C3%A9%20%FF",
    "%C3%A9%E6%9%20",
    "%C3%A9+%FF%C3%A9",
];

#[test]
fn escapes_and_faults_on_every_block_and_piece_edge() {
    // The path for long values starts, and its pieces on the stack end,
    // at 1152 bytes when encoding, and 3456 when decoding.
    let paddings = || (0..135).chain(1140..1156).chain(3444..3460);
    at_every_cpu(|| {
        for (case, padding) in
            CASES.iter().flat_map(|case| paddings().map(move |padding| (case, padding)))
        {
            for tail in [0, 70] {
                let input = format!("{}{case}{}", "x".repeat(padding), "y".repeat(tail));
                codec::encoding_matches_the_model(&mut Dice(padding as u64), input.as_bytes());
                codec::decoding_matches_the_model(&mut Dice(padding as u64), input.as_bytes());
            }
        }
    });
}

#[test]
fn escapes_and_faults_on_every_chunk_and_row_edge() {
    at_every_cpu(|| {
        for case in CASES {
            let input = format!("ab {case}{case}");
            for cut in 0..=input.len() {
                let (cuts, bytes) = ([0, cut, input.len()], input.as_bytes());
                codec::stream_matches_one_call(
                    Encoder::default().keep_escapes(true).keep_unicode(true),
                    &cuts,
                    bytes,
                );
                codec::stream_matches_one_call(Decoder::new().errors(Errors::Keep), &cuts, bytes);
                codec::stream_matches_one_call(
                    Decoder::new().errors(Errors::Keep).plus(true),
                    &cuts,
                    bytes,
                );
                codec::stream_matches_one_call(Decoder::new().bytes(true), &cuts, bytes);

                let mut rows = Rows::default();
                Decoder::new().append_rows(bytes, &cuts, &mut rows);
                let faulty =
                    [&bytes[..cut], &bytes[cut..]].map(|row| model::first_fault(row).is_some());
                assert_eq!(
                    [0, 1].map(|row| rows.failures.iter().any(|failure| failure.0 == row)),
                    faulty
                );
            }
        }
    });
}

#[test]
fn a_word_longer_than_the_look_ahead_is_cut_between_characters() {
    for charset in
        [Charset::UTF_8, Charset::GB18030, Charset::SHIFT_JIS, Charset::BIG5, Charset::JS]
    {
        for text in ["表功中", "表a功 中", "a"] {
            let text = text.repeat(3000);
            let encoded = Encoder::new(Set::UNRESERVED).charset(charset).encode(&text).unwrap();
            for step in [1, 7, 1000, 4099] {
                let cuts: Vec<_> =
                    (0..encoded.len()).step_by(step).chain([encoded.len()]).collect();
                codec::stream_matches_one_call(
                    Decoder::new().charset(charset),
                    &cuts,
                    encoded.as_bytes(),
                );
            }
        }
    }
}

#[test]
fn a_stream_keeps_short_words_whole_where_only_encoded_spaces_end_them() {
    let input = "%D1%A7%D1%A7%FFx%20K%C3%B6ln%E2%82%20".repeat(400);
    for step in [1, 7, 2500] {
        let cuts: Vec<_> = (0..input.len()).step_by(step).chain([input.len()]).collect();
        codec::stream_matches_one_call(
            Decoder::new().errors(Errors::Keep),
            &cuts,
            input.as_bytes(),
        );
    }
}

#[test]
fn every_pair_of_bytes_is_judged_as_the_standard_library_does() {
    at_every_cpu(|| {
        for [first, second] in (0x7F00..=u16::MAX).map(u16::to_be_bytes) {
            for continuations in 0..3 {
                let padding = b"x".repeat(61 + usize::from(second % 4));
                let input = [&padding[..], &[first, second], &[0x80; 2][..continuations]].concat();
                let is_accepted = Decoder::new().to_bytes(&input).is_ok();
                assert_eq!(
                    is_accepted,
                    str::from_utf8(&input).is_ok() && second != b'%',
                    "{input:x?}"
                );
            }
        }
    });
}

#[test]
fn every_pair_of_escapes_is_judged_as_the_standard_library_does() {
    at_every_cpu(|| {
        for [first, second] in (0x7F00..=u16::MAX).map(u16::to_be_bytes) {
            for continuations in 0..3 {
                let bytes = [&[first, second][..], &[0x80; 2][..continuations]].concat();
                let escapes = Encoder::new(Set::ALL).to_text(&bytes).unwrap();
                // Some end in the last lane of a block, and some just before or after it.
                let len = [15, 16, 17, 31, 32, 33, 63, 64, 12][usize::from(first ^ second) % 9];
                let input = format!("{escapes:x>len$}");
                assert_eq!(
                    urlesc::decode(&input).is_ok(),
                    str::from_utf8(&bytes).is_ok(),
                    "{input}"
                );
            }
        }
    });
}

#[test]
fn stray_percent_signs_do_not_overflow_a_result_that_was_sized_for_escapes() {
    at_every_cpu(|| {
        for (letters, strays) in (0..300).step_by(7).flat_map(|a| (1..200).map(move |b| (a, b))) {
            let input = "x".repeat(letters) + &"%".repeat(strays);
            assert_eq!(urlesc::decode(&input).unwrap_err().span().start, letters);
        }
    });
}

#[test]
fn offsets_that_make_no_sense_fail_their_rows() {
    let mut rows = Rows::default();
    Encoder::default().append_rows(b"a b", &[0, 2, 1, 3, usize::MAX], &mut rows);
    assert_eq!((&rows.values[..], &rows.ends[..]), (&b"a%20%20b"[..], &[4, 4, 8, 8][..]));
    assert_eq!(rows.failures.iter().map(|failure| failure.0).collect::<Vec<_>>(), [1, 3]);
}
