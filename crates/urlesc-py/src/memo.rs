//! Remembers the jobs of recent calls. A loop passes the very same option objects each time, so
//! comparing their addresses replaces parsing them, which costs more than a short value does.

use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFrozenSet, PyInt, PyList, PySet, PyString, PyTuple};

use crate::argument::Object;
use crate::job::Job;

/// How many different calls of one function a loop can make, and still find each here.
const CAPACITY: usize = 32;

/// The arguments of a call, after its first, as the vectorcall protocol has them.
#[derive(Clone, Copy)]
pub struct Arguments<'a, 'py> {
    pub values: &'a [Object<'py>],
    /// The keywords of the last values.
    pub names: Option<&'a Bound<'py, PyTuple>>,
}

/// An argument as it was. Holding its objects keeps their addresses from being reused.
enum Snapshot {
    Immutable(Py<PyAny>),
    List(Vec<Py<PyAny>>),
    Set(Vec<Py<PyAny>>),
    Dict(Vec<(Py<PyAny>, Py<PyAny>)>),
}

struct Entry {
    values: Vec<Snapshot>,
    names: Option<Py<PyTuple>>,
    job: Py<Job>,
}

pub struct Memo(Vec<Entry>);

impl Memo {
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    #[inline(always)]
    pub fn find(&self, arguments: Arguments) -> Option<&Py<Job>> {
        self.0.iter().find(|entry| entry.matches(arguments)).map(|entry| &entry.job)
    }

    pub fn remember(&mut self, arguments: Arguments, job: &Bound<Job>) {
        if let Some(values) = arguments.values.iter().map(Snapshot::of).collect() {
            let names = arguments.names.map(|names| names.clone().unbind());
            self.0.truncate(CAPACITY - 1);
            self.0.insert(0, Entry { values, names, job: job.clone().unbind() });
        }
    }
}

impl Entry {
    #[inline(always)]
    fn matches(&self, Arguments { values, names }: Arguments) -> bool {
        self.values.len() == values.len()
            && self.values.iter().zip(values).all(|(known, value)| known.matches(value))
            && match (&self.names, names) {
                (None, None) => true,
                (Some(known), Some(names)) => {
                    known.is(names) || same(known.bind(names.py()), names)
                }
                _ => false,
            }
    }
}

impl Snapshot {
    /// `None` if the argument could change and still match.
    fn of(value: &Object) -> Option<Self> {
        let hold = |value: Object| is_immutable(&value).then(|| value.unbind());
        if let Ok(list) = value.cast_exact::<PyList>() {
            list.iter().map(hold).collect::<Option<_>>().map(Self::List)
        } else if let Ok(set) = value.cast_exact::<PySet>() {
            set.iter().map(hold).collect::<Option<_>>().map(Self::Set)
        } else if let Ok(set) = value.cast_exact::<PyFrozenSet>() {
            let is_constant = set.iter().all(|item| is_immutable(&item));
            is_constant.then(|| Self::Immutable(value.clone().unbind()))
        } else if let Ok(dict) = value.cast_exact::<PyDict>() {
            let items = dict.iter().map(|(key, value)| hold(key).zip(hold(value)));
            items.collect::<Option<_>>().map(Self::Dict)
        } else if let Ok(tuple) = value.cast_exact::<PyTuple>() {
            let is_constant = tuple.iter().all(|item| is_immutable(&item));
            is_constant.then(|| Self::Immutable(value.clone().unbind()))
        } else {
            hold(value.clone()).map(Self::Immutable)
        }
    }

    #[inline(always)]
    fn matches(&self, value: &Object) -> bool {
        match self {
            Self::Immutable(known) => known.is(value),
            _ => self.has_items_of(value),
        }
    }

    #[inline(never)]
    fn has_items_of(&self, value: &Object) -> bool {
        match self {
            Self::List(known) => value.cast_exact::<PyList>().is_ok_and(|list| {
                known.len() == list.len() && known.iter().zip(list).all(|(a, b)| a.is(b))
            }),
            Self::Set(known) => value.cast_exact::<PySet>().is_ok_and(|set| {
                known.len() == set.len() && known.iter().zip(set).all(|(a, b)| a.is(b))
            }),
            Self::Dict(known) => value.cast_exact::<PyDict>().is_ok_and(|dict| {
                known.len() == dict.len()
                    && known.iter().zip(dict).all(|(a, b)| a.0.is(b.0) && a.1.is(b.1))
            }),
            Self::Immutable(_) => false,
        }
    }
}

fn is_immutable(value: &Object) -> bool {
    value.is_exact_instance_of::<PyString>()
        || value.is_exact_instance_of::<PyBool>()
        || value.is_exact_instance_of::<PyInt>()
        || value.is_none()
}

/// `**keywords` and `functools.partial` put the same names in a new tuple each time.
fn same(a: &Bound<PyTuple>, b: &Bound<PyTuple>) -> bool {
    a.len() == b.len() && a.iter_borrowed().zip(b.iter_borrowed()).all(|(a, b)| a.is(b))
}
