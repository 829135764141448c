//! Python values in, Python values out.

use std::borrow::Cow;

use pyo3::exceptions::PyUnicodeEncodeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyFloat, PyList, PyString};
use urlesc::Charsets;

use crate::argument::wrong_type;
use crate::column::{self, Chunk};
use crate::fault::{Complaint, Fault};
use crate::options::Policy;
use crate::raw;
use crate::work::{Answer, Work};

type Object<'py> = Bound<'py, PyAny>;

/// Boxed, an exception lets the result travel in registers, which a short call feels.
pub type Outcome<'py> = Result<Object<'py>, Box<PyErr>>;

/// A function with its keywords settled.
#[pyclass(frozen, module = "urlesc._urlesc")]
pub struct Job {
    pub work: Work,
    /// A value with a fault gives null, not an exception.
    pub nulls: bool,
    /// What the work reads escapes as, for the advice in an error.
    charsets: Charsets,
}

impl Job {
    pub fn new(work: Work, policy: Policy) -> Self {
        Self { work, nulls: policy.nulls, charsets: Charsets::default() }
    }

    pub fn reading(self, charsets: Charsets) -> Self {
        Self { charsets, ..self }
    }

    /// Runs on a value of any kind, and gives the same kind.
    pub fn run<'py>(job: &Bound<'py, Self>, value: &Object<'py>) -> PyResult<Object<'py>> {
        static ON_COLUMN: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        if let Ok(list) = value.cast::<PyList>() {
            return job.get().on_list(list).map(Bound::into_any);
        }
        let short = job.get().try_on_str(value).map(|result| result.map_err(|error| *error));
        match short.or_else(|| job.get().on_scalar(value, None)) {
            Some(result) => result,
            None => ON_COLUMN.import(job.py(), "urlesc._columns", "run")?.call1((job, value)),
        }
    }

    /// The short way for a `str`. Gives up on a fault in the value, which [`Job::run`] then explains.
    #[inline(always)]
    pub fn try_on_str<'py>(&self, value: &Object<'py>) -> Option<Outcome<'py>> {
        let text = match value.cast_exact::<PyString>().ok()?.to_str() {
            Ok(text) => text,
            Err(error) if error.is_instance_of::<PyUnicodeEncodeError>(value.py()) => return None,
            Err(error) => return Some(Err(error.into())),
        };
        // The commonest calls skip `Answer`, whose trip through memory costs a short one a sixth.
        Some(match &self.work {
            Work::Encode(encoder) => same_or_new(value, text, encoder.encode(text).ok()?),
            Work::Decode(decoder) => same_or_new(value, text, decoder.decode(text).ok()?),
            Work::Fix(fixer) => same_or_new(value, text, fixer.fix(text).ok()?),
            work => match work.on_text(text).ok()? {
                Answer::Text(result) => same_or_new(value, text, result),
                answer => to_python(value.py(), answer).map_err(Box::new),
            },
        })
    }

    /// `None` if the value is neither `str` nor `bytes`.
    fn on_scalar<'py>(
        &self,
        value: &Object<'py>,
        row: Option<usize>,
    ) -> Option<PyResult<Object<'py>>> {
        let py = value.py();
        let input = match value.cast::<PyString>() {
            Ok(text) => text.to_str().map(str::as_bytes),
            Err(_) => Ok(value.cast::<PyBytes>().ok()?.as_bytes()),
        };
        Some(match input.map(|input| (input, self.work.on_bytes(input))) {
            Ok((_, Ok(answer))) => to_python(py, answer),
            Ok((_, Err(_))) if self.nulls => to_python(py, Answer::Absent),
            Ok((input, Err(fault))) => Err(self.explain(fault, input, row)),
            Err(error) => Complaint::of_surrogate(py, error).and_then(|complaint| {
                if self.nulls { to_python(py, Answer::Absent) } else { Err(complaint.raise(row)) }
            }),
        })
    }

    pub fn explain(&self, fault: Fault, input: &[u8], row: Option<usize>) -> PyErr {
        Complaint::new(fault, input).raise_for(&self.work, self.charsets, input, row)
    }
}

#[pymethods]
impl Job {
    /// What `on_list` gives for a value.
    #[getter]
    fn gives(&self) -> &'static str {
        match self.work {
            Work::DecodeBytes(_) => "bytes",
            Work::Pairs(_) | Work::Inspect(_) => "objects",
            _ => "text",
        }
    }

    fn on_list<'py>(&self, values: &Bound<'py, PyList>) -> PyResult<Bound<'py, PyList>> {
        let mut results = Vec::with_capacity(values.len());
        for (row, value) in values.iter().enumerate() {
            if let Some(result) = self.try_on_str(&value) {
                results.push(result.map_err(|error| *error)?);
                continue;
            }
            results.push(match self.on_scalar(&value, Some(row)) {
                Some(result) => result?,
                None if is_missing(&value)? => value,
                None => {
                    let rule = format!("row {row} of value must be str, bytes or None");
                    return Err(wrong_type(&rule, &value, ""));
                }
            });
        }
        PyList::new(values.py(), results)
    }

    /// Takes what has `__arrow_c_array__` or `__arrow_c_stream__`, and gives one chunk or more.
    fn on_arrow(&self, column: &Object) -> PyResult<Vec<Chunk>> {
        let (field, chunks) = raw::import(column)?;
        column.py().detach(|| column::convert(self, &field, chunks))
    }
}

/// The nulls in a list that came from a column. `NA` goes by name, as pandas need not be there.
fn is_missing(value: &Object) -> PyResult<bool> {
    Ok(value.is_none()
        || value.cast::<PyFloat>().is_ok_and(|number| number.value().is_nan())
        || value.get_type().name()? == "NAType")
}

/// Gives `value` itself where the result borrows all of its `text`.
#[inline(always)]
fn same_or_new<'py>(value: &Object<'py>, text: &str, result: Cow<str>) -> Outcome<'py> {
    match result {
        Cow::Borrowed(same) if same.len() == text.len() => Ok(value.clone()),
        _ => Ok(PyString::from_bytes(value.py(), result.as_bytes())?.into_any()),
    }
}

fn to_python<'py>(py: Python<'py>, answer: Answer) -> PyResult<Object<'py>> {
    static LOADS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    match answer {
        Answer::Text(text) => PyString::from_bytes(py, text.as_bytes()).map(Bound::into_any),
        Answer::Bytes(bytes) => Ok(PyBytes::new(py, &bytes).into_any()),
        Answer::Json(json) => LOADS.import(py, "json", "loads")?.call1((json,)),
        Answer::Pairs(pairs) => PyList::new(py, pairs).map(Bound::into_any),
        Answer::Absent => Ok(py.None().into_bound(py)),
    }
}
