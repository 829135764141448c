//! Takes a job through its inputs, and finishes its output.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use crate::args::{Io, Table};
use crate::input::Input;
use crate::job::Job;
use crate::list;
use crate::messages::{Messages, flag};
use crate::output::Output;
use crate::print::Delivery;
use crate::progress::Progress;
use crate::refusal::refuse_table;
use crate::table::Tables;

pub fn run(job: &Job, mut io: Io, table: &Table, messages: &mut Messages) -> Result<()> {
    let output = Output::open(io.output.as_deref(), !io.whole)?;
    if io.values.is_empty() && io.file.is_empty() {
        io.file.push("-".into());
    }
    let replaces_input = output.replaces_any(&io.file)?;
    messages.progress = Progress::new(&io.file, output.is_terminal);
    let mut delivery = Delivery::new(job, output, messages);
    arguments(&io, &mut delivery)?;
    // Converting a file where it stands must not change what is around its records.
    delivery.keeps_layout = replaces_input && io.values.is_empty() && io.file.len() == 1;
    files(&io, table, &mut delivery)?;

    let Delivery { output, messages, seen, guarded, .. } = delivery;
    if guarded > 0 {
        let cells = if guarded == 1 { "1 cell".into() } else { format!("{guarded} cells") };
        let message = format!(
            "a spreadsheet would run {cells} as a formula, so a ' was put in front; `--raw-cells` turns that off"
        );
        messages.warn("formula", &message);
    }
    if let Some(advice) = seen.near_miss() {
        messages.warn("near-miss", &format!("{}; {}", advice.cause, advice.help(flag)));
    }
    if replaces_input && seen.has_altered_fault {
        let way_out = "mend the faults, or write to another file";
        messages.error(&format!(
            "{} is left as it was, since a faulty record would be changed in it; {way_out}",
            output.name
        ));
        return Ok(());
    }
    output.commit(replaces_input)
}

fn arguments(io: &Io, delivery: &mut Delivery) -> Result<()> {
    if io.values.is_empty() {
        return Ok(());
    }
    let (job, mut results) = (delivery.job, Vec::new());
    let (mut run, mut printer) = delivery.start("<argument>", false);
    // A result alone has no other to get out of line with.
    let is_alone = io.values.len() == 1;
    let outcome = io.values.iter().try_for_each(|value| {
        run.record(
            value.as_encoded_bytes(),
            job.terminator.filter(|_| !is_alone),
            &mut results,
            &mut printer,
        )
    });
    if is_alone && outcome.is_ok() && job.operation.gives_one_value() {
        results.extend(job.terminator);
    }
    delivery.flush(&run, &mut printer, &mut results)?;
    // Only a person is told: in a script, a value may well be the name of a file.
    if is_alone && std::io::stderr().is_terminal() && Path::new(&io.values[0]).is_file() {
        let message = "the argument is taken as a value; to read the file of that name, use `-f`";
        delivery.messages.warn("file-name", message);
    }
    Ok(outcome?)
}

fn files(io: &Io, table: &Table, delivery: &mut Delivery) -> Result<()> {
    let open = |path: &PathBuf, progress: &Progress| {
        Input::open(path, io.input_encoding, io.whole, progress)
    };
    // A table among the later files must be refused before there is any output.
    if delivery.job.operation.refuses_tables() {
        for path in io.file.iter().skip(1).filter(|path| path.is_file()) {
            refuse_table(&delivery.job.operation, &mut open(path, &Progress::default())?)?;
        }
    }
    let mut tables = Tables::default();
    for path in &io.file {
        let mut input = open(path, &delivery.messages.progress)?;
        match delivery.job.terminator {
            _ if table.column.is_some() || table.field.is_some() => {
                tables.rewrite(table, &mut input, delivery)?
            }
            Some(terminator) => list::convert(&mut input, terminator, delivery)?,
            None => whole(&mut input, delivery)?,
        }
    }
    Ok(())
}

fn whole(input: &mut Input, delivery: &mut Delivery) -> Result<()> {
    let (name, mut results) = (input.name.clone(), Vec::new());
    let (mut run, mut printer) = delivery.start(&name, input.is_transcoded);
    loop {
        let added = input.read_more()?;
        let Ok(outcome) = run.chunk(input.pending(), &mut results, &mut printer) else {
            bail!(
                "{name}: these options need the whole value at once, and it is longer than the limit of 64 MiB"
            );
        };
        delivery.flush(&run, &mut printer, &mut results)?;
        outcome?;
        if added == 0 {
            delivery.records += 1;
            return Ok(());
        }
        input.consume(added);
    }
}
