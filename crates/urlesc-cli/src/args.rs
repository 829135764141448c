//! The arguments as typed. `--help`, the man page and the completions all come from here.

use std::{ffi::OsString, path::PathBuf};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};
use encoding_rs::Encoding;
use urlesc::{Charset, Charsets, Set, Space, Unmappable};

/// Percent-encode and decode values, URLs, logs and CSV columns
#[derive(Parser)]
#[command(
    name = "urlesc",
    version,
    before_help = "\
Examples:
  urlesc encode 'a b&c'                        a%20b%26c
  urlesc decode --charset gbk '%B1%B1%BE%A9'   北京
  urlesc fix -f links.txt -o valid.txt
  tail -f access.log | urlesc show
  urlesc query --column url --get utm_source -f export.csv
  urlesc inspect 'https://example.com/100% sure'",
    after_help = format!("Sets, for `encode --set`:\n{}\n{EXIT_CODES}", set_list())
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

const EXIT_CODES: &str = "Exit status: 0 all well, 1 some record was faulty, 2 wrong usage, an I/O failure\nor a line past 64 MiB.";

fn set_list() -> String {
    Set::NAMED.iter().map(|set| format!("  {:22}{}\n", set.name, set.purpose)).collect()
}

#[derive(Subcommand)]
pub enum Command {
    /// Escape values, so that each can stand anywhere in a URL
    #[command(before_help = "\
Examples:
  urlesc encode 'a b&c'                              a%20b%26c
  urlesc encode --set path 'my docs/a.txt'           my%20docs/a.txt
  urlesc encode --set form --charset gbk '北京 站'   %B1%B1%BE%A9+%D5%BE
  urlesc encode -f values.txt -o encoded.txt")]
    Encode(Encode),

    /// Turn escapes back into text
    #[command(before_help = "\
Examples:
  urlesc decode 'caf%C3%A9'          café
  urlesc decode --plus 'red+fox'     red fox
  urlesc decode --repeat 'a%2520b'   a b
  urlesc decode --charset utf-8,gbk < values.txt")]
    Decode(Decode),

    /// Make whole URLs valid, and change nothing else
    #[command(before_help = "\
Examples:
  urlesc fix 'https://münchen.de/a b'   https://xn--mnchen-3ya.de/a%20b
  urlesc fix --html -f links.txt -o valid.txt")]
    Fix(Fix),

    /// Make URLs and log lines readable, as an address bar does
    #[command(before_help = "\
Examples:
  urlesc show '/wiki/%E6%9C%AC%2F'   /wiki/本%2F
  tail -f access.log | urlesc show --charset utf-8,gbk")]
    Show(Show),

    /// List, pick or drop the pairs of URLs, queries and log lines
    #[command(before_help = "\
Examples:
  urlesc query --get q '/s?q=red+fox'             red fox
  urlesc query --drop 'utm_*' '/p?utm_id=1&n=2'   /p?n=2
  urlesc query --column url --get utm_source --get utm_medium -f export.csv")]
    Query(Query),

    /// Assemble a URL from segments and pairs
    #[command(before_help = "\
Examples:
  urlesc build /v1 --segment a/b 'q=1&2'   /v1/a%2Fb?q=1%262")]
    Build(Build),

    /// Say why a URL is broken
    #[command(before_help = "\
Examples:
  urlesc inspect 'https://example.com/100% sure'
  urlesc inspect --format json -f links.txt")]
    Inspect(Inspect),

    /// Print the man page, or completions for a shell
    Generate {
        /// What to print
        #[arg(value_parser = ["man", "bash", "elvish", "fish", "powershell", "zsh"])]
        what: String,
    },
}

