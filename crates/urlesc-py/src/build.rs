//! `urlesc.build`.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyInt, PyString};
use urlesc::{Builder, Charset, Remedy};

use crate::fault::Complaint;
use crate::options::{parse, refuse};

/// Assemble a URL from path segments and query pairs, each encoded on its own.
///
/// `params` is a mapping or a sequence of pairs. Names, values and segments are
/// str or int. A query and a fragment that the base has are kept.
///
/// >>> build("https://example.com/v1", ["a/b c.txt"], {"q": "1+1=2", "page": 3})
/// 'https://example.com/v1/a%2Fb%20c.txt?q=1%2B1%3D2&page=3'
#[pyfunction]
#[pyo3(
    signature = (base, segments=None, params=None, *, charset="utf-8", space="percent"),
    text_signature = "(base, segments=(), params=(), *, charset='utf-8', space='percent')"
)]
pub fn build(
    base: &Bound<PyString>,
    segments: Option<&Bound<PyAny>>,
    params: Option<&Bound<PyAny>>,
    charset: &str,
    space: &str,
) -> PyResult<String> {
    let (base, charset) = (text(base)?, Charset::of_page(charset).map_err(refuse)?);
    let mut url =
        Builder::with(&base, charset, parse(space)?).map_err(|error| explain(error, &base))?;
    if let Some(segments) = segments {
        for segment in items(segments, "segments must be a list")? {
            let segment = text(&segment)?;
            url.segment(&segment).map_err(|error| explain(error, &segment))?;
        }
    }
    if let Some(params) = params {
        const SHAPE: &str = "params must be a mapping or a list of (name, value) pairs";
        let pairs = match params.getattr_opt("items")? {
            Some(items) => items.call0()?,
            None => params.clone(),
        };
        for pair in items(&pairs, SHAPE)? {
            let [name, value] = &items(&pair, SHAPE)?[..] else {
                return Err(PyTypeError::new_err(SHAPE));
            };
            let (name, value) = (text(name)?, text(value)?);
            url.pair(&name, &value).map_err(|error| explain(error, &format!("{name}={value}")))?;
        }
    }
    Ok(url.to_string())
}

/// Refuses text, whose characters would each count as an item.
fn items<'py>(list: &Bound<'py, PyAny>, shape: &'static str) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let is_text = list.is_instance_of::<PyString>() || list.is_instance_of::<PyBytes>();
    list.try_iter().ok().filter(|_| !is_text).ok_or_else(|| PyTypeError::new_err(shape))?.collect()
}

fn text(value: &Bound<PyAny>) -> PyResult<String> {
    if let Ok(text) = value.cast::<PyString>() {
        return match text.to_str() {
            Ok(text) => Ok(text.into()),
            Err(error) => Err(Complaint::of_surrogate(value.py(), error)?.raise(None)),
        };
    }
    // Servers disagree on how to spell True, None and 1e20, so the caller has to choose.
    if value.is_instance_of::<PyInt>() && !value.is_instance_of::<PyBool>() {
        return value.call_method1("__format__", ("d",))?.extract();
    }
    Err(PyTypeError::new_err(format!("expected str or int, not {}", value.get_type().name()?)))
}

fn explain(error: urlesc::Error, input: &str) -> PyErr {
    let remedy = Remedy::Edit("pass it as a pair or a segment");
    Complaint::new(error.into(), input.as_bytes()).or_else(remedy).raise(None)
}
