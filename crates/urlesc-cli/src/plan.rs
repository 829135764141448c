//! Resolves the arguments into a job, and runs it.

use anyhow::{Result, anyhow};
use urlesc::inspect::Inspector;
use urlesc::{
    Advice, Builder, Decoder, Dropper, Encoder, Errors, Fixer, Query, Remedy, Shower, Spelling,
};

use crate::args::{self, Column, Command, Policy};
use crate::generate::generate;
use crate::jobs::{Conversion, Getter, Inspection, Job, Listing};
use crate::messages::Messages;
use crate::output::Output;
use crate::run;

pub fn execute(command: Command, messages: &mut Messages) -> Result<()> {
    let (job, io, column): (Box<dyn Job>, _, _) = match command {
        Command::Encode(args) => (Box::new(encode(&args)?), args.io, args.column),
        Command::Decode(args) => (Box::new(decode(&args)), args.io, args.column),
        Command::Fix(args) => {
            let fixer = Fixer::new()
                .charset(args.charset)
                .unmappable(args.unmappable)
                .normalize(args.normalize)
                .html(args.html);
            messages.js_remedy = Some(
                "no valid URL holds one: read the value with `urlesc decode --js`, and encode it again",
            );
            let job = Conversion { reports: true, ..Conversion::new(fixer.errors(Errors::Keep)) };
            (Box::new(job), args.io, args.column)
        }
        Command::Show(args) => {
            let shower = Shower::new().charsets(args.reading.charsets());
            (Box::new(Conversion::new(shower)), args.io, args.column)
        }
        Command::Query(args) => (query(&args)?, args.io, args.column),
        Command::Inspect(args) => {
            let inspector = Inspector::default().charsets(args.reading.charsets());
            let job = Inspection::new(inspector, args.format, args.io.output.is_none());
            (Box::new(job), args.io, Column { column: args.column, raw_cells: false })
        }
        Command::Build(args) => return build(&args),
        Command::Generate { what } => return generate(&what),
    };
    run::run(job, io, column, messages)
}

fn errors(policy: Policy) -> Errors {
    match policy {
        Policy::Report | Policy::Keep => Errors::Keep,
        Policy::Replace => Errors::Replace,
        Policy::Fail => Errors::Fail,
    }
}

fn encode(args: &args::Encode) -> Result<Conversion<Encoder>> {
    let set = args.class.unwrap_or(args.set).adjust(&args.keep.concat(), &args.escape.concat())?;
    let encoder = Encoder::new(set)
        .lower(args.lower)
        .keep_escapes(args.keep_escapes)
        .keep_unicode(args.keep_unicode)
        .charset(args.charset)
        .unmappable(args.unmappable);
    Ok(Conversion::new(args.space.map_or(encoder, |space| encoder.space(space))))
}

fn decode(args: &args::Decode) -> Conversion<Decoder> {
    let decoder = Decoder::new()
        .plus(args.plus)
        .charsets(args.reading.charsets())
        .errors(errors(args.errors))
        .bytes(args.bytes)
        .keep_reserved(args.keep_reserved)
        .repeat(args.repeat)
        .mojibake(args.mojibake)
        .printable(args.printable);
    Conversion {
        converter: decoder,
        reports: args.errors == Policy::Report,
        reads_text: !args.bytes,
        one_line_remedy: Some(Remedy::Switch("printable")),
    }
}

fn query(args: &args::Query) -> Result<Box<dyn Job>> {
    let query = Query::new()
        .plus(!args.no_plus)
        .separator(args.separator)?
        .html(args.html)
        .charsets(args.reading.charsets())
        .errors(errors(args.errors));
    let reports = args.errors == Policy::Report;
    Ok(if !args.drop.is_empty() {
        Box::new(Conversion::new(Dropper::new(query, &args.drop)))
    } else if !args.get.is_empty() {
        Box::new(Getter::new(query, reports, args.get.clone()))
    } else {
        Box::new(Listing::new(query, reports, args.format, args.column.raw_cells))
    })
}

fn build(args: &args::Build) -> Result<()> {
    let refuse = |input: &str, error: urlesc::Error| {
        let advice = Advice::new(input.as_bytes(), error);
        let remedy = match advice.remedy {
            Remedy::Edit(_) => advice.remedy,
            _ if error.kind() == urlesc::ErrorKind::Unmappable => {
                Remedy::Choose("charset", "utf-8")
            }
            _ => Remedy::Edit("pass it as a pair or a segment"),
        };
        anyhow!("{}; {}", advice.cause, remedy.spell(Spelling::Flag))
    };
    let mut url = Builder::with(&args.base, args.charset, args.space)
        .map_err(|error| refuse(&args.base, error))?;
    for segment in &args.segment {
        url.segment(segment).map_err(|error| refuse(segment, error))?;
    }
    for (name, value) in &args.pairs {
        url.pair(name, value).map_err(|error| refuse(&format!("{name}={value}"), error))?;
    }
    let mut output = Output::open(args.output.as_deref(), true)?;
    output.write(format!("{url}{}", if args.null { '\0' } else { '\n' }).as_bytes())?;
    output.commit()
}
