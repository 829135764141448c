//! The public signatures and docstrings. Each function here only turns its keywords into a job, and
//! hands the value back; [`crate::raw::add_function`] makes of it the function that Python calls.
#![expect(clippy::too_many_arguments, reason = "each keyword is an argument")]

use pyo3::prelude::*;
use urlesc::inspect::Inspector;
use urlesc::{Charset, Charsets, Decoder, Dropper, Encoder, Fixer, Set, Shower};

use crate::job::Job;
use crate::options::{self, Policy, charsets, parse, refuse};
use crate::work::Work;

type Value<'py> = Bound<'py, PyAny>;
type Plan<'py> = PyResult<(Job, Value<'py>)>;

/// Escape a value, so that it can stand anywhere in a URL.
///
/// `set` names the characters that stay, `keep` and `escape` adjust it, and
/// `char_class` replaces it with a regex class of what to escape.
///
/// >>> encode("a b/ä")
/// 'a%20b%2F%C3%A4'
/// >>> encode(["my docs/a.txt", None], set="path")
/// ['my%20docs/a.txt', None]
/// >>> encode("北京 站", set="form", charset="gbk")
/// '%B1%B1%BE%A9+%D5%BE'
#[pyfunction]
#[pyo3(signature = (
    value, set="unreserved", keep="", charset="utf-8", *, escape="", char_class=None, space=None,
    lower=false, keep_escapes=false, keep_unicode=false, unmappable="fail", errors="fail"
))]
pub fn encode<'py>(
    value: Value<'py>,
    set: &str,
    keep: &str,
    charset: &str,
    escape: &str,
    char_class: Option<&str>,
    space: Option<&str>,
    lower: bool,
    keep_escapes: bool,
    keep_unicode: bool,
    unmappable: &str,
    errors: &str,
) -> Plan<'py> {
    let set = match (parse(set)?, char_class) {
        (set, None) => set,
        (Set::UNRESERVED, Some(class)) => Set::from_class(class).map_err(refuse)?,
        _ => return Err(refuse("give set or char_class, not both")),
    };
    let mut encoder = Encoder::new(set.adjust(keep, escape).map_err(refuse)?)
        .lower(lower)
        .keep_escapes(keep_escapes)
        .keep_unicode(keep_unicode)
        .charset(parse(charset)?)
        .unmappable(parse(unmappable)?);
    if let Some(space) = space {
        encoder = encoder.space(parse(space)?);
    }
    Ok((Job::new(Work::Encode(encoder), Policy::fail_or_null(errors)?), value))
}

/// Turn escapes back into text. `+` stays `+` unless `plus` is true.
///
/// `charset` may list several, such as "utf-8,gbk", to try on each value.
/// At a fault, `errors` says to "fail", "keep" it as written, "replace" it as
/// browsers do, or give "null".
///
/// >>> decode("caf%C3%A9+cr%C3%A8me", plus=True)
/// 'café crème'
/// >>> decode(["%E4%B8%AD", "%D6%D0%CE%C4", "5%"], charset="utf-8,gbk", errors="null")
/// ['中', '中文', None]
/// >>> decode("%FF%00", bytes=True)
/// b'\xff\x00'
#[pyfunction]
#[pyo3(signature = (
    value, plus=false, charset="utf-8", errors="fail", *, bytes=false, js=false,
    keep_reserved=false, repeat=false, mojibake=false, printable=false
))]
pub fn decode<'py>(
    value: Value<'py>,
    plus: bool,
    charset: &str,
    errors: &str,
    bytes: bool,
    js: bool,
    keep_reserved: bool,
    repeat: bool,
    mojibake: bool,
    printable: bool,
) -> Plan<'py> {
    let (charsets, policy) = (charsets(charset, js)?, Policy::parse(errors)?);
    if bytes && charsets != Charsets::default() {
        return Err(refuse("bytes=True reads no charset; leave out charset and js"));
    }
    let decoder = Decoder::new()
        .plus(plus)
        .charsets(charsets)
        .errors(policy.errors)
        .bytes(bytes)
        .keep_reserved(keep_reserved)
        .repeat(repeat)
        .mojibake(mojibake)
        .printable(printable);
    let work = if bytes { Work::DecodeBytes(decoder) } else { Work::Decode(decoder) };
    Ok((Job::new(work, policy).reading(charsets), value))
}

