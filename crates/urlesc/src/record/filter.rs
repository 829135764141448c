//! Skips the records of a batch that cannot have a pair of some names.
//!
//! One vector pass looks for a byte that can stand before a name, followed by two that one of the
//! names can start with, plain or escaped. It may stop at a record that has no such pair, but never
//! passes one that has: the rules are then applied to that record as to any other.

use super::line::TOKEN_ENDS;
use super::{Editor, Query};
use crate::codec::hex::hex_digits;
use crate::codec::{ByteSet, kernel::find_triple};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Filter {
    /// What can stand before a name, as its first byte, and as its second.
    sets: [ByteSet; 3],
}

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
        for prefix in prefixes {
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
        Some(Self { sets: [before, firsts, seconds] })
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
    pub fn find(&self, batch: &[u8], from: usize) -> Option<usize> {
        find_triple(&self.sets, b'\\', &batch[from..]).map(|at| from + at)
    }

    /// Whether `record` may start with a name, as bare pairs do.
    #[inline(always)]
    pub fn may_start(&self, record: &[u8]) -> bool {
        record.first().is_some_and(|&first| self.sets[1].contains(first))
            && record.get(1).is_none_or(|&second| self.sets[2].contains(second))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_passes_records_that_only_look_alike() {
        let filter = Filter::new(&Query::new(), [&b"id"[..]]).unwrap();
        let others = b"https://example.com/video/id?uid=1&i=%3D&x_id=%22a\n".repeat(9);
        assert_eq!(filter.find(&others, 0), None);
        for name in ["id", "ID", "i%64", "%69d"] {
            let batch = [&others, &b"/?"[..], name.as_bytes(), b"=1"].concat();
            assert_eq!(filter.find(&batch, 0), Some(others.len() + 2));
        }
    }
}
