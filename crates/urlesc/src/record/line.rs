//! Cuts a line into what may hold pairs: URLs, queries that stand alone, and quoted fields.
//!
//! It reads left to right, one token at a time. Where a look ahead finds nothing, it remembers how far
//! that went, so that no byte is looked at more than a few times.

use core::ops::Range;

use memchr::{memchr, memchr2, memmem};

use super::words::{self, wide_punctuation_len};
use crate::codec::{ByteSet, kernel::find};
use crate::url::parts::is_scheme_byte;

/// These end a URL wherever it stands in a line.
pub(super) const URL_ENDS: ByteSet = ByteSet::range(0, b' ').with(b"\"<>`");
const BRACKETS: &[u8] = b"([{)]}";
/// Each of these ends the URL that it stands before.
const DELIMITERS: ByteSet = ByteSet::of(b"',;|");
pub(super) const TOKEN_ENDS: ByteSet = URL_ENDS.with(BRACKETS).union(DELIMITERS).with(b"=");

const METHODS: [&[u8]; 18] = [
    b"GET",
    b"POST",
    b"HEAD",
    b"PUT",
    b"DELETE",
    b"OPTIONS",
    b"PATCH",
    b"CONNECT",
    b"TRACE",
    b"QUERY",
    b"PURGE",
    b"PROPFIND",
    b"PROPPATCH",
    b"MKCOL",
    b"COPY",
    b"MOVE",
    b"LOCK",
    b"UNLOCK",
];

/// What logs call the field that holds a query, as in `args=a=1&b=2`.
const QUERY_FIELDS: [&[u8]; 7] =
    [b"args", b"body", b"params", b"qs", b"query", b"query_string", b"querystring"];

pub(super) enum Piece {
    Url(Range<usize>, Option<Delimiter>),
    Pairs(Range<usize>),
    /// What is between two double quotes.
    Quoted(Range<usize>),
    /// What follows a quote that never closes, as in a line that was cut off.
    Unclosed(Range<usize>),
}

/// The character that would end a URL where it stands, besides those that always do.
pub(super) type Delimiter = u8;

pub(super) struct Pieces<'a> {
    text: &'a [u8],
    separator: u8,
    at: usize,
    delimiter: Option<Delimiter>,
    no_request_until: usize,
    no_query_until: usize,
    no_pairs_until: usize,
}

impl<'a> Pieces<'a> {
    pub fn new(text: &'a [u8], separator: u8) -> Self {
        Self {
            text,
            separator,
            at: 0,
            delimiter: None,
            no_request_until: 0,
            no_query_until: 0,
            no_pairs_until: 0,
        }
    }

    fn quoted(&mut self) -> Piece {
        let (text, start) = (self.text, self.at + 1);
        let is_empty = text[start..].starts_with(b"\"") && !text[start..].starts_with(b"\"\"");
        let mut is_request = METHODS.iter().any(|method| {
            text[start..].strip_prefix(*method).is_some_and(|rest| rest.starts_with(b" /"))
        });
        let mut from = start;
        while let Some(at) = text.get(from..).and_then(|rest| memchr2(b'"', b'\\', rest)) {
            let at = from + at;
            is_request = is_request && protocol_in(&text[from..at]).is_none();
            from = match text[at..] {
                [b'\\', ..] => at + 2,
                [b'"', b'"', ..] if !is_empty => at + 2,
                // Some servers log the quotes of a request as they came.
                _ if is_request && !ends_field(&text[at + 1..]) => at + 1,
                _ => {
                    self.at = at + 1;
                    return Piece::Quoted(start..at);
                }
            };
        }
        self.at = text.len();
        Piece::Unclosed(start..text.len())
    }

