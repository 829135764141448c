//! Guesses at what the user wants. Each is a button, and none is applied unasked.

use urlesc::{Charset, Convert, Encoder, Errors, Parts, repair_mojibake};

use crate::anatomy::DOUBLE_ENCODED;
use crate::conversion::{Sample, convert};
use crate::messages::{Action, Effect, Level, Message};
use crate::options::{Mode, Plan};
use crate::text::{difference, hides_something};

pub fn hints(plan: &Plan, sample: &Sample) -> Vec<Message> {
    let found = match plan.mode {
        Mode::Encode => vec![link(sample), list(plan, sample)],
        Mode::Fix => Vec::new(),
        Mode::Decode => {
            vec![another_layer(plan, sample), utf8(plan, sample), mojibake(sample), hidden(sample)]
        }
    };
    found.into_iter().flatten().collect()
}

fn hint(text: impl Into<String>, action: Action) -> Message {
    Message { actions: vec![action], ..Message::new(Level::Hint, text) }
}

fn link(sample: &Sample) -> Option<Message> {
    let Parts { scheme, host, .. } = Parts::split(sample.input.trim_ascii().as_bytes());
    // A set that keeps the structure does no harm, and a failure leaves no result to speak of.
    let is_escaped = !sample.result.is_empty() && !sample.result.contains("://");
    (scheme.is_some() && host.is_some() && is_escaped).then(|| {
        let label = "This looks like a link: encode it as a whole URL";
        let text = "a value has its `://` escaped too, which is right only inside another URL";
        hint(text, Action::choose(label, "mode", "fix"))
    })
}

fn list(plan: &Plan, sample: &Sample) -> Option<Message> {
    (!plan.by_line && sample.input.contains('\n')).then(|| {
        let action = Action::switch("Encode line by line", "lines");
        hint("line breaks are encoded as part of the value", action)
    })
}

fn another_layer(plan: &Plan, sample: &Sample) -> Option<Message> {
    let result = sample.result;
    let again = plan.reader().plus(false).errors(Errors::Keep);
    // Escapes that a fault or an option left in place are not another layer.
    let mut twice = Vec::new();
    convert(plan, result, &mut twice);
    let is_settled = twice == result.as_bytes();
    let would_change = !is_settled && again.decode(result).is_ok_and(|text| text != result);
    let has_new_escapes = !sample.has_faults
        && again.errors(Errors::Fail).decode(result).is_err()
        && Encoder::default().caution(result.as_bytes()).is_some();
    ((would_change || has_new_escapes) && !is_only_nested(sample.input)).then(|| {
        let action = Action { label: "Decode again".into(), effect: Effect::Again };
        hint("the result still holds escapes, so it may have been encoded twice", action)
    })
}

/// Whether each second layer belongs to a URL inside a URL, which rightly has one.
fn is_only_nested(input: &str) -> bool {
    let is_nested = |line| {
        urlesc::inspect(line).is_ok_and(|report| {
            report.query.iter().any(|pair| pair.nested.is_some())
                && report.findings.iter().all(|finding| finding.code != DOUBLE_ENCODED)
        })
    };
    input.contains("%25") && input.lines().filter(|line| line.contains("%25")).all(is_nested)
}

/// A charset chosen for an earlier input turns UTF-8 into nonsense, and often with no fault.
fn utf8(plan: &Plan, sample: &Sample) -> Option<Message> {
    if sample.has_faults || plan.charset_of(sample.input) == Some(Charset::UTF_8) {
        return None;
    }
    let as_utf8 = plan.reader().charset(Charset::UTF_8).decode(sample.input).ok()?;
    let as_chosen = plan.reader().errors(Errors::Keep).decode(sample.input).ok()?;
    (as_utf8 != as_chosen).then(|| {
        let effect = Effect::Choose { name: "charset", value: Charset::UTF_8.name() };
        let action = Action::reading(Charset::UTF_8, &difference(&as_utf8, &as_chosen), effect);
        hint("these bytes are also valid UTF-8", action)
    })
}

fn mojibake(sample: &Sample) -> Option<Message> {
    // A garbled character is up to four, and a text that ends among them cannot be repaired.
    let ends = sample.result.char_indices().rev().take(if sample.is_cut { 3 } else { 0 });
    let starts = ends.map(|(end, _)| &sample.result[..end]);
    [sample.result].into_iter().chain(starts).find_map(|garbled| {
        let repaired = repair_mojibake(garbled);
        (repaired != garbled).then(|| {
            let meant = difference(&repaired, garbled);
            let text = format!("this looks like UTF-8 read as Latin-1, for `{meant}`");
            hint(text, Action::switch("Repair mojibake", "mojibake"))
        })
    })
}

fn hidden(sample: &Sample) -> Option<Message> {
    hides_something(sample.result).then(|| {
        let action = Action::switch("Keep them escaped", "printable");
        hint("the result holds invisible characters", action)
    })
}