#[derive(Args)]
pub struct Encode {
    /// Which characters stay as they are
    #[arg(long, value_name = "NAME", default_value = "unreserved", ignore_case = true, value_parser = sets())]
    pub set: Set,
    /// Also leave these ASCII characters as they are
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    pub keep: Vec<String>,
    /// Also escape these ASCII characters
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    pub escape: Vec<String>,
    /// In place of a set, escape what a regex class matches, such as '[^0-9a-zA-Z]'
    #[arg(long, conflicts_with = "set", value_parser = Set::from_class)]
    pub class: Option<Set>,
    /// How to write a space, whatever the set says
    #[arg(long, value_parser = one_of::<Space>(["percent", "plus"]))]
    pub space: Option<Space>,
    /// Write hex digits in lower case
    #[arg(long)]
    pub lower: bool,
    /// Leave each valid %XX alone, and escape any other %
    #[arg(long)]
    pub keep_escapes: bool,
    /// Leave printable non-ASCII text readable
    #[arg(long)]
    pub keep_unicode: bool,
    /// The charset of the escaped bytes, such as gbk or shift_jis
    #[arg(long, value_name = "LABEL", default_value = "utf-8")]
    pub charset: Charset,
    /// At a character that the charset lacks: stop, or write &#N; as browsers do
    #[arg(long, default_value = "fail", value_parser = one_of::<Unmappable>(["fail", "html"]))]
    pub unmappable: Unmappable,
    #[command(flatten)]
    pub io: Io,
    #[command(flatten)]
    pub column: Column,
}

#[derive(Args)]
pub struct Decode {
    /// Read + as a space
    #[arg(long)]
    pub plus: bool,
    #[command(flatten)]
    pub reading: Reading,
    /// What to do with a stray % or with bytes that are not text
    #[arg(long, value_name = "POLICY", default_value = "report")]
    pub errors: Policy,
    /// Write the bytes as they are, with no check for text
    #[arg(long, conflicts_with_all = ["charset", "js", "column"])]
    pub bytes: bool,
    /// Leave the escapes of ; / ? : @ & = + $ , # as they are, like decodeURI
    #[arg(long)]
    pub keep_reserved: bool,
    /// Decode until nothing changes
    #[arg(long)]
    pub repeat: bool,
    /// Undo UTF-8 that a server read as Latin-1, such as Ã© for é
    #[arg(long)]
    pub mojibake: bool,
    /// Keep controls and invisible characters escaped, so that a line stays one line
    #[arg(long)]
    pub printable: bool,
    #[command(flatten)]
    pub io: Io,
    #[command(flatten)]
    pub column: Column,
}

#[derive(Args)]
pub struct Fix {
    /// The charset of the query; path and fragment are always UTF-8
    #[arg(long, value_name = "LABEL", default_value = "utf-8", value_parser = Charset::of_page)]
    pub charset: Charset,
    /// At a character that the charset lacks: report the URL, or write &#N; as browsers do
    #[arg(long, default_value = "fail", value_parser = one_of::<Unmappable>(["fail", "html"]))]
    pub unmappable: Unmappable,
    /// Also upper-case hex, decode unreserved characters, and lower-case scheme and host
    #[arg(long)]
    pub normalize: bool,
    /// Read &amp; as &, for links taken from HTML
    #[arg(long)]
    pub html: bool,
    #[command(flatten)]
    pub io: Io,
    #[command(flatten)]
    pub column: Column,
}

#[derive(Args)]
pub struct Show {
    #[command(flatten)]
    pub reading: Reading,
    #[command(flatten)]
    pub io: Io,
    #[command(flatten)]
    pub column: Column,
}

#[derive(Args)]
pub struct Query {
    /// How to list the pairs
    #[arg(long, default_value = "table", conflicts_with_all = ["get", "drop"])]
    pub format: PairFormat,
    /// Print the first value of this name; several give tab-separated columns
    #[arg(long, value_name = "NAME", conflicts_with = "drop")]
    pub get: Vec<String>,
    /// Print the record without the pairs whose name matches, such as 'utm_*' (repeatable)
    #[arg(long, value_name = "GLOB")]
    pub drop: Vec<String>,
    /// Leave + as it is
    #[arg(long)]
    pub no_plus: bool,
    /// What stands between pairs
    #[arg(long, value_name = "CHAR", default_value = "&")]
    pub separator: char,
    /// Read &amp; as &, for links taken from HTML
    #[arg(long)]
    pub html: bool,
    #[command(flatten)]
    pub reading: Reading,
    /// What to do with a stray % or with bytes that are not text
    #[arg(long, value_name = "POLICY", default_value = "report")]
    pub errors: Policy,
    #[command(flatten)]
    pub io: Io,
    #[command(flatten)]
    pub column: Column,
}

