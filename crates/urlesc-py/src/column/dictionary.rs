//! Dictionary chunks: each distinct value is converted once, however many chunks share it.

use std::collections::HashMap;

use arrow_array::types::ArrowDictionaryKeyType;
use arrow_array::{
    Array, ArrayRef, DictionaryArray, PrimitiveArray, downcast_dictionary_array, make_array,
};
use arrow_buffer::ArrowNativeType;
use arrow_data::{ArrayData, transform::MutableArrayData};

use super::source::Source;
use super::{Stop, Width, text};
use crate::fault::Fault;
use crate::job::Job;

/// The dictionaries of a column: how many chunks have yet to use each, and its result until then.
pub struct Dictionaries(HashMap<Address, (usize, Option<Converted>)>);

/// Where a dictionary lies in memory. Comparing values would take as long as converting them.
#[derive(PartialEq, Eq, Hash)]
struct Address {
    buffers: Vec<*const u8>,
    nulls: Option<(*const u8, usize)>,
    offset: usize,
    len: usize,
}

struct Converted {
    values: ArrayRef,
    /// Where each old value went, or `None` if it has no result.
    new_keys: Vec<Option<usize>>,
    /// Whether a value with no result is known to be no error.
    is_cleared: Vec<bool>,
}

impl Dictionaries {
    pub fn of(chunks: &[ArrayData]) -> Self {
        let mut uses: HashMap<_, (usize, _)> = HashMap::new();
        for values in chunks.iter().flat_map(ArrayData::child_data) {
            uses.entry(Address::of(values)).or_default().0 += 1;
        }
        Self(uses)
    }

    pub fn convert(
        &mut self,
        job: &Job,
        chunk: &ArrayData,
        width: Width,
    ) -> Result<ArrayData, Stop> {
        let [values] = chunk.child_data() else { return Err(Stop::Unsupported) };
        let (uses, kept) = self.0.entry(Address::of(values)).or_default();
        let mut converted = kept.take().map_or_else(|| Converted::new(job, values, width), Ok)?;
        let chunk = &make_array(chunk.clone());
        let result = downcast_dictionary_array!(
            chunk => rekey(job, chunk, values, &mut converted),
            _ => Err(Stop::Unsupported)
        );
        *uses -= 1;
        *kept = (*uses > 0).then_some(converted);
        result
    }
}

impl Address {
    fn of(values: &ArrayData) -> Self {
        Self {
            buffers: values.buffers().iter().map(|buffer| buffer.as_ptr()).collect(),
            nulls: values.nulls().map(|nulls| (nulls.buffer().as_ptr(), nulls.offset())),
            offset: values.offset(),
            len: values.len(),
        }
    }
}

impl Converted {
    fn new(job: &Job, values: &ArrayData, width: Width) -> Result<Self, Stop> {
        // A fault counts only if a row has that value, so it starts as a null.
        let (distinct, new_keys) = distinct(&text::convert(&job.work, true, values, width)?)?;
        Ok(Self {
            values: make_array(distinct),
            new_keys,
            is_cleared: vec![job.nulls; values.len()],
        })
    }
}

/// Which value each row has, or `None` for a null.
pub fn keys(chunk: &ArrayData) -> Vec<Option<usize>> {
    let chunk = &make_array(chunk.clone());
    downcast_dictionary_array!(chunk => chunk.keys_iter().collect(), _ => Vec::new())
}

fn rekey<K: ArrowDictionaryKeyType>(
    job: &Job,
    chunk: &DictionaryArray<K>,
    values: &ArrayData,
    Converted { values: results, new_keys, is_cleared }: &mut Converted,
) -> Result<ArrayData, Stop> {
    let source = Source::new(values)?;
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
    let result = DictionaryArray::try_new(keys, results.clone());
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
