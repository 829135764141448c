//! Telling a table from a list. An operation that rewrites whole lines would damage a table's other
//! cells, or take them for part of a URL.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::csv::{self, SEPARATORS};
use crate::record::{Finder, Record, starts_with_url};

/// A header has no more rows than this above it, when no name says which row it is.
const MAX_TITLE_ROWS: usize = 20;

/// What the start of a text shows it to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Likeness {
    /// It has a header of several cells and no URL, perhaps under a title, above a row of as many
    /// cells of which one is a URL.
    Table,
    /// It has no such header, as far as it goes.
    List,
    /// Its last row could be such a header, so the next one will tell.
    Undecided,
}

/// Whether `start` is that of a table. `at_end` says that no more follows.
pub fn likeness(start: &[u8], at_end: bool) -> Likeness {
    let declared = csv::declared_separator(start);
    let separators = SEPARATORS.into_iter().chain(declared);
    let each: Vec<_> = separators.map(|separator| likeness_by(start, separator, at_end)).collect();
    let likeliest = [Likeness::Table, Likeness::Undecided].into_iter().find(|it| each.contains(it));
    likeliest.unwrap_or(Likeness::List)
}

fn likeness_by(start: &[u8], separator: u8, at_end: bool) -> Likeness {
    let (mut widths, mut count) = (Vec::new(), 0);
    for (row, cells) in csv::filled_rows(start, separator, at_end).take(MAX_TITLE_ROWS) {
        count += 1;
        if cells.iter().any(|cell| is_url_cell(cell)) && widths.contains(&cells.len()) {
            return Likeness::Table;
        } else if is_url_cell(row) {
            return Likeness::List;
        } else if cells.len() > 1 && !has_url(row) {
            widths.push(cells.len());
        } else if widths.last() != Some(&cells.len()) {
            widths.clear();
        }
    }
    let may_go_on = !at_end && count < MAX_TITLE_ROWS;
    if may_go_on && !widths.is_empty() { Likeness::Undecided } else { Likeness::List }
}

/// Whether most of the first rows of `start` have several cells.
pub fn has_several_columns(start: &[u8], at_end: bool) -> bool {
    SEPARATORS.into_iter().chain(csv::declared_separator(start)).any(|separator| {
        let rows = csv::filled_rows(start, separator, at_end).take(MAX_TITLE_ROWS);
        let (wide, all) = rows
            .fold((0, 0), |(wide, all), (_, cells)| (wide + usize::from(cells.len() > 1), all + 1));
        2 * wide > all
    })
}

/// Whether a cell is plainly a URL, which the name of a column is not.
pub fn is_url_cell(cell: &[u8]) -> bool {
    let cell = cell.trim_ascii();
    let has_query = || {
        memchr::memchr(b'?', cell)
            .is_some_and(|at| !cell[..at].contains(&b' ') && cell[at..].contains(&b'='))
    };
    starts_with_url(cell)
        || cell.starts_with(b"www.")
        || !cell.iter().any(|byte| b"\",;\t|".contains(byte)) && has_query()
}

fn has_url(row: &[u8]) -> bool {
    let mut found = false;
    // A lone slash is prose, as in the header `Source / Medium`.
    Finder { record: Record::Line, ..Finder::DEFAULT }.search(row, &mut |link| {
        found |= link.text != b"/";
        ControlFlow::Continue(())
    });
    found
}