#[derive(Args)]
pub struct Build {
    /// The URL to start from; its query and fragment are kept
    pub base: String,
    /// Pairs to append to the query; the first = ends the name
    #[arg(value_name = "NAME=VALUE", value_parser = pair)]
    pub pairs: Vec<(String, String)>,
    /// A segment to append to the path (repeatable)
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub segment: Vec<String>,
    /// The charset of the query; the path is always UTF-8
    #[arg(long, value_name = "LABEL", default_value = "utf-8", value_parser = Charset::of_page)]
    pub charset: Charset,
    /// How to write a space in the query
    #[arg(long, default_value = "percent", value_parser = one_of::<Space>(["percent", "plus"]))]
    pub space: Space,
    /// Write to this file
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// End the URL with NUL, not with a line break
    #[arg(short = '0', long)]
    pub null: bool,
}

#[derive(Args)]
pub struct Inspect {
    /// How to print each report
    #[arg(long, default_value = "text")]
    pub format: ReportFormat,
    #[command(flatten)]
    pub reading: Reading,
    #[command(flatten)]
    pub io: Io,
    /// Read CSV, and inspect the URLs in this column
    #[arg(long, value_name = "NAME", conflicts_with_all = NOT_FOR_CSV)]
    pub column: Option<String>,
}

#[derive(Args)]
pub struct Reading {
    /// Charsets to try on each value, in order, such as utf-8,gbk; js reads %uXXXX
    #[arg(long, value_name = "LABEL[,LABEL]...", default_value = "utf-8")]
    charset: Charsets,
    /// Short for --charset js: read as JavaScript's unescape() does
    #[arg(long, conflicts_with = "charset")]
    js: bool,
}

impl Reading {
    pub fn charsets(&self) -> Charsets {
        if self.js { Charsets::new(&[Charset::JS]) } else { self.charset }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Input and output")]
pub struct Io {
    /// The values; without any, each line of -f or of standard input is one
    #[arg(value_name = "TEXT", help_heading = None, conflicts_with_all = ["file", "input_encoding"])]
    pub values: Vec<OsString>,
    /// Read these files; *.gz is gzip, and - is standard input
    #[arg(short, long, num_args = 1..)]
    pub file: Vec<PathBuf>,
    /// Write to this file, which is replaced only once all is written; *.gz is gzip
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Records end with NUL, in and out
    #[arg(short = '0', long)]
    pub null: bool,
    /// Take the whole input as one value of raw bytes, and add no line break
    #[arg(long, conflicts_with = "null")]
    pub whole: bool,
    /// The charset of the input itself, if it is neither UTF-8 nor has a byte-order mark
    #[arg(long, value_name = "LABEL", value_parser = encoding)]
    pub input_encoding: Option<&'static Encoding>,
}

const NOT_FOR_CSV: [&str; 3] = ["values", "null", "whole"];

#[derive(Args)]
#[command(next_help_heading = "CSV")]
pub struct Column {
    /// Read CSV from -f or standard input, and work on this column alone
    #[arg(long, value_name = "NAME", conflicts_with_all = NOT_FOR_CSV)]
    pub column: Option<String>,
    /// Put no ' before a result that a spreadsheet would run as a formula
    #[arg(long)]
    pub raw_cells: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Policy {
    /// Keep the faulty part as written, say where it is, and exit 1
    Report,
    /// Keep the faulty part as written
    Keep,
    /// As browsers do: a stray % stays, and bad bytes become U+FFFD
    Replace,
    /// Stop at that record
    Fail,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum PairFormat {
    Table,
    Json,
    Csv,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum ReportFormat {
    Text,
    Json,
}

fn sets() -> impl TypedValueParser<Value = Set> {
    let values = Set::NAMED.iter().map(|set| PossibleValue::new(set.name).help(set.purpose));
    PossibleValuesParser::new(values).try_map(|name| name.parse::<Set>())
}

fn one_of<T>(names: [&'static str; 2]) -> impl TypedValueParser<Value = T>
where
    T: std::str::FromStr<Err = urlesc::OptionError> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse::<T>())
}

fn encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or("unknown charset; use a label that browsers know, such as windows-1252 or gbk")
}

fn pair(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) =
        text.split_once('=').ok_or("a pair needs =; a path segment needs --segment")?;
    Ok((name.into(), value.into()))
}
