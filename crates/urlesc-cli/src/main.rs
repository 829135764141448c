//! The `urlesc` command: arguments -> records -> one library call -> output.

mod args;
mod csv;
mod generate;
mod input;
mod jobs;
mod messages;
mod output;
mod plan;
mod progress;
mod run;
mod snippet;

use std::{io, process::ExitCode};

use clap::Parser;

use messages::{Messages, Stopped};

fn main() -> ExitCode {
    let command = args::Cli::parse().command;
    let mut messages = Messages::default();
    let outcome = plan::execute(command, &mut messages);
    let is_closed_pipe = |error: &anyhow::Error| {
        error
            .downcast_ref::<io::Error>()
            .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    };
    let failure = outcome.err().filter(|error| !error.is::<Stopped>() && !is_closed_pipe(error));
    messages.finish(failure)
}
