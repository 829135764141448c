//! All that the page shows for one input, besides the result itself.

use serde::Serialize;

use crate::anatomy::Anatomy;
use crate::conversion::{Fault, Faults, Sample, convert, first_split_line};
use crate::hints::hints;
use crate::messages::{Level, Message, level};
use crate::options::{Options, Plan};
use crate::pairs::Pairs;
use crate::picture::Picture;
use crate::place::{Locator, Place};

/// Faults after these are highlighted and counted, but not explained.
const MAX_EXPLAINED: usize = 4;

#[derive(Default, Serialize)]
pub struct View {
    messages: Vec<Message>,
    marks: Vec<Mark>,
    pairs: Pairs,
    anatomy: Option<Anatomy>,
    picture: Picture,
}

/// A highlight in the input.
#[derive(Serialize)]
struct Mark {
    level: Level,
    place: Place,
}

impl View {
    /// Converts `input` into `result`, and explains what happened.
    pub fn new(input: &str, options: &Options, result: &mut Vec<u8>) -> Self {
        let pairs = Pairs::new(input, options);
        let anatomy = Anatomy::new(input, options.charsets(), !pairs.is_empty());
        let mut view = Self { pairs, anatomy, ..Self::default() };
        match options.plan() {
            Ok(plan) => view.convert(input, &plan, result),
            Err(error) => view.messages.push(Message::new(Level::Error, error.to_string())),
        }
        view
    }

    fn convert(&mut self, input: &str, plan: &Plan, result: &mut Vec<u8>) {
        let mut faults = convert(plan, input, result);
        let sample = Sample::new(input, result, &faults);
        self.picture = Picture::new(plan, &sample);
        if let Some(caution) = plan.converter.caution(input.as_bytes()) {
            faults.push(Fault::caution(input, caution));
        }
        self.explain(input, &faults, plan);
        if let Some(line) = first_split_line(plan, input, result) {
            self.messages.push(Message::splitting(Locator::new(input).locate(line)));
        }
        self.messages.extend(hints(plan, &sample));
    }

    fn explain(&mut self, input: &str, faults: &Faults, plan: &Plan) {
        let (mut locator, mut offered) = (Locator::new(input), Vec::new());
        for fault in &faults.listed {
            let place = locator.locate(fault.span());
            self.marks.push(Mark { level: level(fault), place });
            if self.messages.len() < MAX_EXPLAINED {
                let mut message = Message::explaining(fault, place, plan);
                // A button acts on the whole input, so one of each is enough.
                message.actions.retain(|action| !offered.contains(&action.effect));
                offered.extend(message.actions.iter().map(|action| action.effect));
                self.messages.push(message);
            }
        }
        let explained = self.messages.len();
        let levels = faults.listed[explained..].iter().map(level);
        self.messages.extend(Message::counting(faults.count - explained, levels));
    }
}
