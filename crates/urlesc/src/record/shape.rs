//! Whether a record is one URL, bare pairs, or a line. The command's reference has these rules as a
//! table.

use memchr::{memchr, memchr2, memmem};

use super::words::{self, WHITE};
use crate::codec::{ByteSet, kernel::find};
use crate::url::pairs::{Form, Layout};

pub(super) enum Shape {
    Whole(Form),
    Line,
    /// It is whole if the space at this index is part of it, and else a line.
    Ambiguous(Form, usize),
}

/// A record with none of these, and with [plain ends](has_plain_ends), is a [plain URL](plain_url).
#[cfg(feature = "op")]
pub(crate) const NOT_IN_PLAIN_URL: ByteSet = WHITE.with(b"\"");

/// Whether a record starts as an absolute URL or path, and has nothing to trim.
#[inline(always)]
pub(crate) fn has_plain_ends(record: &[u8]) -> bool {
    (record.starts_with(b"http:/") | record.starts_with(b"https:/") | record.starts_with(b"/"))
        && record.last() > Some(&b' ')
}

/// The layout of an absolute URL or path that has no white space or quote. Nearly every entry of a
/// list is one, and this is all the work that it needs. The caller has found no white space, quote, `?`
/// or `#` before `from`.
#[inline(always)]
pub(super) fn plain_url(record: &[u8], from: usize) -> Option<Layout> {
    const STOPS: ByteSet = WHITE.with(b"#");
    if !has_plain_ends(record) {
        return None;
    }
    let next = |set: &ByteSet, from: usize| find(set, &record[from..]).map(|at| from + at);
    let mut stop = match record.get(from) {
        Some(b'?') => Some(from),
        _ => next(&const { STOPS.with(b"?\"") }, from),
    };
    let mut query = None;
    if let Some(mark) = stop.filter(|&at| record[at] == b'?') {
        stop = next(&STOPS, mark);
        query = Some(mark + 1..stop.unwrap_or(record.len()));
    }
    let fragment = match stop {
        Some(at) if record[at] != b'#' || next(&WHITE, at).is_some() => return None,
        stop => stop.map(|at| at + 1..record.len()),
    };
    Some(Layout { form: Form::Url, query, fragment })
}

/// `record` is trimmed.
pub(super) fn of(record: &[u8], separator: u8) -> Shape {
    let Some(form) = opening(record) else { return Shape::Line };
    // In `/s?q=a& status=200`, the query has ended.
    let before_spaces = (form == Form::Pairs || separator != b'&').then_some(separator);
    let mut spaces = spaces(record, before_spaces);
    let Some(first) = spaces.next() else { return Shape::Whole(form) };
    // `Q&A with Bob` has no pair, and no host has a space.
    let is_text = match form {
        Form::Pairs => !record.contains(&b'='),
        Form::Url => {
            words::ends_in_host(&record[..first]) && memchr2(b'/', b'@', &record[first..]).is_none()
        }
    };
    if is_text {
        Shape::Line
    } else if let Some(pair) =
        later_pair(record, form, first, spaces.last().unwrap_or(first), separator)
    {
        let words = later_words(&record[..pair], first).filter(|(_, word)| !word.is_empty());
        let (all, fields) = words.fold((0, 0), |(all, fields), (_, word)| {
            (all + 1, fields + usize::from(is_field(word)))
        });
        let last_word = record[..pair].rsplit(|&byte| WHITE.contains(byte)).next().unwrap_or(b"");
        // The pair is a word of its own, as in `add &n=2`, or belongs to a field, as in `body=a=1&n=2`.
        let is_apart = last_word.is_empty() && all > 1
            || is_field(last_word)
                && words::starts_with_pair(&last_word[words::name_len(last_word) + 1..]);
        match fields {
            // One `name=` may be text, as in `q=e mc=2&n=1`.
            0 | 1 if !is_apart => Shape::Whole(form),
            2.. if fields == all => Shape::Line,
            _ => Shape::Ambiguous(form, first),
        }
    } else if goes_on_with_fields(record, first, separator) {
        Shape::Line
    } else {
        Shape::Ambiguous(form, first)
    }
}

