//! Prepares text for display.

use urlesc::{Charset, Hidden};

/// Longer names, values and parts are cut.
const MAX_SHOWN_LEN: usize = 4000;
/// The controls that a page can show as they are.
const LAYOUT: [char; 2] = ['\n', '\t'];

/// The start of some user's text, with its invisible characters as escapes.
pub fn shown(text: &str) -> String {
    let kept = start_of(text, MAX_SHOWN_LEN);
    let mut shown = String::new();
    for piece in kept.split_inclusive(LAYOUT) {
        let words = piece.trim_end_matches(LAYOUT);
        shown += &Hidden::Invisible.escape(words.as_bytes());
        shown += &piece[words.len()..];
    }
    if kept.len() < text.len() {
        shown.push('…');
    }
    shown
}

/// Whether [`shown`] would reveal something in `text`.
pub fn hides_something(text: &str) -> bool {
    let mut pieces = text.lines().flat_map(|line| line.split(LAYOUT));
    pieces.any(|piece| Hidden::Invisible.escape(piece.as_bytes()) != piece)
}

/// A few words' worth of `text`, for a button, which takes in the character at byte `at`.
pub fn excerpt(text: &str, at: usize) -> String {
    const CHARS: usize = 40;
    const LEAD_IN: usize = 16;
    let is_late = text[..at].chars().count() > CHARS - LEAD_IN && text.chars().count() > CHARS;
    let lead_in = text[..at].char_indices().nth_back(LEAD_IN).filter(|_| is_late);
    let (opening, text) = lead_in.map_or(("", text), |(start, _)| ("…", &text[start..]));
    match text.char_indices().nth(CHARS) {
        Some((end, _)) => format!("{opening}{}…", shown(&text[..end])),
        None => format!("{opening}{}", shown(text)),
    }
}

/// The excerpt of `text` where it first differs from `other`.
pub fn difference(text: &str, other: &str) -> String {
    let same = text.bytes().zip(other.bytes()).take_while(|(a, b)| a == b).count();
    excerpt(text, text.floor_char_boundary(same))
}

/// The whole characters in the first `len` bytes.
pub fn start_of(text: &str, len: usize) -> &str {
    &text[..text.floor_char_boundary(len)]
}

/// A charset's name as people write it.
pub fn title(charset: Charset) -> String {
    match charset {
        Charset::JS => "JavaScript escape()".into(),
        Charset::BIG5 => "Big5".into(),
        Charset::SHIFT_JIS => "Shift_JIS".into(),
        _ if charset.name().starts_with(['w', 'm', 'x']) => charset.name().into(),
        _ => charset.name().to_ascii_uppercase(),
    }
}
