//! Where a stream may be cut, so that the result does not depend on where its chunks end.

use crate::charset::Charset;
use crate::charset::units::{Units, WORD_BREAKS};

/// A stream judges a word up to this long as a whole. A longer one is cut between characters.
const LOOK_AHEAD: usize = 1024;
/// What is left of a long word after a cut: enough to open with four characters again.
const MARGIN: usize = 128;

/// Before a `%XX` or `%uXXXX` that may be incomplete.
pub(super) fn escapes(pending: &[u8]) -> usize {
    let tail = pending.len().saturating_sub(5);
    memchr::memrchr(b'%', &pending[tail..]).map_or(pending.len(), |at| tail + at)
}

/// Between two characters of text that is to be encoded.
pub(super) fn raw_text(pending: &[u8]) -> usize {
    if pending.last().is_none_or(u8::is_ascii) {
        return pending.len();
    }
    let start = pending.len().saturating_sub(MARGIN);
    let mut cuts = Cuts::default();
    let mut at = start;
    for chunk in pending[start..].utf8_chunks() {
        chunk.valid().char_indices().for_each(|(index, c)| cuts.offer(at + index, Some(c)));
        at += chunk.valid().len();
        // The first bytes may be the end of a character, and the last the start of one.
        if (start + 3..pending.len().saturating_sub(3)).contains(&at) {
            cuts.offer(at, None);
        }
        at += chunk.invalid().len();
    }
    cuts.best(pending)
}

/// After the last word of encoded text.
pub(super) fn words(pending: &[u8], charset: Charset) -> usize {
    let tail = pending.len().saturating_sub(LOOK_AHEAD);
    if let Some(at) = pending[tail..].iter().rposition(|&byte| WORD_BREAKS.contains(byte)) {
        return tail + at + 1;
    }
    if pending.len() < 2 * LOOK_AHEAD {
        return 0;
    }
    let limit = pending.len() - MARGIN;
    let mut cuts = Cuts::default();
    let units =
        Units::new(&pending[..limit + MARGIN / 4], walk_start(pending, charset), charset, false);
    for (unit, span) in units.take_while(|(_, span)| span.start <= limit) {
        // A walk that starts in the middle of a character needs a few bytes to find its footing.
        if span.start >= tail + MARGIN {
            cuts.offer(span.start, unit.char());
        }
        if matches!(unit, crate::charset::units::Unit::Plain { .. }) && span.end > limit {
            return limit;
        }
    }
    cuts.best(pending)
}

/// In a double-byte charset, only a byte below `0` is sure to end a character.
#[cfg_attr(not(feature = "charset"), expect(unused_variables))]
fn walk_start(pending: &[u8], charset: Charset) -> usize {
    let near = pending.len() - LOOK_AHEAD;
    #[cfg(feature = "charset")]
    if charset.is_cjk() {
        let is_low = |&at: &usize| {
            crate::codec::escapes::escape_at(pending, at).unwrap_or(pending[at]) < b'0'
        };
        return (0..near).rev().find(is_low).unwrap_or(0);
    }
    near
}

/// The last cut offered that parts no joiner from its neighbours, or else the last of all.
#[derive(Default)]
struct Cuts {
    clean: usize,
    any: usize,
    may_cut_next: bool,
}

impl Cuts {
    /// Offers the place before a character. The first offer only tells what stands before the second.
    #[cfg_attr(not(feature = "charset"), expect(unused_variables))]
    fn offer(&mut self, at: usize, c: Option<char>) {
        #[cfg(feature = "charset")]
        let stands_alone = !c.is_some_and(crate::charset::hidden::needs_neighbours);
        #[cfg(not(feature = "charset"))]
        let stands_alone = true;
        if self.may_cut_next && stands_alone {
            self.clean = at;
        }
        (self.any, self.may_cut_next) = (at, stands_alone);
    }

    fn best(&self, pending: &[u8]) -> usize {
        if self.clean == 0 && pending.len() >= LOOK_AHEAD { self.any } else { self.clean }
    }
}
