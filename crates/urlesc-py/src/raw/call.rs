//! The functions that Python calls. They take their arguments raw, so that a call with a `str` and
//! familiar options parses nothing. That halves the time of a short call, from about 115 ns.

use std::ffi::CString;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, OnceLock};
use std::{ptr, slice};

use pyo3::exceptions::PyRuntimeError;
use pyo3::ffi::{self, Py_ssize_t, PyObject};
use pyo3::prelude::*;
use pyo3::types::{PyCFunction, PyDict, PyTuple};

use crate::job::{Job, Outcome};
use crate::memo::{Memo, Options};

struct Function {
    /// Takes the same arguments, and gives the job and the value.
    planner: OnceLock<Py<PyCFunction>>,
    /// The job of a call with no options, which takes no lock.
    plain: OnceLock<Py<Job>>,
    memo: Mutex<Memo>,
}

// A builtin's `self` has to be its module for it to pickle by name, so its state lives here.
static FUNCTIONS: [Function; 7] = [const {
    Function { planner: OnceLock::new(), plain: OnceLock::new(), memo: Mutex::new(Memo::new()) }
}; 7];

/// Adds a function with the name, signature and docstring of `planner`. Each needs its own `SLOT`.
pub fn add_function<const SLOT: usize>(
    module: &Bound<PyModule>,
    planner: Bound<PyCFunction>,
) -> PyResult<()> {
    let attribute = |name| planner.getattr(name)?.extract::<String>();
    let name = attribute("__name__")?;
    let doc =
        format!("{name}{}\n--\n\n{}", attribute("__text_signature__")?, attribute("__doc__")?);
    let definition = Box::leak(Box::new(ffi::PyMethodDef {
        ml_name: CString::new(&*name)?.into_raw(),
        ml_meth: ffi::PyMethodDefPointer { PyCFunctionFastWithKeywords: enter::<SLOT> },
        ml_flags: ffi::METH_FASTCALL | ffi::METH_KEYWORDS,
        ml_doc: CString::new(doc)?.into_raw(),
    }));
    FUNCTIONS[SLOT].planner.get_or_init(|| planner.unbind());
    let home = module.name()?;
    // SAFETY: the definition is never freed, its flags match its function, and the call gives a new
    // reference or sets an exception.
    let function = unsafe {
        let function = ffi::PyCFunction_NewEx(definition, module.as_ptr(), home.as_ptr());
        Bound::from_owned_ptr_or_err(module.py(), function)
    };
    module.add(name, function?)
}

unsafe extern "C" fn enter<const SLOT: usize>(
    _module: *mut PyObject,
    args: *const *mut PyObject,
    positional: Py_ssize_t,
    names: *mut PyObject,
) -> *mut PyObject {
    // SAFETY: CPython calls with the thread attached. `names` is null or a tuple, and `args` has a
    // live object for each position and name. A `Bound` is a transparent pointer to its object, and
    // these are only borrowed.
    let (names, args) = unsafe {
        let names = Borrowed::from_ptr_or_opt(Python::assume_attached(), names);
        let names = names.map(|names| names.cast_unchecked::<PyTuple>());
        let len = positional as usize + names.map_or(0, |names| names.len());
        (
            names,
            if len == 0 { &[] } else { slice::from_raw_parts(args.cast::<Bound<PyAny>>(), len) },
        )
    };
    let (function, names) = (&FUNCTIONS[SLOT], names.as_deref());
    let call = || {
        if positional > 0
            && let [value, values @ ..] = args
            && let Some(result) = function.try_on_str(value, Options { values, names })
        {
            return result.map_or_else(|error| hand_over(|_| Err(*error)), Bound::into_ptr);
        }
        hand_over(|py| function.plan_and_run(py, args, positional as usize, names))
    };
    catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|_| hand_over(|_| Err(bug())))
}

/// Runs with PyO3's own bookkeeping, which the short way does without.
#[inline(never)]
fn hand_over(run: impl FnOnce(Python) -> PyResult<Py<PyAny>>) -> *mut PyObject {
    Python::attach(|py| {
        run(py).map(Py::into_ptr).unwrap_or_else(|error| {
            error.restore(py);
            ptr::null_mut()
        })
    })
}

fn bug() -> PyErr {
    PyRuntimeError::new_err("a bug in urlesc stopped this call; please report it")
}

impl Function {
    #[inline(always)]
    fn try_on_str<'py>(&self, value: &Bound<'py, PyAny>, options: Options) -> Option<Outcome<'py>> {
        match options.values {
            [] => self.plain.get()?.get().try_on_str(value),
            _ => self.memo.try_lock().ok()?.find(options)?.try_on_str(value),
        }
    }

    fn plan_and_run(
        &self,
        py: Python,
        args: &[Bound<PyAny>],
        positional: usize,
        names: Option<&Bound<PyTuple>>,
    ) -> PyResult<Py<PyAny>> {
        let keywords = PyDict::new(py);
        for (name, value) in names.into_iter().flatten().zip(&args[positional..]) {
            keywords.set_item(name, value)?;
        }
        let planner = self.planner.get().ok_or_else(bug)?.bind(py);
        let plan = planner.call(PyTuple::new(py, &args[..positional])?, Some(&keywords))?;
        let (job, value): (Bound<Job>, _) = plan.extract()?;
        if args.len() == 1 {
            self.plain.get_or_init(|| job.clone().unbind());
        } else if positional > 0
            && let Ok(mut memo) = self.memo.try_lock()
        {
            memo.remember(Options { values: &args[1..], names }, &job);
        }
        Job::run(&job, &value).map(Bound::unbind)
    }
}
