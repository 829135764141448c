//! The command's peer: the buffered line filter that one would write on another crate.

use std::io::{self, BufRead, BufReader, BufWriter, Write};

fn filter(convert: impl Fn(&str, &mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut input = BufReader::with_capacity(1 << 16, io::stdin().lock());
    let mut output = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let mut line = String::new();
    while input.read_line(&mut line)? > 0 {
        convert(line.trim_end_matches(['\r', '\n']), &mut output)?;
        output.write_all(b"\n")?;
        line.clear();
    }
    output.flush()
}

fn main() -> io::Result<()> {
    match std::env::args().nth(1).as_deref() {
        Some("encode") => filter(|line, out| out.write_all(urlencoding::encode(line).as_bytes())),
        Some("decode") => filter(|line, out| {
            out.write_all(urlencoding::decode(line).unwrap_or(line.into()).as_bytes())
        }),
        Some("ada") => filter(|line, out| match ada_url::Url::parse(line, None) {
            Ok(url) => out.write_all(url.href().as_bytes()),
            Err(_) => out.write_all(line.as_bytes()),
        }),
        _ => Err(io::Error::other("usage: line-filter encode|decode|ada")),
    }
}
