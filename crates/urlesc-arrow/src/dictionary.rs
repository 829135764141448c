//! Dictionary chunks: each distinct value is converted once, however many chunks share it.

use std::collections::HashMap;

use arrow_array::types::ArrowDictionaryKeyType;
use arrow_array::{
    Array, ArrayRef, DictionaryArray, PrimitiveArray, downcast_dictionary_array, make_array,
};
use arrow_buffer::ArrowNativeType;
use arrow_data::{ArrayData, transform::MutableArrayData};
use urlesc::op::Columns;

use crate::error::Error;
use crate::source::Source;
use crate::task::Task;

const ROWS_BETWEEN_CHECKS: usize = 1 << 14;

/// For each dictionary of a column: how many chunks have yet to use it, and its result until then.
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
    /// Whether a value with no result may have a fault that must be reported.
    may_fail: Vec<bool>,
}

impl Dictionaries {
    pub fn of(chunks: &[ArrayData]) -> Self {
        let mut uses: HashMap<_, (usize, _)> = HashMap::new();
        for values in chunks.iter().flat_map(ArrayData::child_data) {
            uses.entry(Address::of(values)).or_default().0 += 1;
        }
        Self(uses)
    }

    pub fn convert(&mut self, task: Task, chunk: &ArrayData) -> Result<ArrayData, Error> {
        chunk.validate().map_err(|_| Error::Malformed { row: 0 })?;
        let values = &chunk.child_data()[0];
        let source = Source::new(values)?;
        let (uses, kept) = self.0.entry(Address::of(values)).or_default();
        let mut converted = kept.take().map_or_else(|| Converted::new(task, &source), Ok)?;
        let chunk = &make_array(chunk.clone());
        let result = downcast_dictionary_array!(
            chunk => converted.rekey(task, chunk, &source),
            other => Err(Error::Unsupported(other.clone()))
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
    /// Leaves out nulls and repeats, which pandas refuses as categories: `a%20b` and `a b` decode
    /// alike. A fault counts only if a row has that value, so here it is a null.
    fn new(task: Task, source: &Source) -> Result<Self, Error> {
        let results = Task { null_on_fault: true, ..task }.convert(source)?;
        let (rows, mut distinct) =
            (Source::new(&results)?, MutableArrayData::new(vec![&results], false, 0));
        let (mut places, mut new_keys) = (HashMap::new(), Vec::with_capacity(source.len));
        for key in 0..source.len {
            if key % ROWS_BETWEEN_CHECKS == 0 {
                task.check_interrupt()?;
            }
            let value = rows.is_valid(key).then(|| rows.row(key)).transpose()?;
            let place = value.map(|value| *places.entry(value).or_insert(distinct.len()));
            if place == Some(distinct.len()) {
                distinct.try_extend(0, key, key + 1).map_err(|_| Error::TooLong)?;
            }
            new_keys.push(place);
        }
        let may_fail = (0..source.len).map(|key| !task.null_on_fault && source.is_valid(key));
        Ok(Self { values: make_array(distinct.freeze()), new_keys, may_fail: may_fail.collect() })
    }

    fn rekey<K: ArrowDictionaryKeyType>(
        &mut self,
        task: Task,
        chunk: &DictionaryArray<K>,
        source: &Source,
    ) -> Result<ArrayData, Error> {
        let keys = chunk.keys_iter().enumerate().map(|(row, key)| {
            if row % ROWS_BETWEEN_CHECKS == 0 {
                task.check_interrupt()?;
            }
            let Some(key) = key else { return Ok(None) };
            let new_key = *self.new_keys.get(key).ok_or(Error::Malformed { row })?;
            if new_key.is_none() && std::mem::take(&mut self.may_fail[key]) {
                let input = source.row(key)?;
                let mut out = Columns::default();
                task.operation.rows(input, &[0, input.len()], &mut out);
                if let Some(&(_, error)) = out.failures.first() {
                    return Err(Error::Fault { row, input: input.into(), error });
                }
            }
            Ok(new_key.map(K::Native::usize_as))
        });
        let keys = keys.collect::<Result<PrimitiveArray<K>, _>>()?;
        let result = DictionaryArray::try_new(keys, self.values.clone());
        result.map(ArrayData::from).map_err(|_| Error::Malformed { row: 0 })
    }
}
