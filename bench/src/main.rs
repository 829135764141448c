//! Times the library beside its peers: `urlesc-bench FOLDER [GROUP]...`.
//!
//! Prints a row of tab-separated figures for each job and corpus; `bench/run` makes tables of them.
//! `URLESC_CPU=avx2` forces a level. Answers are compared before anything is timed.

mod codec;
mod options;
mod race;
mod urls;

use std::{env, error::Error, fs};

/// A text file, one item a line.
pub struct Corpus {
    name: String,
    text: String,
}

type Group = fn(&Corpus);

const GROUPS: [(&str, Group); 9] = [
    ("encode", codec::encode),
    ("decode", codec::decode),
    ("unchanged", codec::unchanged),
    ("legacy", codec::legacy),
    ("fix", urls::fix),
    ("base", urls::base),
    ("canonical", urls::canonical),
    ("query", urls::query),
    ("options", options::all),
];

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = env::args().skip(1);
    let folder = args.next().ok_or("usage: urlesc-bench FOLDER [GROUP]...")?;
    let wanted: Vec<String> = args.collect();
    if let Ok(name) = env::var("URLESC_CPU") {
        let cpu = urlesc::Cpu::available().find(|cpu| cpu.name() == name);
        cpu.ok_or_else(|| format!("this machine has no {name}"))?.select();
    }

    let mut corpora = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        match (path.file_stem(), fs::read_to_string(&path)) {
            (Some(name), Ok(text)) if !text.trim().is_empty() => {
                corpora.push(Corpus { name: name.to_string_lossy().into(), text });
            }
            _ => eprintln!("skipped {}: not UTF-8 text", path.display()),
        }
    }
    corpora.sort_by(|a, b| a.name.cmp(&b.name));
    for (name, group) in GROUPS {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            corpora.iter().for_each(group);
        }
    }
    Ok(())
}
