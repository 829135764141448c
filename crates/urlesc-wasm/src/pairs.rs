//! The table of a query's pairs.

use serde::Serialize;
use urlesc::{Errors, Query};

use crate::options::Options;
use crate::text::shown;

const MAX_ROWS: usize = 1000;
const MAX_LINES: usize = 10_000;
/// Rows stop once they hold this much text, which bounds the time to lay them out.
const MAX_TEXT_LEN: usize = 64 * 1024;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Pairs {
    rows: Vec<Row>,
    /// The input may have more pairs.
    is_partial: bool,
}

#[derive(Serialize)]
struct Row {
    line: usize,
    name: String,
    value: String,
}

impl Pairs {
    /// Reads each line as a record, by the form rules.
    pub fn new(input: &str, options: &Options) -> Self {
        let query = Query::new()
            .charsets(options.charsets())
            .html(options.reads_html())
            .errors(Errors::Keep);
        let (mut rows, mut text_len) = (Vec::new(), 0);
        for (line, record) in (1..).zip(input.lines()) {
            if line > MAX_LINES {
                return Self { rows, is_partial: true };
            }
            for (name, value) in query.pairs(record).flatten() {
                if rows.len() == MAX_ROWS || text_len > MAX_TEXT_LEN {
                    return Self { rows, is_partial: true };
                }
                let row = Row { line, name: shown(&name), value: shown(&value) };
                text_len += row.name.len() + row.value.len();
                rows.push(row);
            }
        }
        Self { rows, is_partial: false }
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }
}
