//! The table of pairs.

use serde::{Deserialize, Serialize};
use urlesc::Name;
use urlesc::op::{EditablePair, Operation, Refusal, Verb};

use crate::listing::{Listing, PAGE_LEN};
use crate::settings::Settings;
use crate::text::{Excerpt, Originals, lines, shown};

#[derive(Serialize)]
pub struct Row {
    pair: PairPlace,
    name: String,
    value: Excerpt,
}

/// What an edit needs to know of a pair.
#[derive(Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PairPlace {
    pub line: usize,
    pub in_fragment: bool,
    pub index: usize,
    /// In which to write its value. `None` if that cannot be edited.
    pub charset: Option<String>,
}

/// Reads the pairs of queries and of fragments.
pub struct Reader([Operation; 2]);

impl Reader {
    pub fn new(settings: &Settings) -> Result<Self, Refusal> {
        let mut options = settings.reading(Verb::Query);
        Ok(Self([options.operation()?, options.switch(Name::Fragment).operation()?]))
    }

    pub fn has_pairs(&self, line: &str, in_fragment: bool) -> bool {
        let mut has_any = false;
        self.0[usize::from(in_fragment)].for_each_pair(line, |_| has_any = true);
        has_any
    }

    pub fn rows(
        &self,
        input: &str,
        page: Option<usize>,
        originals: &mut Originals,
    ) -> Listing<Row> {
        let mut rows = Listing::new(page, PAGE_LEN);
        for line in lines(rows.reachable_start(input)) {
            if !rows.reaches(line) {
                break;
            }
            for (operation, in_fragment) in self.0.iter().zip([false, true]) {
                operation.for_each_pair(
                    line.text,
                    |EditablePair { index, name, value, charset, .. }| {
                        rows.push(|| {
                            let charset = charset.map(|charset| charset.name().into());
                            let pair = PairPlace { line: line.number, in_fragment, index, charset };
                            Row { pair, name: shown(&name), value: originals.excerpt(&value) }
                        });
                    },
                );
            }
        }
        rows
    }
}
