//! Dictionary chunks: each distinct value is converted once.

use std::collections::HashMap;

use arrow_array::types::ArrowDictionaryKeyType;
use arrow_array::{Array, DictionaryArray, PrimitiveArray, downcast_dictionary_array, make_array};
use arrow_buffer::ArrowNativeType;
use arrow_data::{ArrayData, transform::MutableArrayData};

use super::source::Source;
use super::{Stop, Width, text};
use crate::fault::Fault;
use crate::job::Job;

pub fn convert(job: &Job, chunk: &ArrayData, width: Width) -> Result<ArrayData, Stop> {
    let chunk = &make_array(chunk.clone());
    downcast_dictionary_array!(
        chunk => convert_keyed(job, chunk, width),
        _ => Err(Stop::Unsupported)
    )
}

/// Which value each row has, or `None` for a null.
pub fn keys(chunk: &ArrayData) -> Vec<Option<usize>> {
    let chunk = &make_array(chunk.clone());
    downcast_dictionary_array!(chunk => chunk.keys_iter().collect(), _ => Vec::new())
}

fn convert_keyed<K: ArrowDictionaryKeyType>(
    job: &Job,
    chunk: &DictionaryArray<K>,
    width: Width,
) -> Result<ArrayData, Stop> {
    let values = chunk.values().to_data();
    let source = Source::new(&values)?;
    // A fault counts only if a row has that value, so it starts as a null.
    let results = text::convert(&job.work, true, &values, width)?;
    let (distinct, new_keys) = distinct(&results)?;
    let mut is_cleared = vec![job.nulls; values.len()];
    let keys = chunk.keys_iter().enumerate().map(|(row, key)| {
        let Some(key) = key else { return Ok(None) };
        let stop = |fault, input: &[u8]| Stop::Fault { fault, row, input: input.into() };
        let new_key = *new_keys.get(key).ok_or_else(|| stop(Fault::BadLayout, &[]))?;
        if new_key.is_none() && values.is_valid(key) && !is_cleared[key] {
            let input = source.row(key).ok_or_else(|| stop(Fault::BadLayout, &[]))?;
            job.work.on_bytes(input).map_err(|fault| stop(fault, input))?;
            is_cleared[key] = true;
        }
        Ok(new_key.map(K::Native::usize_as))
    });
    let keys = keys.collect::<Result<PrimitiveArray<K>, _>>()?;
    let result = DictionaryArray::try_new(keys, make_array(distinct));
    result.map(ArrayData::from).map_err(|_| Stop::Unsupported)
}

/// The values without nulls and repeats, which pandas refuses as categories, and where each went.
/// `a%20b` and `a b` decode alike.
fn distinct(values: &ArrayData) -> Result<(ArrayData, Vec<Option<usize>>), Stop> {
    let source = Source::new(values)?;
    let (mut kept, mut places) = (MutableArrayData::new(vec![values], false, 0), HashMap::new());
    let mut new_keys = Vec::with_capacity(values.len());
    for key in 0..values.len() {
        let value = source.row(key).filter(|_| values.is_valid(key));
        let place = value.map(|value| *places.entry(value).or_insert(kept.len()));
        if place == Some(kept.len()) {
            kept.try_extend(0, key, key + 1).map_err(|_| Stop::Overflow)?;
        }
        new_keys.push(place);
    }
    Ok((kept.freeze(), new_keys))
}
