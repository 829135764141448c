//! Undoes UTF-8 that was read as Latin-1 or windows-1252.

use alloc::{borrow::Cow, string::String, vec::Vec};
use std::sync::LazyLock;

/// Text can pass through several servers that each make the mistake.
const MAX_ROUNDS: usize = 4;

/// Repairs text such as `cafÃ©`, and leaves other text alone.
///
/// Each run of non-ASCII characters is judged on its own: it is repaired if its Latin-1 or
/// windows-1252 bytes are wholly UTF-8.
///
/// ```
/// assert_eq!(urlesc::repair_mojibake("cafÃ© ou thé"), "café ou thé");
/// ```
pub fn repair_mojibake(text: &str) -> Cow<'_, str> {
    let (mut result, mut copied, mut at) = (String::new(), 0, 0);
    let bytes = text.as_bytes();
    // Every lead byte of UTF-8, read as Latin-1, is a character that starts with 0xC3.
    while let Some(found) = memchr::memchr(0xC3, &bytes[at..]) {
        let start = at + found;
        at = start + bytes[start..].iter().take_while(|byte| !byte.is_ascii()).count();
        let before = text[..start].chars().next_back();
        if before.and_then(misread_byte).is_some_and(|byte| !byte.is_ascii()) {
            continue;
        }
        if is_end_of_word(&text[..start], &text[start..at], &text[at..]) {
            continue;
        }
        let rounds = core::iter::successors(undo(&text[start..at]), |run| undo(run));
        if let Some(repaired) = rounds.take(MAX_ROUNDS).last() {
            result.push_str(&text[copied..start]);
            result.push_str(&repaired);
            copied = at;
        }
    }
    if copied == 0 { Cow::Borrowed(text) } else { Cow::Owned(result + &text[copied..]) }
}

/// The byte that Latin-1 or windows-1252 reads as `c`.
fn misread_byte(c: char) -> Option<u8> {
    static FROM_0X80: LazyLock<Vec<char>> = LazyLock::new(|| {
        let bytes: Vec<u8> = (0x80..0xA0).collect();
        encoding_rs::WINDOWS_1252.decode_without_bom_handling(&bytes).0.chars().collect()
    });
    u8::try_from(c)
        .ok()
        .or_else(|| Some(0x80 + FROM_0X80.iter().position(|&other| other == c)? as u8))
}

/// A word that ends in an accented letter before punctuation, as in `groß…`, `café »` or `IRMÃ»`, is
/// UTF-8 by accident.
fn is_end_of_word(before: &str, run: &str, after: &str) -> bool {
    let mut chars = run.chars();
    match chars.next() {
        // Misread Latin letters all start below `É`.
        Some('É'..) => {
            before.ends_with(|c: char| c.is_ascii_alphabetic())
                && chars.all(|c| "\u{A0}…‘’“”«»‹›–—®™".contains(c))
        }
        _ => {
            before.bytes().rev().take_while(u8::is_ascii_uppercase).nth(1).is_some()
                && !after.starts_with(|c: char| c.is_ascii_alphabetic())
                && chars.all(|c| "…’”»®".contains(c))
        }
    }
}

fn undo(run: &str) -> Option<String> {
    if !matches!(misread_byte(run.chars().nth(1)?)?, 0x80..=0xBF) {
        return None;
    }
    let mut bytes = Vec::with_capacity(run.len());
    for c in run.chars() {
        match misread_byte(c) {
            Some(byte) => bytes.push(byte),
            None => bytes.extend_from_slice(c.encode_utf8(&mut [0; 4]).as_bytes()),
        }
    }
    String::from_utf8(bytes).ok()
}