/// Make a whole URL valid, and change nothing else.
///
/// `charset` applies to the query alone. With errors="keep", a URL that cannot
/// be fixed passes through unchanged.
///
/// >>> fix("https://münchen.de/a b?q=%26")
/// 'https://xn--mnchen-3ya.de/a%20b?q=%26'
/// >>> fix("/?a=1&amp;b=2", html=True)
/// '/?a=1&b=2'
#[pyfunction]
#[pyo3(signature = (value, *, charset="utf-8", normalize=false, html=false, unmappable="fail", errors="fail"))]
pub fn fix<'py>(
    value: Value<'py>,
    charset: &str,
    normalize: bool,
    html: bool,
    unmappable: &str,
    errors: &str,
) -> Plan<'py> {
    let (charset, policy) = (Charset::of_page(charset).map_err(refuse)?, Policy::parse(errors)?);
    let fixer = Fixer::new().charset(charset).normalize(normalize).html(html).errors(policy.errors);
    Ok((Job::new(Work::Fix(fixer.unmappable(parse(unmappable)?)), policy), value))
}

/// Make a URL, or a line that holds URLs, readable, as an address bar does.
///
/// >>> show("https://xn--bcher-kva.example/%E6%9C%AC%2F")
/// 'https://bücher.example/本%2F'
#[pyfunction]
#[pyo3(signature = (value, *, charset="utf-8", js=false, errors="fail"))]
pub fn show<'py>(value: Value<'py>, charset: &str, js: bool, errors: &str) -> Plan<'py> {
    let shower = Shower::new().charsets(charsets(charset, js)?);
    Ok((Job::new(Work::Show(shower), Policy::parse(errors)?), value))
}

/// List the decoded pairs of a URL, a query or a log line, in order.
///
/// With `drop`, one pattern or several, give the text without the pairs whose
/// name matches, and with every other byte as it was.
///
/// >>> query("https://example.com/s?q=red+fox&q=%26&all#top")
/// [('q', 'red fox'), ('q', '&'), ('all', '')]
/// >>> query("/p?utm_source=x&id=%7e", drop="utm_*")
/// '/p?id=%7e'
#[pyfunction]
#[pyo3(signature = (
    value, *, drop=None, no_plus=false, separator='&', html=false, charset="utf-8", js=false,
    errors="fail"
), text_signature = "(value, *, drop=None, no_plus=False, separator='&', html=False, \
    charset='utf-8', js=False, errors='fail')")]
pub fn query<'py>(
    value: Value<'py>,
    drop: Option<Value<'py>>,
    no_plus: bool,
    separator: char,
    html: bool,
    charset: &str,
    js: bool,
    errors: &str,
) -> Plan<'py> {
    let (charsets, policy) = (charsets(charset, js)?, Policy::parse(errors)?);
    let query = options::query(charsets, policy, no_plus, separator, html)?;
    let work = match drop {
        None => Work::Pairs(query),
        Some(drop) => Work::Drop(Dropper::new(query, options::patterns(&drop)?), policy.errors),
    };
    Ok((Job::new(work, policy).reading(charsets), value))
}

/// Give the first value of `name` in a URL, a query or a log line, or None.
///
/// Faults in other pairs do not matter.
///
/// >>> param(["/s?q=red+fox&q=2", "/s?q", "/s"], "q")
/// ['red fox', '', None]
#[pyfunction]
#[pyo3(signature = (
    value, name, *, no_plus=false, separator='&', html=false, charset="utf-8", js=false,
    errors="fail"
), text_signature = "(value, name, *, no_plus=False, separator='&', html=False, \
    charset='utf-8', js=False, errors='fail')")]
pub fn param<'py>(
    value: Value<'py>,
    name: String,
    no_plus: bool,
    separator: char,
    html: bool,
    charset: &str,
    js: bool,
    errors: &str,
) -> Plan<'py> {
    let (charsets, policy) = (charsets(charset, js)?, Policy::parse(errors)?);
    let query = options::query(charsets, policy, no_plus, separator, html)?;
    Ok((Job::new(Work::Param(query, name), policy).reading(charsets), value))
}

/// Say why a URL is broken: its parts, pairs, nested URLs and findings.
///
/// The report is that of `urlesc inspect --format json`: a dict, or that JSON
/// text in an Arrow column. Bytes that are not UTF-8 are escaped first, and
/// `start` and `end` count bytes of that text.
///
/// >>> [finding["code"] for finding in inspect("/100% sure")["findings"]]
/// ['stray-percent', 'unescaped']
#[pyfunction]
#[pyo3(signature = (value, *, charset="utf-8", js=false, errors="fail"))]
pub fn inspect<'py>(value: Value<'py>, charset: &str, js: bool, errors: &str) -> Plan<'py> {
    let inspector = Inspector::default().charsets(charsets(charset, js)?);
    Ok((Job::new(Work::Inspect(inspector), Policy::fail_or_null(errors)?), value))
}
