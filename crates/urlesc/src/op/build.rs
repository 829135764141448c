//! `build`: a URL or a form body from its pieces.

use alloc::{boxed::Box, format, string::String, vec::Vec};

use super::options::{Options, Refusal};
use crate::charset::Charset;
use crate::codec::{Error, ErrorKind, Set};
use crate::record::form_of;
use crate::url::build::{Builder, encode_pair};
use crate::url::{pairs::Form, parts::Head};
use crate::value::{Advice, Encoder, Name, Remedy, Space};

/// Why nothing could be assembled.
#[derive(Clone, Debug)]
pub enum BuildError {
    /// An option cannot be used.
    Refused(Refusal),
    /// A piece cannot be used.
    Faulty {
        /// The base, a segment, or `name=value`.
        input: String,
        /// The fault in it.
        error: Error,
        /// The fault in words.
        advice: Box<Advice>,
    },
}

impl From<Refusal> for BuildError {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl Options {
    /// Appends segments and pairs to `base`. With no base, the pairs make the body of a form, and the
    /// segments are not used.
    pub fn assemble(
        &self,
        base: Option<&str>,
        segments: &[String],
        pairs: &[(String, String)],
    ) -> Result<String, BuildError> {
        self.check_names()?;
        let charset = self.read(Name::Charset, Charset::of_page)?.unwrap_or_default();
        let (space, unmappable) =
            (self.parsed(Name::Space)?, self.parsed(Name::Unmappable)?.unwrap_or_default());
        let of_pair =
            |(name, value): &(String, String), error| faulty(&format!("{name}={value}"), error);
        let Some(base) = base else {
            let encoder = Encoder::new(Set::FORM)
                .charset(charset)
                .unmappable(unmappable)
                .space(space.unwrap_or(Space::Plus));
            let encode = |pair: &(String, String)| {
                encode_pair(&encoder, &pair.0, &pair.1).map_err(|error| of_pair(pair, error))
            };
            return Ok(pairs.iter().map(encode).collect::<Result<Vec<_>, _>>()?.join("&"));
        };
        let bytes = base.as_bytes();
        if base.contains('=') && form_of(bytes) == Form::Pairs && Head::split(bytes).scheme_end == 0
        {
            return Err(faulty(base, Error::new(ErrorKind::PairAsBase, 0..base.len())));
        }
        let mut url = Builder::with_policy(base, charset, space.unwrap_or_default(), unmappable)
            .map_err(|error| faulty(base, error))?;
        for segment in segments {
            url.segment(segment).map_err(|error| faulty(segment, error))?;
        }
        for pair in pairs {
            url.pair(&pair.0, &pair.1).map_err(|error| of_pair(pair, error))?;
        }
        Ok(format!("{url}"))
    }
}

fn faulty(input: &str, error: Error) -> BuildError {
    let mut advice = Advice::new(input.as_bytes(), error);
    match error.kind() {
        ErrorKind::Unmappable => {
            advice.alternative =
                Some((Remedy::choose(Name::Charset, "utf-8"), "if the site takes it"));
        }
        ErrorKind::JsUnicodeEscape => {
            advice.remedy = Remedy::Edit("pass it as a pair or a segment")
        }
        _ => {}
    }
    BuildError::Faulty { input: input.into(), error, advice: Box::new(advice) }
}
