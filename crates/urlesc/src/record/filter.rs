//! Skips the records of a batch that cannot have a pair of some names.
//!
//! One vector pass looks for a byte that can stand before a name, followed by two that one of the
//! names can start with, plain or escaped. Each such place is then compared with the names. It may stop at a record that has no such pair, but never
//! passes one that has: the rules are then applied to that record as to any other.

use alloc::vec::Vec;

use super::line::TOKEN_ENDS;
use super::{Editor, Query};
use crate::codec::hex::hex_digits;
use crate::codec::{ByteSet, kernel::find_triple};
use crate::url::pairs::Pairs;

#[derive(Clone, Debug)]
pub(crate) struct Filter {
    /// What can stand before a name, as its first byte, and as its second.
    sets: [ByteSet; 3],
    prefixes: Vec<Vec<u8>>,
}

/// The bytes that every charset and every log spells as themselves or as one escape.
const SIMPLE: ByteSet = ByteSet::ALPHANUMERIC.with(b"_");

impl Filter {
    /// A filter for the names that start with one of `prefixes`, in any ASCII case. `None` if any
    /// record may have one.
    pub fn new<'a>(query: &Query, prefixes: impl IntoIterator<Item = &'a [u8]>) -> Option<Self> {
        const NON_ASCII: ByteSet = ByteSet::ASCII.complement();
        let charsets = query.charsets.as_slice();
        if query.finder.html || charsets.iter().any(|charset| !charset.is_ascii_compatible()) {
            return None;
        }
        let spellings = |byte: u8| match byte {
            b' ' => ByteSet::of(b" +"),
            0x80.. => NON_ASCII,
            _ => ByteSet::of(&[byte.to_ascii_lowercase(), byte.to_ascii_uppercase()]),
        };
        let (mut firsts, mut seconds) = (ByteSet::of(b"%"), ByteSet::of(b"%"));
        let prefixes: Vec<_> = prefixes.into_iter().map(Vec::from).collect();
        for prefix in &prefixes {
            let first = *prefix.first()?;
            let high_digits = [first.to_ascii_lowercase(), first.to_ascii_uppercase()]
                .map(|byte| hex_digits(false)[usize::from(byte >> 4)]);
            firsts = firsts.union(spellings(first));
            seconds = seconds.with(&high_digits).union(match prefix.get(1) {
                // In another charset, a character starts with any byte.
                Some(&second) if first.is_ascii() => spellings(second),
                _ => ByteSet::EMPTY.complement(),
            });
        }
        if charsets.contains(&crate::Charset::JS) {
            seconds = seconds.with(b"u");
        }
        let before = TOKEN_ENDS.with(&[b'?', b'#', query.syntax.separator]).union(NON_ASCII);
        Some(Self { sets: [before, firsts, seconds], prefixes })
    }

    /// A filter for the records that `editor` can change.
    pub fn of_edits(Editor { query, edits }: &Editor) -> Option<Self> {
        let acts_on_any = edits.keep.is_some() || edits.sorts;
        let is_by_name = !acts_on_any && edits.assignments.is_empty() && edits.drop_at.is_empty();
        Self::new(query, edits.drop.prefixes().chain(edits.follow.prefixes()))
            .filter(|_| is_by_name)
    }

    /// The first index from `from` on at which a name may start, or which has a backslash, since an
    /// escape of a log can spell anything. The start of a record needs [`Filter::may_start`] too.
    #[inline]
    pub fn find(&self, batch: &[u8], mut from: usize) -> Option<usize> {
        loop {
            from += find_triple(&self.sets, b'\\', &batch[from..])?;
            let rest = &batch[from..];
            if rest[0] == b'\\' || self.prefixes.iter().any(|prefix| may_spell(rest, prefix)) {
                return Some(from);
            }
        }
    }

    /// In a plain URL, calls `test` on each pair that the filter stops in until it gives something.
    /// `stop` is not past the first stop.
    #[inline(always)]
    pub fn find_pair<T>(
        &self,
        pairs: &Pairs,
        mut stop: usize,
        test: impl Fn(&Pairs) -> Option<T>,
    ) -> Option<T> {
        let mut rest = pairs.span.clone()?;
        while stop < rest.end {
            if stop >= rest.start {
                let pair = pairs.around(stop, rest.clone());
                if let Some(found) = test(&pair) {
                    return Some(found);
                }
                rest.start = pair.span?.end + 1;
            }
            // The search starts at the `?` or the separator, which it needs to see before a name.
            stop = self.find(pairs.text, rest.start - 1)?.max(rest.start);
        }
        None
    }

    /// Whether `editor`, which this filter was made for, may change a record that it stops in.
    #[inline(always)]
    pub fn may_change(&self, Editor { query, edits }: &Editor, record: &[u8], stop: usize) -> bool {
        let is_named = |pair: &Pairs| {
            let name = pair.name(&pair.fields().next()?);
            (edits.drop.matches(&name) || edits.follow.matches(&name)).then_some(())
        };
        query.finder.plain(record).is_none_or(|link| {
            self.find_pair(&query.syntax.pairs(record, &link.layout), stop, is_named).is_some()
        })
    }

    /// Whether `record` may start with a name, as bare pairs do.
    #[inline(always)]
    pub fn may_start(&self, record: &[u8]) -> bool {
        record.first().is_some_and(|&first| self.sets[1].contains(first))
            && record.get(1).is_none_or(|&second| self.sets[2].contains(second))
    }
}

/// Whether `text` may start with `prefix` once it is decoded, in any ASCII case. It need not see
/// through a backslash, as the filter stops at each of those.
#[inline]
fn may_spell(mut text: &[u8], prefix: &[u8]) -> bool {
    let digit = |byte: u8| char::from(byte).to_digit(16).unwrap_or(0) as u8;
    for wanted in prefix.iter().take_while(|&&byte| SIMPLE.contains(byte)) {
        let (byte, rest) = match *text {
            [b'%', b'u', ..] => return true,
            [b'%', high, low, ref rest @ ..] => (digit(high) << 4 | digit(low), rest),
            [byte, ref rest @ ..] => (byte, rest),
            [] => return false,
        };
        if !byte.eq_ignore_ascii_case(wanted) {
            return false;
        }
        text = rest;
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_passes_records_that_only_look_alike() {
        let filter = Filter::new(&Query::new(), [&b"id"[..]]).unwrap();
        let others = b"https://example.com/video/id?uid=1&i=%3D&x_id=%22a&q=%D0%6A&i4\n".repeat(9);
        assert_eq!(filter.find(&others, 0), None);
        for name in ["id", "ID", "i%64", "%69d"] {
            let batch = [&others, &b"/?"[..], name.as_bytes(), b"=1"].concat();
            assert_eq!(filter.find(&batch, 0), Some(others.len() + 2));
        }
    }
}
