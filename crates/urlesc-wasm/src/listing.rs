//! A part of a list of any length. The page shows its start, and the rest in pages on request.

use serde::{Deserialize, Serialize};

use crate::text::{Line, start_of};

pub const PAGE_LEN: usize = 100;
/// A list that takes work for each line is made from this much text, unless the user asks for more.
const MAX_UNASKED_LEN: usize = 64 << 10;
/// A longer line is not read unasked at all.
const MAX_UNASKED_LINE_LEN: usize = 1 << 20;

/// The page, from 0, of each list that the user has opened.
#[derive(Deserialize)]
pub struct Pages {
    pub faults: Option<usize>,
    pub findings: Option<usize>,
    pub pairs: Option<usize>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Listing<T> {
    pub items: Vec<T>,
    /// `None` for a start that is shorter than a page.
    page: Option<usize>,
    /// How many items precede and follow these.
    before: usize,
    after: usize,
    /// Some of the text has not been read, so more may follow.
    is_partial: bool,
    #[serde(skip)]
    room: usize,
}

impl<T> Listing<T> {
    /// Until a page is asked for, it takes `start_len` items.
    pub fn new(page: Option<usize>, start_len: usize) -> Self {
        let room = if page.is_some() { PAGE_LEN } else { start_len };
        Self { items: Vec::new(), page, before: 0, after: 0, is_partial: false, room }
    }

    /// Whether all items of earlier pages have been passed.
    pub fn has_begun(&self) -> bool {
        self.before == self.page.unwrap_or(0) * PAGE_LEN
    }

    /// Counts the next item, and makes it if it is shown.
    pub fn push(&mut self, make: impl FnOnce() -> T) {
        if !self.has_begun() {
            self.before += 1;
        } else if self.items.len() == self.room {
            self.after += 1;
        } else {
            self.items.push(make());
            if self.items.len() == PAGE_LEN {
                self.page.get_or_insert(0);
            }
        }
    }

    /// As much of `input` as can be reached. It saves the search for the end of a huge line.
    pub fn reachable_start<'a>(&self, input: &'a str) -> &'a str {
        const PAST_ANY_LINE: usize = MAX_UNASKED_LEN + MAX_UNASKED_LINE_LEN + 8;
        if self.page.is_some() { input } else { start_of(input, PAST_ANY_LINE) }
    }

    /// Whether to go on to this line.
    pub fn reaches(&mut self, line: Line) -> bool {
        let is_asked_for = self.page.is_some() && self.items.len() < self.room;
        let is_cheap = line.start <= MAX_UNASKED_LEN && line.text.len() <= MAX_UNASKED_LINE_LEN;
        self.is_partial = !(is_asked_for || is_cheap);
        !self.is_partial
    }
}

impl<T> Default for Listing<T> {
    fn default() -> Self {
        Self::new(None, 0)
    }
}