/// What the record starts as, unless that is a line.
pub(super) fn opening(record: &[u8]) -> Option<Form> {
    const SIGNS: ByteSet = ByteSet::of(b"/?=&");
    const BEFORE_URLS: ByteSet = WHITE.with(b"\"'`({<,;|");
    let front = &record[..find(&SIGNS, record).unwrap_or(record.len())];
    // The parentheses of `filter(a)=1` and the apostrophe of `it's/a` open nothing.
    let last_closing = memchr::memrchr(b')', front);
    let opens = |at: usize| match front[at] {
        b'(' => Some(at) > last_closing,
        b'\'' => {
            !(at > 0
                && front[at - 1].is_ascii_alphabetic()
                && front.get(at + 1).is_some_and(u8::is_ascii_alphabetic)
                && !front.ends_with(b":"))
        }
        0x80.. => ["，", "。"].iter().any(|mark| front[at..].starts_with(mark.as_bytes())),
        byte => BEFORE_URLS.contains(byte),
    };
    let is_label = matches!(record.get(front.len()), Some(b'/' | b'?'))
        && (front.starts_with(b"**") || front.windows(3).any(|three| three == "：".as_bytes()));
    if record.starts_with(b"[") || is_label || (0..front.len()).any(opens) {
        return None;
    }
    let form = form_of(record);
    let is_line = if form == Form::Pairs {
        is_quoted_url(&record[front.len()..])
            || is_setting(front, &record[front.len()..])
            || has_url_field(record)
    } else {
        has_text_before_url(record)
    };
    (!is_line).then_some(form)
}

/// Whether the first value is a URL in quotes, with no pair after it, as in `URL='/a?x=1&y=2'` or
/// `=HYPERLINK("/a?x=1","b")`. `rest` starts with the `=`.
fn is_quoted_url(rest: &[u8]) -> bool {
    let call = 1 + rest.iter().skip(1).take_while(|byte| byte.is_ascii_alphabetic()).count();
    let value = rest.get(call..).and_then(|rest| rest.strip_prefix(b"(")).or(rest.get(1..));
    let Some([quote @ (b'"' | b'\''), inside @ ..]) = value else { return false };
    memchr(*quote, inside).is_some_and(|end| {
        words::starts_with_url(inside)
            && inside[..end].contains(&b'?')
            && !inside[end..].contains(&b'&')
    })
}

/// Whether it is a line of a `.env` file or of a shortcut, as in `API_URL=https://a.example/?x=1&y=2`.
/// The value of a real pair would be escaped, and its name is seldom in capitals.
fn is_setting(name: &[u8], rest: &[u8]) -> bool {
    let value = match rest {
        [b'=', b'"' | b'\'', value @ ..] | [b'=', value @ ..] => value,
        _ => return false,
    };
    name.first().is_some_and(u8::is_ascii_uppercase)
        && name.iter().all(|byte| matches!(byte, b'A'..=b'Z' | b'0'..=b'9' | b'_'))
        && words::starts_with_url(value)
        && !value.starts_with(b"/")
}

/// Whether a URL with a query is a later field of what would be the first value, as in
/// `time=1,url=/s?x=1,status=200`.
fn has_url_field(record: &[u8]) -> bool {
    let Some(mark) = memchr2(b'?', b'&', record).filter(|&at| record[at] == b'?') else {
        return false;
    };
    record[..mark].split(|byte| b",|".contains(byte)).skip(1).any(|field| {
        is_field(field) && words::starts_with_url(&field[words::name_len(field) + 1..])
    })
}

/// What the record is if it is known to be whole.
pub(crate) fn form_of(record: &[u8]) -> Form {
    match find(&const { ByteSet::of(b"/?#=") }, record) {
        Some(at) if record[at] == b'=' => Form::Pairs,
        None if record.contains(&b'&') => Form::Pairs,
        _ => Form::Url,
    }
}

/// Some lines start like a relative URL and have no space: `1/2/26,https://a.example/?x=1,200`,
/// `logs/a.json:{"u":"/?x=1"}`, `**https://a.example/**`, or Chinese prose. Read as one URL, they would lose their ends.
fn has_text_before_url(record: &[u8]) -> bool {
    let front = &record[..find(&const { WHITE.with(b"?#") }, record).unwrap_or(record.len())];
    if words::starts_with_url(front) {
        return words::holds_url(front, &const { ByteSet::of(b"\"") });
    }
    let scheme = memchr(b'/', front)
        .filter(|&at| front[at..].starts_with(b"//"))
        .and_then(|at| front[..at].strip_suffix(b":"));
    words::holds_url(front, &const { ByteSet::of(b"\",;|\x01\x1F") })
        || scheme.is_some_and(|scheme| {
            scheme.iter().any(|byte| !byte.is_ascii() || b"*~[".contains(byte))
                || scheme.starts_with(b"_")
        })
}

