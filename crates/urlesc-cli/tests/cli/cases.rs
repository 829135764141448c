//! The cases that every interface shares. Most come from bug reports against other tools, which
//! each case links to; their expected results are model-labelled.

use serde_json::Value;

use crate::{command, repository, run};

fn bytes(case: &Value, field: &str) -> Option<Vec<u8>> {
    let Some(hex) = case[format!("{field}_hex")].as_str() else {
        return case[field].as_str().map(Vec::from);
    };
    (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(&hex[at..at + 2], 16).ok()).collect()
}

fn strings(list: &Value) -> Vec<&str> {
    list.as_array().into_iter().flatten().map(|item| item.as_str().unwrap()).collect()
}

#[test]
fn each_case_gives_its_result() {
    let cases = std::fs::read_to_string(repository().join("tests/cases.jsonl")).unwrap();
    assert!(!cases.is_empty());
    for line in cases.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let outcome = run(
            command("").args(strings(&case["args"])),
            &bytes(&case, "stdin").unwrap_or_default(),
        );
        assert_eq!(i64::from(outcome.code), case["exit"].as_i64().unwrap_or(0), "{line}");
        assert!(bytes(&case, "stdout").is_none_or(|expected| outcome.stdout == expected), "{line}");
        let json = || serde_json::from_slice::<Value>(&outcome.stdout).unwrap();
        assert!(case.get("json").is_none_or(|expected| json() == *expected), "{line}");
        if let Some(codes) = case.get("codes").map(strings) {
            let findings = json()["findings"].as_array().unwrap().clone();
            assert!(
                codes.iter().all(|code| findings.iter().any(|found| found["code"] == *code)),
                "{line}"
            );
            assert_eq!(findings.is_empty(), codes.is_empty(), "{line}");
        }
        let stderr = outcome.stderr.to_lowercase();
        assert!(
            strings(&case["stderr_has"]).iter().all(|words| stderr.contains(&words.to_lowercase())),
            "{line}"
        );
        assert!(case["quiet"] != true || stderr.is_empty(), "{line}");
    }
}
