//! Remembers the jobs of recent calls. A loop passes the very same option objects each time, so
//! comparing their addresses replaces parsing them, which costs more than a short value does.

use pyo3::prelude::*;
use pyo3::types::{PyBool, PyString, PyTuple};

use crate::job::Job;

/// How many different calls of one function a loop can make, and still find each here.
const CAPACITY: usize = 8;

/// The arguments of a call, after its first, as the vectorcall protocol has them.
#[derive(Clone, Copy)]
pub struct Options<'a, 'py> {
    pub values: &'a [Bound<'py, PyAny>],
    /// The keywords of the last values.
    pub names: Option<&'a Bound<'py, PyTuple>>,
}

struct Entry {
    // Holding the objects keeps their addresses from being reused.
    values: Vec<Py<PyAny>>,
    names: Option<Py<PyTuple>>,
    job: Py<Job>,
}

pub struct Memo(Vec<Entry>);

impl Memo {
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    #[inline(always)]
    pub fn find(&self, options: Options) -> Option<&Job> {
        self.0.iter().find(|entry| entry.matches(options)).map(|entry| entry.job.get())
    }

    pub fn remember(&mut self, options: Options, job: &Bound<Job>) {
        let is_immutable = |value: &Bound<PyAny>| {
            value.is_exact_instance_of::<PyString>()
                || value.is_exact_instance_of::<PyBool>()
                || value.is_none()
        };
        if options.values.iter().all(is_immutable) && self.find(options).is_none() {
            let entry = Entry {
                values: options.values.iter().map(|value| value.clone().unbind()).collect(),
                names: options.names.map(|names| names.clone().unbind()),
                job: job.clone().unbind(),
            };
            self.0.truncate(CAPACITY - 1);
            self.0.insert(0, entry);
        }
    }
}

impl Entry {
    #[inline(always)]
    fn matches(&self, Options { values, names }: Options) -> bool {
        self.values.len() == values.len()
            && self.values.iter().zip(values).all(|(known, value)| known.is(value))
            && match (&self.names, names) {
                (None, None) => true,
                (Some(known), Some(names)) => {
                    known.is(names) || same(known.bind(names.py()), names)
                }
                _ => false,
            }
    }
}

/// `**keywords` and `functools.partial` put the same names in a new tuple each time.
fn same(a: &Bound<PyTuple>, b: &Bound<PyTuple>) -> bool {
    a.len() == b.len() && a.iter_borrowed().zip(b.iter_borrowed()).all(|(a, b)| a.is(b))
}