/// Where white space starts, other than the spaces of `a=1; b=2`.
fn spaces(record: &[u8], separator: Option<u8>) -> impl Iterator<Item = usize> {
    let mut from = 0;
    core::iter::from_fn(move || {
        loop {
            let at = from + find(&WHITE, &record[from..])?;
            let len = record[at..].iter().take_while(|&&byte| WHITE.contains(byte)).count();
            from = at + len;
            let is_between_pairs = separator
                .is_some_and(|separator| record[..at].ends_with(&[separator]))
                && record[at..from].iter().all(|&byte| byte == b' ')
                && words::starts_with_pair(&record[from..]);
            if !is_between_pairs {
                return Some(at);
            }
        }
    })
}

/// Where `&name=` follows the last space, unless something on the way there says that the URL has ended.
fn later_pair(
    record: &[u8],
    form: Form,
    first: usize,
    last: usize,
    separator: u8,
) -> Option<usize> {
    let pair = last + words::next_pair(&record[last..], separator)?;
    let (front, way) = (&record[..pair], &record[first..pair]);
    let start = if form == Form::Pairs { 0 } else { memchr2(b'?', b'#', front)? };
    let is_quoted = memchr::memchr_iter(b'"', &front[start..]).count() % 2 == 1
        || memmem::rfind(way, b" '").is_some_and(|at| !way[at + 2..].contains(&b'\''));
    let has_second_url = later_words(front, first).any(|(at, word)| {
        memchr(b'?', word).is_some_and(|mark| match at + mark == start {
            // The record's own `?`, after a space in its path.
            true => at > last && (word.starts_with(b"/") || opens_url(&word[..mark])),
            false => {
                word[..mark].contains(&b'/') || words::is_query(&record[at + mark + 1..], separator)
            }
        })
    });
    (!(is_quoted || has_second_url || has_column_or_protocol(way))).then_some(pair)
}

fn goes_on_with_fields(record: &[u8], first: usize, separator: u8) -> bool {
    let (rest, first_mark) = (&record[first..], memchr(b'?', record));
    has_column_or_protocol(rest)
        || memchr2(b'\r', b'\n', rest).is_some()
        || later_words(record, first).any(|(at, word)| {
            matches!(word, [b'"', ..] | [b'\'', .., b'\''] | [b'/', _, ..])
                || is_field(word)
                || opens_url(word)
                || first_mark.is_some_and(|mark| mark < at) && words::is_url(word, separator)
        })
}

fn has_column_or_protocol(text: &[u8]) -> bool {
    memchr2(b'\t', 0, text).is_some() || memmem::find(text, b" HTTP/").is_some()
}

/// Whether a URL starts inside `word`.
fn opens_url(word: &[u8]) -> bool {
    word.windows(3).any(|three| three == b"://")
        || words::holds_url(word, &const { ByteSet::of(b"=\"'(") })
}

/// Whether `word` is `name=...`, with a name as logs have them.
fn is_field(word: &[u8]) -> bool {
    const IN_NAME: ByteSet = ByteSet::ALPHANUMERIC.with(b"_-.");
    word.first().is_some_and(|&first| first.is_ascii_alphabetic() || first == b'_')
        && word.iter().find(|&&byte| !IN_NAME.contains(byte)) == Some(&b'=')
}

/// The words from `from` on, each with its index.
fn later_words(record: &[u8], mut from: usize) -> impl Iterator<Item = (usize, &[u8])> {
    record[from..].split(|&byte| WHITE.contains(byte)).map(move |word| {
        from += word.len() + 1;
        (from - word.len() - 1, word)
    })
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::*;

    /// Every short tail of the signs that matter.
    #[test]
    fn a_plain_url_is_what_the_rules_make_of_it() {
        const SIGNS: &[u8] = b"a/?#=&\" ,";
        let mut plain = 0;
        for number in 0..SIGNS.len().pow(5) {
            let tail = (0..5).map(|place| SIGNS[number / SIGNS.len().pow(place) % SIGNS.len()]);
            let record: Vec<u8> =
                [b"/", &b"https://"[..]][number % 2].iter().copied().chain(tail).collect();
            let Some(fast) = plain_url(&record, 0) else {
                assert!(record.contains(&b' ') || record.contains(&b'"'));
                continue;
            };
            let slow = Layout::of(&record, Form::Url);
            assert!(matches!(of(&record, b'&'), Shape::Whole(Form::Url)));
            assert_eq!((fast.query, fast.fragment), (slow.query, slow.fragment));
            plain += 1;
        }
        assert!(plain > 10_000);
    }
}
