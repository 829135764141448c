//! `query` on a chunk: each row becomes a list of structs with a `name` and a `value`.

use std::sync::Arc;

use arrow_array::builder::LargeStringBuilder;
use arrow_array::{ArrayRef, LargeListArray, StructArray};
use arrow_buffer::{NullBufferBuilder, OffsetBufferBuilder};
use arrow_data::ArrayData;
use arrow_schema::{DataType, Field};
use urlesc::Query;

use super::source::Source;
use super::{Stop, dictionary};
use crate::fault::Fault;
use crate::work;

/// With `nulls`, a row with a fault becomes null.
pub fn convert(query: &Query, nulls: bool, chunk: &ArrayData) -> Result<ArrayData, Stop> {
    let (records, keys) = match (chunk.data_type(), chunk.child_data()) {
        (DataType::Dictionary(..), [values]) => (values, Some(dictionary::keys(chunk))),
        _ => (chunk, None),
    };
    let (source, len) = (Source::new(records)?, chunk.len());
    let (mut names, mut values) = (LargeStringBuilder::new(), LargeStringBuilder::new());
    let (mut offsets, mut filled) = (OffsetBufferBuilder::new(len), NullBufferBuilder::new(len));
    for row in 0..len {
        let key = keys.as_ref().map_or(Some(row), |keys| keys[row]);
        let key = key.filter(|&key| key >= records.len() || records.is_valid(key));
        let pairs = match key.map(|key| source.row(key)) {
            None => None,
            Some(None) => return Err(Stop::Fault { fault: Fault::BadLayout, row, input: vec![] }),
            Some(Some(record)) => match work::pairs(query, record) {
                Err(fault) if !nulls => {
                    return Err(Stop::Fault { fault, row, input: record.into() });
                }
                pairs => pairs.ok(),
            },
        };
        filled.append(pairs.is_some());
        offsets.push_length(pairs.as_ref().map_or(0, Vec::len));
        for (name, value) in pairs.into_iter().flatten() {
            names.append_value(name);
            values.append_value(value);
        }
    }
    let member = |name, mut texts: LargeStringBuilder| {
        (
            Arc::new(Field::new(name, DataType::LargeUtf8, true)),
            Arc::new(texts.finish()) as ArrayRef,
        )
    };
    let pairs: ArrayRef =
        Arc::new(StructArray::from(vec![member("name", names), member("value", values)]));
    let item = Arc::new(Field::new_list_field(pairs.data_type().clone(), true));
    Ok(LargeListArray::new(item, offsets.finish(), pairs, filled.finish()).into())
}