    /// The URL between a method and ` HTTP/`.
    fn request(&mut self, token: Range<usize>) -> Option<Piece> {
        let (text, start) = (self.text, token.end + 1);
        if text.get(token.end) != Some(&b' ')
            || token.start < self.no_request_until
            || !METHODS.contains(&&text[token])
        {
            return None;
        }
        let end = protocol_in(&text[start..]).map(|len| start + len);
        self.no_request_until = end.unwrap_or(text.len());
        let url = &text[start..end?];
        let is_in_later_field = url.contains(&b'\t')
            || memmem::find(url, b" \"").is_some()
                && memchr::memchr_iter(b'"', url).count() % 2 == 1;
        let is_url = !url.contains(&b' ') || words::is_url(url, self.separator);
        (is_url && !is_in_later_field && !url.is_empty())
            .then(|| Piece::Url(start..start + url.len(), None))
    }

    /// The URL that starts in `token`.
    fn url(&mut self, token: Range<usize>) -> Option<Piece> {
        let text = self.text;
        let sign = token.start + memchr2(b'/', b'?', &text[token.clone()])?;
        let before = &text[token.start..sign];
        let start = match before {
            _ if text[sign] == b'?' => None,
            // Neither the end of a tag, nor the rest of a word such as `(a)/b`.
            [] if text[..sign].last().is_some_and(|byte| b"<)]}".contains(byte)) => None,
            [] => Some(sign).filter(|_| !text[sign..].starts_with(b"/>")),
            [name @ .., b':'] if text[sign..].starts_with(b"//") => {
                let len = name.iter().rev().take_while(|&&byte| is_scheme_byte(byte)).count();
                let scheme = name.len() - len..name.len();
                scheme
                    .into_iter()
                    .find(|&at| name[at].is_ascii_alphabetic())
                    .map(|at| token.start + at)
            }
            // A label, as in `path:/a`, and not a drive letter.
            [_, _, .., b':'] => Some(sign),
            _ => None,
        };
        let start = start.or_else(|| self.has_query(token.clone(), sign).then_some(token.start))?;
        // Markdown's emphasis.
        let delimiter = if text[..start].ends_with(b"*") { Some(b'*') } else { self.delimiter };
        Some(Piece::Url(start..self.url_end(start, delimiter), delimiter))
    }

    /// Whether the word that starts with `token` has a query. `sign` is its first `/` or `?`.
    fn has_query(&mut self, token: Range<usize>, sign: usize) -> bool {
        let text = self.text;
        let mut mark = memchr(b'?', &text[sign..token.end]).map(|at| sign + at);
        // After a host name, the path may hold what ends a token, as in `example.com/a,b?x=1`.
        if mark.is_none()
            && token.start >= self.no_query_until
            && text[token.start..sign].contains(&b'.')
        {
            self.no_query_until = self.url_end(token.start, self.delimiter);
            mark = memchr(b'?', &text[token.start..self.no_query_until])
                .map(|at| token.start + at)
                .filter(|&mark| {
                    !words::holds_url(&text[token.start..mark], &const { DELIMITERS.with(b"(=") })
                });
        }
        mark.is_some_and(|mark| words::is_query(&text[mark + 1..], self.separator))
    }

    /// The query that stands alone at `start`, as in `a=1&b=2`.
    fn pairs(&mut self, start: usize) -> Option<Piece> {
        if start < self.no_pairs_until {
            return None;
        }
        let text = self.text;
        let name = &text[start..start + words::name_len(&text[start..])];
        self.no_pairs_until = start + name.len();
        if text.get(self.no_pairs_until) != Some(&b'=') {
            return None;
        }
        let value = self.no_pairs_until + 1;
        // What is quoted or in brackets may be pairs of its own.
        if text.get(value).is_some_and(|byte| b"'([{".contains(byte)) {
            return None;
        }
        let end = self.url_end(start, self.delimiter);
        self.no_pairs_until = end;
        let starts = QUERY_FIELDS.contains(&name).then_some(value).into_iter().chain([start]);
        let mut spans = starts.map(|start| start.min(end)..end);
        spans.find(|span| words::is_pairs(&text[span.clone()], self.separator)).map(Piece::Pairs)
    }

