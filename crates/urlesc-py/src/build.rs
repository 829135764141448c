//! `urlesc.build`.

use pyo3::prelude::*;
use pyo3::types::{
    PyBool, PyByteArray, PyBytes, PyFrozenSet, PyMapping, PyMemoryView, PySet, PyString,
};
use urlesc::{Builder, Charset, Remedy};

use crate::argument::{if_apt, wrong_type};
use crate::fault::Complaint;
use crate::options::{parse, refuse};

type Object<'py> = Bound<'py, PyAny>;

/// Assemble a URL from path segments and query pairs, each encoded on its own.
///
/// `params` is a mapping or a sequence of pairs, such as `query` gives. Names,
/// values and segments are str or int. The base keeps its query and fragment.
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
        const WAY_OUT: &str = "; give query pairs as params=";
        let wrong = || wrong_type("segments must be a list", segments, WAY_OUT);
        for segment in items(segments)?.ok_or_else(wrong)? {
            let wrong = || wrong_type("each of segments must be str or int", &segment, WAY_OUT);
            let segment = word(&segment)?.ok_or_else(wrong)?;
            url.segment(&segment).map_err(|error| explain(error, &segment))?;
        }
    }
    if let Some(params) = params {
        let pairs = match params.getattr_opt("items")? {
            Some(items) => items.call0()?,
            None => params.clone(),
        };
        let wrong = || wrong_type("params must be a mapping or a list of pairs", params, "");
        for item in items(&pairs)?.ok_or_else(wrong)? {
            let (name, value) = pair(&item)?;
            url.pair(&name, &value).map_err(|error| explain(error, &format!("{name}={value}")))?;
        }
    }
    Ok(url.to_string())
}

/// Takes two items, or the struct that `query` gives in an Arrow column.
fn pair(item: &Object) -> PyResult<(String, String)> {
    let members = match item.cast::<PyMapping>() {
        Ok(map) if map.len()? == 2 && map.contains("name")? && map.contains("value")? => {
            vec![map.get_item("name")?, map.get_item("value")?]
        }
        _ => items(item)?.unwrap_or_default(),
    };
    let [name, value] = &members[..] else {
        return Err(wrong_type("params must hold pairs of a name and a value", item, ""));
    };
    let wrong = || wrong_type("a name in params must be str or int", name, "");
    let name = word(name)?.ok_or_else(wrong)?;
    let wrong = || wrong_type(&format!("params[{name:?}] must be str or int"), value, "");
    let value = word(value)?.ok_or_else(wrong)?;
    Ok((name, value))
}

/// `None` unless it is a list of sorts. Text would give its characters, a mapping its keys alone,
/// a set any order, and a table its columns.
fn items<'py>(list: &Object<'py>) -> PyResult<Option<Vec<Object<'py>>>> {
    if list.is_instance_of::<PyString>()
        || list.is_instance_of::<PyBytes>()
        || list.is_instance_of::<PyByteArray>()
        || list.is_instance_of::<PyMemoryView>()
        || list.is_instance_of::<PyMapping>()
        || list.is_instance_of::<PySet>()
        || list.is_instance_of::<PyFrozenSet>()
        || list.hasattr("columns")?
    {
        return Ok(None);
    }
    if_apt(list.py(), list.try_iter())?.map(Iterator::collect).transpose()
}

/// `None` unless it is a `str` or an integer.
fn word(value: &Object) -> PyResult<Option<String>> {
    if let Ok(value) = value.cast::<PyString>() {
        return text(value).map(Some);
    }
    // Servers disagree on how to spell True, None and 1e20, so the caller has to choose.
    if value.is_instance_of::<PyBool>() {
        return Ok(None);
    }
    let number = value.py().import("operator")?.call_method1("index", (value,));
    if_apt(value.py(), number)?.map(|number| text(&number.str()?)).transpose()
}

fn text(value: &Bound<PyString>) -> PyResult<String> {
    match value.to_str() {
        Ok(text) => Ok(text.into()),
        Err(error) => Err(Complaint::of_surrogate(value.py(), error)?.raise(None)),
    }
}

fn explain(error: urlesc::Error, input: &str) -> PyErr {
    let remedy = Remedy::Edit("pass it as a pair or a segment");
    Complaint::new(error.into(), input.as_bytes()).or_else(remedy).raise(None)
}
