//! The calls into the library, for one value and for a batch of rows. Nothing here needs the GIL.

use std::borrow::Cow;

use urlesc::inspect::Inspector;
use urlesc::{Convert, Decoder, Dropper, Encoder, Errors, Fixer, Hidden, Query, Rows, Shower};

use crate::fault::Fault;

pub enum Work {
    Encode(Encoder),
    Decode(Decoder),
    DecodeBytes(Decoder),
    Fix(Fixer),
    Show(Shower),
    Pairs(Query),
    Param(Query, String),
    Drop(Dropper, Errors),
    Inspect(Inspector),
}

pub type Pair<'a> = (Cow<'a, str>, Cow<'a, str>);

pub enum Answer<'a> {
    Text(Cow<'a, str>),
    Bytes(Cow<'a, [u8]>),
    Json(String),
    Pairs(Vec<Pair<'a>>),
    Absent,
}

/// A row of a batch that has no result, and its fault if it has one.
pub type Gap = (usize, Option<Fault>);

impl Work {
    pub fn on_text<'a>(&self, value: &'a str) -> Result<Answer<'a>, Fault> {
        Ok(match self {
            Self::Encode(encoder) => Answer::Text(encoder.encode(value)?),
            Self::Decode(decoder) => Answer::Text(decoder.decode(value)?),
            Self::DecodeBytes(decoder) => Answer::Bytes(decoder.to_bytes(value.as_bytes())?),
            Self::Fix(fixer) => Answer::Text(fixer.fix(value)?),
            Self::Show(shower) => Answer::Text(shower.show(value)),
            Self::Drop(dropper, _) => Answer::Text(dropper.apply(value)),
            Self::Pairs(query) => Answer::Pairs(query.pairs(value).collect::<Result<_, _>>()?),
            Self::Param(query, name) => {
                query.get(value, name)?.map_or(Answer::Absent, Answer::Text)
            }
            Self::Inspect(inspector) => report(inspector, value)?,
        })
    }

    pub fn on_bytes<'a>(&self, value: &'a [u8]) -> Result<Answer<'a>, Fault> {
        Ok(match self {
            Self::Encode(encoder) => Answer::Text(encoder.to_text(value)?),
            Self::Decode(decoder) => Answer::Text(decoder.to_text(value)?),
            Self::DecodeBytes(decoder) => Answer::Bytes(decoder.to_bytes(value)?),
            Self::Fix(fixer) => Answer::Text(fixer.to_text(value)?),
            Self::Show(shower) => Answer::Text(shower.to_text(value)?),
            Self::Drop(dropper, errors) => Answer::Text(match (utf8(value), errors) {
                (Ok(text), _) => dropper.apply(text),
                (_, Errors::Keep) => {
                    Hidden::Nothing.escape(&dropper.to_bytes(value)?).into_owned().into()
                }
                (_, Errors::Replace) => {
                    String::from_utf8_lossy(&dropper.to_bytes(value)?).into_owned().into()
                }
                (Err(fault), _) => return Err(fault),
            }),
            Self::Pairs(query) => Answer::Pairs(pairs(query, value)?),
            Self::Param(query, name) => match query.find(value, name) {
                Some(field) => Answer::Text(field_text(query, value, field.value)?),
                None => Answer::Absent,
            },
            Self::Inspect(inspector) => report(inspector, &Hidden::Nothing.escape(value))?,
        })
    }

    /// Appends the rows `values[offsets[i]..offsets[i + 1]]` to `out`, and lists those left empty.
    /// Each row is UTF-8, unless [`Work::gives_bytes`].
    pub fn on_rows(&self, values: &[u8], offsets: &[usize], out: &mut Rows, gaps: &mut Vec<Gap>) {
        match self {
            Self::Encode(encoder) => encoder.append_rows(values, offsets, out),
            Self::Decode(decoder) | Self::DecodeBytes(decoder) => {
                decoder.append_rows(values, offsets, out);
            }
            Self::Fix(fixer) => fixer.append_rows(values, offsets, out),
            Self::Show(shower) => shower.append_rows(values, offsets, out),
            _ => {
                for (row, span) in offsets.windows(2).enumerate() {
                    let value = values.get(span[0]..span[1]).ok_or(Fault::BadLayout);
                    match value.and_then(|value| self.on_bytes(value)) {
                        Ok(Answer::Text(text)) => out.values.extend(text.as_bytes()),
                        Ok(Answer::Json(text)) => out.values.extend(text.as_bytes()),
                        other => gaps.push((row, other.err())),
                    }
                    out.ends.push(out.values.len());
                }
            }
        }
        gaps.extend(out.failures.drain(..).map(|(row, error)| (row, Some(error.into()))));
    }

    pub fn gives_bytes(&self) -> bool {
        matches!(self, Self::DecodeBytes(_))
    }
}

pub fn pairs<'a>(query: &Query, record: &'a [u8]) -> Result<Vec<Pair<'a>>, Fault> {
    if let Ok(text) = utf8(record) {
        return Ok(query.pairs(text).collect::<Result<_, _>>()?);
    }
    let text = |span| field_text(query, record, span);
    query.fields(record).map(|field| Ok((text(field.name)?, text(field.value)?))).collect()
}

/// A name or a value, from a record that need not be UTF-8.
fn field_text(
    query: &Query,
    record: &[u8],
    span: std::ops::Range<usize>,
) -> Result<Cow<'static, str>, Fault> {
    let mut text = Vec::new();
    query.report(record, span, &mut text, &mut |_| ())?;
    owned_utf8(text)
}

fn report(inspector: &Inspector, url: &str) -> Result<Answer<'static>, Fault> {
    // A report holds only strings, numbers and lists, which always serialise.
    Ok(Answer::Json(serde_json::to_string(&inspector.inspect(url)?).unwrap_or_default()))
}

fn utf8(bytes: &[u8]) -> Result<&str, Fault> {
    simdutf8::compat::from_utf8(bytes).map_err(|error| Fault::NotText(error.valid_up_to()))
}

fn owned_utf8(bytes: Vec<u8>) -> Result<Cow<'static, str>, Fault> {
    let text = String::from_utf8(bytes);
    text.map(Cow::Owned).map_err(|error| Fault::NotText(error.utf8_error().valid_up_to()))
}
