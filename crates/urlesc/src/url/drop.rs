//! Removing pairs from a query, and leaving every other byte as it was.

use alloc::{borrow::Cow, string::String, vec::Vec};

use wildmatch::WildMatch;

use super::{Query, fields::queries};
use crate::codec::{Convert, Core, Error, Faults, Out, owned_text};

/// Removes the pairs whose decoded name matches a pattern, in which `*` is any text and `?` any one
/// character. Each pair takes one separator with it, and the last takes the `?`.
/// [`Convert`] has its other outputs.
///
/// ```
/// use urlesc::{Dropper, Query};
///
/// let trackers = Dropper::new(Query::new(), ["utm_*", "gclid"]);
/// assert_eq!(trackers.apply("/p?utm_source=x&id=%7e&gclid=1#top"), "/p?id=%7e#top");
/// ```
#[derive(Clone, Debug)]
pub struct Dropper {
    query: Query,
    patterns: Vec<WildMatch>,
}

impl Dropper {
    /// Reads records as `query` does.
    pub fn new(query: Query, patterns: impl IntoIterator<Item: AsRef<str>>) -> Self {
        let patterns =
            patterns.into_iter().map(|pattern| WildMatch::new(pattern.as_ref())).collect();
        Self { query, patterns }
    }

    /// The record without the pairs, borrowed when it has none of them.
    pub fn apply<'a>(&self, record: &'a str) -> Cow<'a, str> {
        // Every cut is at an ASCII byte, so text stays text.
        owned_text(self, record).unwrap_or_default()
    }

    fn drops(&self, name: &[u8]) -> bool {
        let name = String::from_utf8_lossy(name);
        self.patterns.iter().any(|pattern| pattern.matches(&name))
    }
}

impl Convert for Dropper {}

impl Core for Dropper {
    fn write(&self, record: &[u8], out: &mut Out, _: Faults) -> Result<(), Error> {
        let mut copied = 0;
        for query in queries(record) {
            let has_mark = record[..query.start].ends_with(b"?");
            let (mut previous_end, mut kept_any) = (query.start, false);
            for field in self.query.split(record, query.clone()) {
                if !field.is_empty() && self.drops(&self.query.name(record, &field)) {
                    if kept_any {
                        out.push(&record[copied..previous_end]);
                        copied = field.value.end;
                    }
                } else if !kept_any {
                    // The fields before this one are gone, each with the separator after it.
                    out.push(&record[copied..query.start]);
                    (copied, kept_any) = (field.name.start, true);
                }
                previous_end = field.value.end;
            }
            if !kept_any {
                out.push(&record[copied..query.start - usize::from(has_mark)]);
                copied = query.end;
            }
        }
        out.push(&record[copied..]);
        Ok(())
    }

    fn warning(&self, input: &[u8]) -> Option<Error> {
        self.query.caution(input)
    }
}
