//! Guesses at what the user wants. Each is a button, and none is applied unasked.

use urlesc::{Charset, Convert, Encoder, Errors, repair_mojibake};

use crate::conversion::Sample;
use crate::messages::{Action, Effect, Level, Message};
use crate::options::{Mode, Plan};
use crate::text::{excerpt, hides_something};

pub fn hints(plan: &Plan, sample: &Sample) -> Vec<Message> {
    let found = match plan.mode {
        Mode::Encode => vec![list(plan, sample)],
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
    let is_settled = plan.converter.to_text(result.as_bytes()).is_ok_and(|text| text == result);
    let would_change = !is_settled && again.decode(result).is_ok_and(|text| text != result);
    let has_new_escapes = !sample.has_faults
        && again.errors(Errors::Fail).decode(result).is_err()
        && Encoder::default().caution(result.as_bytes()).is_some();
    (would_change || has_new_escapes).then(|| {
        let action = Action { label: "Decode again".into(), effect: Effect::Reuse };
        hint("the result still holds escapes, so it may have been encoded twice", action)
    })
}

/// A charset chosen for an earlier input turns UTF-8 into nonsense, and often with no fault.
fn utf8(plan: &Plan, sample: &Sample) -> Option<Message> {
    if sample.has_faults || plan.charset_of(sample.input) == Charset::UTF_8 {
        return None;
    }
    let as_utf8 = plan.reader().charset(Charset::UTF_8).decode(sample.input).ok()?;
    let as_chosen = plan.reader().decode(sample.input).ok()?;
    (as_utf8 != as_chosen).then(|| {
        hint("these bytes are also valid UTF-8", Action::reading(Charset::UTF_8, &as_utf8))
    })
}

fn mojibake(sample: &Sample) -> Option<Message> {
    let repaired = repair_mojibake(sample.result);
    (repaired != sample.result).then(|| {
        let text = format!("this looks like UTF-8 read as Latin-1, for `{}`", excerpt(&repaired));
        hint(text, Action::switch("Repair mojibake", "mojibake"))
    })
}

fn hidden(sample: &Sample) -> Option<Message> {
    hides_something(sample.result).then(|| {
        let action = Action::switch("Keep them escaped", "printable");
        hint("the result holds invisible characters", action)
    })
}
