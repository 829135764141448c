//! The inputs that are refused as a list, before any output, since the job would damage them.

use anyhow::{Result, bail};
use urlesc::op::{Likeness, Operation, Verb, has_cells, is_text_with_urls, likeness};

use crate::input::{Input, MAX_START_LEN};
use crate::job::Job;

/// How much of a file that is named as a table is looked at.
const SAMPLE_LEN: usize = 16 << 10;

/// Fails if the input is a table, whose other cells would be taken for part of a URL.
pub fn refuse_table(operation: &Operation, input: &mut Input) -> Result<()> {
    while (input.is_named_as_table || input.pending().is_empty())
        && input.pending().len() < SAMPLE_LEN
        && input.read_more()? > 0
    {}
    let is_table = loop {
        let (start, at_end) = (input.pending(), input.has_ended);
        match likeness(start, at_end) {
            Likeness::Undecided if start.len() < MAX_START_LEN => _ = input.read_more()?,
            found => {
                break found == Likeness::Table
                    || input.is_named_as_table && has_cells(start, at_end);
            }
        }
    };
    if is_table {
        bail!(
            "{} is a table, and its other cells would be damaged; name the column with `--column NAME` or \
             `--field N`, or use `--record url` if each line is one URL",
            input.name
        );
    } else if operation.would_take_cells(input.pending(), input.has_ended) {
        bail!(
            "{} may be a table with no header, and the edit would drop or move the cells after each URL; \
             use `--field 1` if it is one, or `--record url` if each line is one URL",
            input.name
        );
    }
    Ok(())
}

/// Fails if the result is about to replace the input, and could never be turned back into it.
pub fn refuse_in_place(job: &Job, input: &Input) -> Result<()> {
    let harm = match job.verb {
        Verb::Decode if input.is_named_as_table => {
            "is a table, and decoding it as lines could add cells; name the column with `--column NAME` or `--field N`"
        }
        Verb::Decode if input.is_named_as_json => {
            "is JSON, and a decoded quote would break it; make it readable with `show`"
        }
        Verb::Fix if job.operation.refuses_tables() && is_text_with_urls(input.pending()) => {
            "has other text around its URLs, which `fix` would escape too; use `--record url` if each line is one URL"
        }
        _ => return Ok(()),
    };
    bail!("{} {harm}, or write to another file", input.name)
}
