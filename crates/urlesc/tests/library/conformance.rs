//! Public test data, read in place from `$URLESC_TESTDATA/conformance`.

use std::collections::BTreeSet;

use serde_json::Value;
use urlesc::{Encoder, Errors, Fixer, Parts, Query, Set, Unmappable, fix};

use crate::properties::{model, urls::browser_reading};

/// Checks each case of a file. Those that differ must be the ones in `known-differences.txt`.
fn run(file: &str, agrees: impl Fn(&Value) -> bool) {
    run_as(file, file, agrees);
}

/// As `run`, with the differences listed under `label`.
fn run_as(file: &str, label: &str, agrees: impl Fn(&Value) -> bool) {
    let text = crate::test_data(&format!("conformance/{file}"));
    // A case with a lone surrogate is passed over: a Rust string cannot hold one.
    let values: Vec<&serde_json::value::RawValue> = serde_json::from_str(&text).unwrap();
    let cases: Vec<Value> = values
        .iter()
        .filter_map(|raw| serde_json::from_str(raw.get()).ok())
        .filter(Value::is_object)
        .collect();
    assert!(cases.len() > 5, "{file} has no cases");

    let name = |case: &Value| case.get("input").unwrap_or(&case["name"]).to_string();
    let differing: BTreeSet<_> = cases.iter().filter(|case| !agrees(case)).map(name).collect();
    let known =
        include_str!("known-differences.txt").lines().filter_map(|line| line.strip_prefix(label));
    let known: BTreeSet<_> = known.map(|name| name.trim().to_owned()).collect();
    let unexpected: Vec<_> =
        differing.symmetric_difference(&known).map(|name| format!("{label} {name}")).collect();
    assert!(unexpected.is_empty(), "new or mended differences:\n{}", unexpected.join("\n"));
}

fn text<'a>(case: &'a Value, field: &str) -> &'a str {
    case[field].as_str().unwrap()
}

#[test]
#[ignore = "needs the data in URLESC_TESTDATA"]
fn a_fixed_url_is_valid_and_means_what_wpt_says() {
    run("wpt-urltestdata.json", |case| {
        let (input, base) = (text(case, "input"), case["base"].as_str());
        let Ok(fixed) = fix(input) else { return case["failure"] == true };
        let means_the_same = case["failure"] == true || {
            let reading = browser_reading(&fixed, base);
            reading == browser_reading(text(case, "href"), None)
        };
        means_the_same
            && fluent_uri::UriRef::parse(&*fixed).is_ok()
            && fix(&fixed).as_deref() == Ok(&*fixed)
    });
}

#[test]
#[ignore = "needs the data in URLESC_TESTDATA"]
fn a_resolved_link_is_valid_and_means_what_wpt_says() {
    run_as("wpt-urltestdata.json", "with-base", |case| {
        let base = case["base"].as_str().unwrap_or("about:blank");
        let Ok(page) = Fixer::new().base(base) else { return false };
        match page.fix(text(case, "input")) {
            Ok(url) if case["failure"] != true => {
                browser_reading(&url, None) == browser_reading(text(case, "href"), None)
                    && fluent_uri::Uri::parse(&*url).is_ok()
            }
            // A lone fragment fails only for want of a base.
            Ok(url) => case["base"].is_null() && url.starts_with("about:blank#"),
            Err(_) => case["failure"] == true,
        }
    });
}

#[test]
#[ignore = "needs the data in URLESC_TESTDATA"]
fn hosts_become_what_wpt_says() {
    run("wpt-toascii.json", |case| {
        let url = format!("https://{}/x", text(case, "input"));
        let host = fix(&url).ok().map(|fixed| {
            model::bytes(
                fixed[Parts::split(fixed.as_bytes()).host.unwrap()].to_lowercase().as_bytes(),
                false,
            )
        });
        host.as_deref() == case["output"].as_str().map(str::as_bytes)
    });
}

#[test]
#[ignore = "needs the data in URLESC_TESTDATA"]
fn legacy_charsets_give_the_bytes_of_wpt() {
    run("wpt-percent-encoding.json", |case| {
        case["output"].as_object().unwrap().iter().all(|(label, expected)| {
            let encoder = Encoder::new(Set::WHATWG_SPECIAL_QUERY).charset(label.parse().unwrap());
            *expected == *encoder.unmappable(Unmappable::Html).encode(text(case, "input")).unwrap()
        })
    });
}

#[test]
#[ignore = "needs the data in URLESC_TESTDATA"]
fn forms_parse_as_wpt_says() {
    run("wpt-urlencoded-parser-data.json", |case| {
        let query = Query::new().errors(Errors::Replace);
        let pairs = query.form_pairs(text(case, "input"));
        let pairs: Vec<_> = pairs.map(Result::unwrap).collect();
        case["output"] == serde_json::json!(pairs)
            && urlesc::form::parse(text(case, "input").as_bytes()).eq(pairs)
    });
}

#[test]
#[ignore = "needs the data in URLESC_TESTDATA"]
fn signatures_get_the_canonical_forms_of_aws() {
    run("aws-sigv4-canonical.json", |case| {
        let target = text(case, "target");
        let (path, query) = target.split_once('?').unwrap_or((target, ""));
        let encoded = |text: &str| urlesc::encode(text).into_owned();
        let pairs = const { &Query::new().plus(false) }.form_pairs(query).map(Result::unwrap);
        let mut pairs: Vec<_> =
            pairs.map(|(name, value)| (encoded(&name), encoded(&value))).collect();
        pairs.sort();
        let pairs: Vec<_> = pairs.iter().map(|(name, value)| format!("{name}={value}")).collect();
        Set::PATH.encode(path) == text(case, "canonical_uri")
            && pairs.join("&") == text(case, "canonical_query")
    });
}
