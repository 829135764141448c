//! Keywords that several functions share.

use std::str::FromStr;

use pyo3::{exceptions::PyValueError, prelude::*, types::PyString};
use urlesc::{Charset, Charsets, Errors, OptionError, Query};

use crate::argument::{if_apt, wrong_type};

pub fn refuse(why: impl ToString) -> PyErr {
    PyValueError::new_err(why.to_string())
}

pub fn parse<T: FromStr<Err = OptionError>>(name: &str) -> PyResult<T> {
    name.parse().map_err(refuse)
}

pub fn charsets(labels: &str, js: bool) -> PyResult<Charsets> {
    match parse(labels)? {
        charsets if !js => Ok(charsets),
        charsets if charsets == Charsets::default() => Ok(Charsets::new(&[Charset::JS])),
        _ => Err(refuse(format!("give js or charset, not both; try charset=\"{labels},js\""))),
    }
}

/// The `drop` keyword: one pattern, or any iterable of them.
pub fn patterns(drop: &Bound<PyAny>) -> PyResult<Vec<String>> {
    if drop.is_instance_of::<PyString>() {
        return Ok(vec![drop.extract()?]);
    }
    let pattern = |item: Bound<PyAny>| match item.cast::<PyString>() {
        Ok(text) => text.extract(),
        Err(_) => Err(wrong_type("each pattern in drop must be a str", &item, "")),
    };
    let wrong = || wrong_type("drop must be a str or an iterable of them", drop, "");
    if_apt(drop.py(), drop.try_iter())?.ok_or_else(wrong)?.map(|item| pattern(item?)).collect()
}

/// The `errors` keyword: the library's policy, and whether what fails under it becomes null.
#[derive(Clone, Copy)]
pub struct Policy {
    pub errors: Errors,
    pub nulls: bool,
}

impl Policy {
    pub fn parse(name: &str) -> PyResult<Self> {
        match name {
            "null" => Ok(Self { errors: Errors::Fail, nulls: true }),
            _ => name
                .parse()
                .map(|errors| Self { errors, nulls: false })
                .map_err(|unknown: OptionError| refuse(format!("{unknown}, null"))),
        }
    }

    /// For a function that has nothing to keep or replace.
    pub fn fail_or_null(name: &str) -> PyResult<Self> {
        match name {
            "fail" | "null" => Self::parse(name),
            _ => Err(refuse(format!("errors is \"fail\" or \"null\" here, not {name:?}"))),
        }
    }
}

pub fn query(
    charsets: Charsets,
    policy: Policy,
    no_plus: bool,
    separator: char,
    html: bool,
) -> PyResult<Query> {
    let query = Query::new().charsets(charsets).errors(policy.errors).plus(!no_plus).html(html);
    query.separator(separator).map_err(refuse)
}
