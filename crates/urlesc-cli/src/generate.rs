//! The man page and the completions, from the same definitions as `--help`.

use std::io::{self, Write};

use anyhow::Result;
use clap::builder::StyledStr;
use clap_mangen::roff::{Roff, roman};

use crate::args;

pub fn generate(what: &str) -> Result<()> {
    let (mut command, mut text) = (args::command(), Vec::new());
    match what.parse::<clap_complete::Shell>() {
        Ok(shell) => clap_complete::generate(shell, &mut command, "urlesc", &mut text),
        Err(_) => write_man_page(command, &mut text)?,
    }
    Ok(io::stdout().write_all(&text)?)
}

/// One page with a section for each command, so that there is one file to install.
fn write_man_page(command: clap::Command, text: &mut Vec<u8>) -> io::Result<()> {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let page = clap_mangen::Man::new(command.clone());
    page.render_title(text)?;
    page.render_name_section(text)?;
    page.render_synopsis_section(text)?;
    write_verbatim(text, Some("EXAMPLES"), command.get_before_help())?;
    for subcommand in command.get_subcommands() {
        let title = format!("URLESC {}", subcommand.get_name().to_uppercase());
        let about = subcommand.get_about().map(ToString::to_string).unwrap_or_default();
        Roff::new().control("SH", [&*title]).text([roman(about + ".")]).to_writer(text)?;
        write_verbatim(text, None, subcommand.get_before_help())?;
        let mut options = Vec::new();
        clap_mangen::Man::new(subcommand.clone()).render_options_section(&mut options)?;
        text.extend(String::from_utf8_lossy(&options).replace("\n.SH ", "\n.SS ").bytes());
    }
    write_verbatim(text, Some("NOTES"), command.get_after_help())
}

fn write_verbatim(
    text: &mut Vec<u8>,
    title: Option<&str>,
    body: Option<&StyledStr>,
) -> io::Result<()> {
    let body = body.map(ToString::to_string).unwrap_or_default();
    Roff::new()
        .control(if title.is_some() { "SH" } else { "PP" }, title)
        .control("nf", [])
        .text([roman(body.trim_start_matches("Examples:\n"))])
        .control("fi", [])
        .to_writer(text)
}
