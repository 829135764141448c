//! What each option costs: the "peer" is urlesc itself with default options, on the same lines.

use urlesc::{Charset, Charsets, Convert, Decoder, Encoder, Errors, Rows, Set, Shower};

use crate::{Corpus, codec::with_lines, race::Race};

fn race(job: &str, corpus: &Corpus, lines: &[&str], option: impl Convert, default: impl Convert) {
    Race::new(lines)
        .enter("urlesc", |line| option.to_text(line.as_bytes()))
        .enter("default options", |line| default.to_text(line.as_bytes()))
        .run(&format!("option: {job}"), &corpus.name);
}

pub fn all(corpus: &Corpus) {
    let lines: Vec<_> = corpus.text.lines().collect();
    let encoder = Encoder::default();
    for (job, option) in [
        ("encode, form", Encoder::new(Set::FORM)),
        ("encode, custom set", Encoder::new(Set::ALNUM.adjust(":,", "aeiou").unwrap())),
        ("encode, keep-escapes", encoder.keep_escapes(true)),
        ("encode, keep-unicode", encoder.keep_unicode(true)),
        ("encode, js-escape", Encoder::new(Set::JS_ESCAPE)),
        ("encode, gb18030", encoder.charset(Charset::GB18030)),
    ] {
        race(job, corpus, &lines, option, encoder);
    }

    let decoder = Decoder::new().errors(Errors::Keep);
    let mixed = decoder.charsets(Charsets::new(&[Charset::UTF_8, Charset::GB18030]));
    let encoded_by =
        |encoder: Encoder| move |line: &str| encoder.encode(line).ok().map(String::from);
    with_lines(corpus, encoded_by(encoder), |lines| {
        for (job, option) in [
            ("decode, plus", decoder.plus(true)),
            ("decode, keep-reserved", decoder.keep_reserved(true)),
            ("decode, printable", decoder.printable(true)),
            ("decode, repeat", decoder.repeat(true)),
            ("decode, mojibake", decoder.mojibake(true)),
            ("decode, utf-8 from a list", mixed),
        ] {
            race(job, corpus, lines, option, decoder);
        }
        race("show", corpus, lines, Shower::new(), decoder);
        race_rows(corpus, lines, decoder);
    });

    // These lines are not UTF-8, so the measure is unescaping them to bytes.
    let faulty =
        |end: &'static str| move |line: &str| Some(format!("{}{end}", urlesc::encode(line)));
    let race_bytes = |job: &str, lines: &[&str], option| race(job, corpus, lines, option, BYTES);
    const BYTES: Decoder = Decoder::new().errors(Errors::Keep).bytes(true);
    with_lines(corpus, faulty("%"), |lines| {
        race_bytes("decode, a stray % in each line", lines, decoder)
    });
    with_lines(corpus, faulty("%FF"), |lines| {
        race_bytes("decode, a bad byte in each line", lines, decoder)
    });
    with_lines(corpus, encoded_by(encoder.charset(Charset::GB18030)), |lines| {
        race_bytes("decode, gb18030 from a list", lines, mixed);
    });
    with_lines(corpus, encoded_by(Encoder::new(Set::JS_ESCAPE)), |lines| {
        race_bytes("decode, js", lines, decoder.charset(Charset::JS));
    });
}

fn race_rows(corpus: &Corpus, lines: &[&str], decoder: Decoder) {
    let values = lines.concat();
    let ends = lines.iter().scan(0, |end, line| {
        *end += line.len();
        Some(*end)
    });
    let offsets: Vec<_> = [0].into_iter().chain(ends).collect();
    Race::new(&[&values])
        .enter("urlesc", |values| {
            let mut rows = Rows::default();
            rows.values.reserve(values.len());
            decoder.append_rows(values.as_bytes(), &offsets, &mut rows);
            rows
        })
        .enter("default options", |_| {
            lines.iter().filter(|line| decoder.decode(line).is_ok()).count()
        })
        .run("option: decode, as rows", &corpus.name);
}
