//! Finds the header: the first row that has the column's name.

use anyhow::{Result, bail};

use super::row::{self, Row};
use crate::input::Input;

/// Nothing is written until the header is found, so the search must end.
const MAX_ROWS: usize = 1000;
const MAX_LEN: usize = 1 << 20;
const SEPARATORS: [u8; 3] = [b',', b';', b'\t'];

pub struct Header {
    /// Counted from the start of the input.
    pub row: Row,
    /// `None` under a header of one cell.
    pub separator: Option<u8>,
    pub column: usize,
    pub width: usize,
}

/// One way to split a row.
struct Candidate {
    row: Row,
    separator: u8,
    names: Vec<String>,
}

impl Candidate {
    fn all(text: &[u8], at_end: bool) -> impl Iterator<Item = Self> {
        SEPARATORS.into_iter().filter_map(move |separator| {
            let mut names = Vec::new();
            let row = row::split(text, Some(separator), at_end, |cell| {
                names.push(
                    String::from_utf8_lossy(&row::unquote(text[cell].trim_ascii_start()))
                        .trim()
                        .to_owned(),
                );
            })?;
            Some(Self { row, separator, names })
        })
    }

    /// The columns with this name; with several, only those that also have its case.
    fn columns(&self, name: &str) -> Vec<usize> {
        let matching = |is_same: &dyn Fn(&str) -> bool| -> Vec<usize> {
            (0..self.names.len()).filter(|&index| is_same(&self.names[index])).collect()
        };
        let (exact, lower) = (matching(&|other| other == name), name.to_lowercase());
        if exact.is_empty() { matching(&|other| other.to_lowercase() == lower) } else { exact }
    }
}

impl Header {
    pub fn find(input: &mut Input, name: &str) -> Result<Self> {
        let (name, mut start, mut at_end) = (name.trim(), 0, false);
        let (mut rows, mut widest) = (0, Vec::new());
        while rows < MAX_ROWS {
            let candidates = Candidate::all(&input.pending()[start..], at_end);
            let rank = |candidate: &Candidate| {
                (!candidate.columns(name).is_empty(), candidate.names.len())
            };
            let Some(best) = candidates.max_by_key(rank) else {
                if at_end || input.pending().len() > MAX_LEN {
                    break;
                }
                at_end = input.read_more()? == 0;
                continue;
            };
            let (row, width) =
                (Row { end: start + best.row.end, next: start + best.row.next }, best.names.len());
            match best.columns(name)[..] {
                [] => {}
                [column] => {
                    return Ok(Self {
                        row,
                        separator: (width > 1).then_some(best.separator),
                        column,
                        width,
                    });
                }
                _ => bail!("{} has several columns named {name:?}; rename all but one", input.name),
            }
            // The header is likely to be the first of the fullest rows near the top.
            let filled: Vec<String> =
                best.names.into_iter().filter(|name| !name.is_empty()).collect();
            if rows < 10 && filled.len() > widest.len() {
                widest = filled;
            }
            (start, rows) = (row.next, rows + 1);
        }
        if widest.is_empty() {
            bail!("{} has no header row with the column {name:?}", input.name);
        }
        let listed: Vec<_> = widest.iter().take(50).map(|name| format!("\"{name:.40}\"")).collect();
        bail!("{} has no column {name:?}; its columns are {}", input.name, listed.join(", "))
    }
}