    fn url_end(&self, start: usize, delimiter: Option<Delimiter>) -> usize {
        const STOPS: ByteSet = URL_ENDS
            .with(BRACKETS)
            .union(DELIMITERS)
            .with(b"*\\")
            .union(ByteSet::ASCII.complement());
        let (text, mut at, mut open) = (self.text, start, [0usize; 3]);
        loop {
            at = find(&STOPS, &text[at..]).map_or(text.len(), |len| at + len);
            let Some(&byte) = text.get(at) else { break };
            let ends = match (byte, BRACKETS.iter().position(|&bracket| bracket == byte)) {
                (_, Some(opening @ 0..3)) => {
                    open[opening] += 1;
                    false
                }
                (_, Some(closing)) => {
                    open[closing - 3].checked_sub(1).map(|left| open[closing - 3] = left).is_none()
                }
                // The escapes of a string in single quotes, and a quote that is itself escaped.
                (b'\\', _) => match text.get(at + 1) {
                    Some(b'n' | b'r' | b't' | b'\'') => delimiter == Some(b'\''),
                    next => next == Some(&b'"'),
                },
                (0x80.., _) => wide_punctuation_len(&text[at..]).is_some(),
                _ => {
                    URL_ENDS.contains(byte)
                        || Some(byte) == delimiter && !ends_reference(&text[..=at])
                }
            };
            if ends {
                break;
            }
            at += 1;
        }
        // The punctuation of the sentence.
        if matches!(text.get(at), None | Some(b' ' | b'\n' | b'\r')) {
            while at > start + 1 && b".,;:".contains(&text[at - 1]) && !ends_reference(&text[..at])
            {
                at -= 1;
            }
        }
        at
    }
}

impl Iterator for Pieces<'_> {
    type Item = Piece;

    fn next(&mut self) -> Option<Piece> {
        let text = self.text;
        loop {
            let (start, byte) = (self.at, *text.get(self.at)?);
            if byte == b'"' {
                self.delimiter = None;
                return Some(self.quoted());
            }
            if let Some(len) = token_end_len(&text[start..]) {
                self.delimiter = match byte {
                    // In `a=1,url=/s?x=1,b=2`, the comma before the name is the one that counts.
                    b'=' => self.delimiter,
                    b'{' => Some(b','),
                    _ => DELIMITERS.contains(byte).then_some(byte),
                };
                self.at += len;
                continue;
            }
            self.at = (start..text.len())
                .find(|&at| token_end_len(&text[at..]).is_some())
                .unwrap_or(text.len());
            let token = start..self.at;
            let piece = self
                .request(token.clone())
                .or_else(|| self.url(token))
                .or_else(|| self.pairs(start));
            if let Some(Piece::Url(span, _) | Piece::Pairs(span)) = &piece {
                self.at = span.end;
                return piece;
            }
        }
    }
}

/// The length of the character that `text` starts with, if that ends a token.
#[inline]
fn token_end_len(text: &[u8]) -> Option<usize> {
    if TOKEN_ENDS.contains(text[0]) { Some(1) } else { wide_punctuation_len(text) }
}

/// Where ` HTTP/1.1` or the like starts.
fn protocol_in(text: &[u8]) -> Option<usize> {
    memchr::memchr_iter(b' ', text)
        .find(|&at| matches!(text[at + 1..], [b'H', b'T', b'T', b'P', b'/', b'0'..=b'9', ..]))
}

/// Whether what follows a quote in a request shows that it closed the field.
fn ends_field(rest: &[u8]) -> bool {
    rest.first().is_none_or(|byte| b" \t,;|]}".contains(byte)) && !rest.starts_with(b" HTTP/")
}

/// Whether `text` ends in one of HTML's ways to write `&`.
fn ends_reference(text: &[u8]) -> bool {
    [&b"&amp;"[..], b"&#38;", b"&#038;"].iter().any(|reference| text.ends_with(reference))
}
