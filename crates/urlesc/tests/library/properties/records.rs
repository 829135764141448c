//! URLs in lines, the edits, and the batches of an operation.

use ada_url::UrlSearchParams;
use urlesc::op::{Columns, Note, Operation, Options, Run, Sink, Source, Verb};
use urlesc::{Convert, Editor, Errors, Name, Part, Query, Record};

use super::Dice;

/// How a kind of line writes its URL.
#[derive(Clone, Copy)]
enum Spelling {
    /// As it is, so it cannot hold these.
    Bare(&'static str),
    /// As it is, in a sentence whose own script it cannot hold.
    InChinese,
    Json,
    /// JSON as Go and PHP write it.
    WaryJson,
    /// JSON in a string of JSON.
    JsonTwice,
    Nginx,
    Csv,
    Html,
}

/// Lines with `@` for a URL. Their other words hold what an edit must not take for a query.
const LINES: &[(&str, Spelling)] = {
    use Spelling::*;
    &[
        ("ts=1 url=@ status=200 a=2", Bare("")),
        ("level=info msg=\"a b\" url=\"@\" dept=R&D", Json),
        ("2026/01/02 10:00:00 GET @ HTTP/1.1 200", Bare("")),
        (
            "192.0.2.1 - - [02/Jan/2026:10:00:00 +0000] \"GET @ HTTP/1.1\" 200 5 \"-\" \"Mozilla/5.0 (X11; a=1)\"",
            Nginx,
        ),
        ("{\"n\":1,\"url\":\"@\",\"sig\":\"YQ==\"}", Json),
        ("{\"url\": \"@\", \"msg\": \"a=1\"}", WaryJson),
        ("{\"log\":\"{\\\"u\\\":\\\"@\\\",\\\"a\\\":1}\\n\"}", JsonTwice),
        ("logs/a.json:{\"u\":\"@\",\"n\":1}", Json),
        ("[the docs](@) and more", Bare("")),
        ("New: **@** is up", Bare("")),
        ("so __@__, then", Bare("")),
        ("hi <@|label> there", Bare("|")),
        ("[url]@[/url] ok", Bare("")),
        ("x ‘@’ y", Bare("")),
        ("VALUES (1,'it\\'s at @'),(2,'b');", Bare("'")),
        ("See @. Then go.", Bare("")),
        ("<p>(See @.)</p>", Bare("")),
        ("| a | @|200|", Bare("|")),
        ("Get @: connection refused", Bare("")),
        ("详见 @，谢谢。", InChinese),
        ("\x1B[32m@\x1B[0m 200", Bare("")),
        ("<loc>@</loc><a>1</a>", Bare("")),
        ("<a class=x href=\"@\">a</a>", Html),
        ("curl -s '@' -H 'a: b'", Bare("'")),
        ("{'u': '@', 'a': 1}", Bare("'")),
        ("`@`, or not", Bare("")),
        ("1/2/2026,@,200,a", Bare(",")),
        ("7;@;200", Bare(";")),
        ("a b|@|200", Bare("|")),
        ("n=1 k=2,url=@,b=3", Bare(",")),
        ("7,\"@\",a", Csv),
        ("@\t200\ta=1", Bare("")),
        ("7\t@\t-", Bare("")),
    ]
};

impl Spelling {
    fn of(self, url: &str) -> String {
        let json = |text: &str| text.replace('\\', "\\\\").replace('"', "\\\"");
        let each = |spell: fn(char) -> Option<String>| {
            url.chars().map(|c| spell(c).unwrap_or(c.into())).collect()
        };
        match self {
            Self::Bare(_) | Self::InChinese => url.into(),
            Self::Json => json(url),
            Self::JsonTwice => json(&json(url)),
            Self::WaryJson => each(|c| match c {
                '/' | '"' | '\\' => Some(format!("\\{c}")),
                '&' | '<' | '>' | '\u{80}'.. => Some(
                    c.encode_utf16(&mut [0; 2])
                        .iter()
                        .map(|unit| format!("\\u{unit:04x}"))
                        .collect(),
                ),
                _ => None,
            }),
            Self::Nginx => each(|c| {
                (!c.is_ascii() || "\"\\".contains(c))
                    .then(|| c.to_string().bytes().map(|byte| format!("\\x{byte:02X}")).collect())
            }),
            Self::Csv => url.replace('"', "\"\""),
            Self::Html => url.replace('&', "&amp;").replace('"', "&quot;"),
        }
    }

    fn can_hold(self, c: char) -> bool {
        match self {
            _ if c <= ' ' => false,
            // Punctuation of other scripts ends a URL in prose.
            Self::Bare(own) => {
                !own.contains(c)
                    && !"\"<>`()[]{}\\".contains(c)
                    && (c.is_ascii() || c.is_alphabetic())
            }
            Self::InChinese => Self::Bare("").can_hold(c) && c < '\u{3000}',
            Self::Csv | Self::Html => c != '\\',
            _ => true,
        }
    }
}

/// Some edits, on the names that the inputs are likely to have.
fn editor(dice: &mut Dice, query: Query) -> Editor {
    let mut editor = Editor::new(query).sort(dice.one_in(3));
    if dice.one_in(2) {
        editor = editor.drop([dice.pick(&["a", "a*", "*", "?", "é"])]);
    }
    if dice.one_in(4) {
        editor = editor.keep([dice.pick(&["a", "b*"])]);
    }
    if dice.one_in(3) {
        editor = editor.set(dice.pick(&["a", "n m"]), "x\"&é").unwrap();
    }
    editor
}

/// For any URL in any kind of line, reading gives what it gives for the URL alone, and editing gives
/// that same line around the edited URL.
pub fn a_url_is_the_same_in_any_line(dice: &mut Dice, input: &[u8]) {
    let (line, spelling) = dice.pick(LINES);
    let text: String =
        String::from_utf8_lossy(input).chars().filter(|&c| spelling.can_hold(c)).collect();
    // It starts with one pair and ends in a letter, or it could be read in other ways on purpose.
    let start = dice
        .pick(&["/p?k=1&", "https://example.com/a,b/?k=&"])
        .replace(',', if spelling.can_hold(',') { "," } else { "" });
    // Without `html`, a character reference makes an edit a fault.
    let text = if matches!(spelling, Spelling::Html) { text } else { text.replace(';', "") };
    // In a sentence, this starts the next URL of a list.
    let text = if line.contains(" @") { text.replace(",http", ",ftp") } else { text };
    let url = format!("{start}{text}z");
    let in_line = |url: &str| line.replace('@', &spelling.of(url));

    let alone = Query::new().errors(Errors::Keep).record(Record::Url);
    let listed = alone.record(Record::Entry).html(matches!(spelling, Spelling::Html));
    let record = in_line(&url);
    assert_eq!(
        listed.pairs(&record).collect::<Vec<_>>(),
        alone.pairs(&url).collect::<Vec<_>>(),
        "{record}"
    );
    assert_eq!(listed.get(&record, "a"), alone.get(&url, "a"), "{record}");
    for part in [Part::Host, Part::Path, Part::Query, Part::Fragment] {
        assert_eq!(listed.part(&record, part), alone.part(&url, part), "{record}");
    }
    let seed = dice.0;
    let Ok(edited) = editor(&mut Dice(seed), alone.errors(Errors::Fail)).edit(&url) else {
        return assert!(url.contains(';'), "{url}");
    };
    assert_eq!(
        editor(&mut Dice(seed), listed.errors(Errors::Fail)).edit(&record),
        Ok(in_line(&edited).into()),
        "{record}"
    );
}

/// Whatever a record is, an edit only takes out the pairs that it names.
pub fn an_edit_keeps_every_other_byte(dice: &mut Dice, input: &[u8]) {
    let record = dice.pick(&[Record::Value, Record::Entry, Record::Url, Record::Line]);
    let query = Query::new()
        .errors(Errors::Keep)
        .record(record)
        .html(dice.one_in(4))
        .fragment(dice.one_in(4));
    assert_eq!(Editor::new(query).drop(["no such name"]).to_bytes(input).unwrap(), input);
    assert_eq!(Editor::new(query).keep(["*"]).to_bytes(input).unwrap(), input);

    let sorted_bytes = |text: &[u8]| {
        let mut bytes = text.to_vec();
        bytes.sort_unstable();
        bytes
    };
    assert_eq!(
        sorted_bytes(&Editor::new(query).sort(true).to_bytes(input).unwrap()),
        sorted_bytes(input)
    );

    let dropped = Editor::new(query).drop(["a*"]).to_bytes(input).unwrap();
    let mut rest = input.iter();
    // An emptied field of a line becomes `-`.
    assert!(
        dropped.iter().filter(|&&byte| byte != b'-').all(|byte| rest.any(|other| other == byte))
    );
    let shown = urlesc::Shower::new().to_text(input).unwrap();
    assert_eq!(shown.matches('"').count(), input.iter().filter(|&&byte| byte == b'"').count());
}

pub fn set_and_sort_match_url_search_params(dice: &mut Dice, input: &[u8]) {
    // ada leaves invalid UTF-8 in its strings, where the standard has U+FFFD.
    let text = String::from_utf8_lossy(input).replace(['#', ';'], "") + "z";
    if urlesc::Decoder::new().bytes(true).errors(Errors::Keep).to_text(text.as_bytes()).is_err() {
        return;
    }
    let (query, url) =
        (Query::new().record(Record::Url).errors(Errors::Replace), format!("/p?{text}#end"));
    let (mut expected, mut editor) =
        (UrlSearchParams::parse(format!("?{text}")).unwrap(), Editor::new(query));
    let names = ["a", "é", "b c", "", "\u{E000}", "😀"];
    let set: Vec<_> = (0..dice.below(4)).map(|_| dice.pick(&names)).collect();
    for (index, name) in set.iter().enumerate() {
        let value = format!("{index} &+é");
        expected.set(name, &value);
        editor = editor.set(name, &value).unwrap();
    }
    if dice.one_in(2) {
        expected.sort();
        editor = editor.sort(true);
    }
    let edited = editor.edit(&url).unwrap();
    let pairs = query
        .pairs(&edited)
        .map(Result::unwrap)
        .map(|(name, value)| (name.into_owned(), value.into_owned()));
    let expected = expected.entries().map(|(name, value)| (name.to_owned(), value.to_owned()));
    assert_eq!(pairs.collect::<Vec<_>>(), expected.collect::<Vec<_>>(), "{edited}");

    // The pairs that got no value keep their spelling.
    let is_set = |field: &str| {
        form_urlencoded::parse(field.as_bytes()).any(|(name, _)| set.contains(&&*name))
    };
    let fields: Vec<_> = edited["/p?".len()..].strip_suffix("#end").unwrap().split('&').collect();
    assert!(
        text.split('&')
            .filter(|field| !field.is_empty() && !is_set(field))
            .all(|field| fields.contains(&field))
    );
}

/// Any operation that gives one value for each record.
fn operation(dice: &mut Dice, source: Source) -> Operation {
    let verb = dice.pick(&[
        Verb::Query,
        Verb::Query,
        Verb::Query,
        Verb::Query,
        Verb::Decode,
        Verb::Fix,
        Verb::Show,
    ]);
    let mut options = Options::new(verb, source);
    options.give(Name::Errors, dice.pick(&["report", "keep", "replace", "fail"]));
    if verb == Verb::Query {
        let name = dice.pick(&["a", "ab", "Z", "b4", "é", "中", " a", "a b", "+", "%", "a*", "1"]);
        match dice.below(8) {
            0 => options.give(Name::Part, dice.pick(&["host", "path", "query"])),
            1 => options.give(Name::Follow, name),
            2..5 => options.give(Name::Get, name),
            _ => options.give(Name::Drop, name),
        };
        for name in [Name::IgnoreCase, Name::Fragment, Name::Html, Name::NoPlus] {
            if dice.one_in(6) {
                options.switch(name);
            }
        }
        options.give(Name::Charset, dice.pick(&["utf-8", "utf-8", "utf-8,gbk", "js", "utf-16le"]));
        options.give(Name::Separator, dice.pick(&["&", "&", "&", ";", "/"]));
    }
    options.operation().unwrap()
}

#[derive(Debug, Default, PartialEq)]
struct Notes(Vec<(usize, usize, urlesc::Error, bool)>);

impl Sink for Notes {
    fn note(&mut self, note: Note) {
        self.0.push((note.position().line, note.position().column, note.error, note.is_warning));
    }
}

/// Lines and rows, which skip and join records, give what each record gives on its own.
pub fn batches_match_single_records(dice: &mut Dice, input: &[u8]) {
    let lines: Vec<_> = input.split(|&byte| byte == b'\n').collect();
    let listed = operation(dice, Source::Line);
    let (mut together, mut single) =
        ((Vec::new(), Notes::default()), (Vec::new(), Notes::default()));
    let (mut batch_run, mut run) = (Run::new(&listed), Run::new(&listed));
    let outcome =
        batch_run.lines(&[input, b"\n"].concat(), b'\n', &mut together.0, &mut together.1);
    let without_cr = lines.iter().map(|line| line.strip_suffix(b"\r").unwrap_or(line));
    let mut each =
        without_cr.map(|line| run.record(line, Some(b'\n'), &mut single.0, &mut single.1));
    assert_eq!(outcome, each.try_for_each(|outcome| outcome));
    assert_eq!(together, single);
    assert_eq!(
        batch_run.seen.near_miss().map(|it| &it.cause),
        run.seen.near_miss().map(|it| &it.cause)
    );

    let operation = operation(dice, Source::Value);
    let values = lines.concat();
    let ends =
        lines.iter().scan(0, |end, line| Some(*end + line.len()).inspect(|next| *end = *next));
    let offsets: Vec<_> = if dice.one_in(2) {
        [0].into_iter().chain(ends).collect()
    } else {
        dice.cuts(values.len())
    };
    let mut out = Columns::default();
    operation.rows(&values, &offsets, &mut out);
    assert_eq!(out.columns[0].cells().count(), offsets.len() - 1);
    for (index, (cell, row)) in out.columns[0].cells().zip(offsets.windows(2)).enumerate() {
        let cell = cell.map(|cell| str::from_utf8(cell).expect("each cell is text on its own"));
        if let Ok(row) = str::from_utf8(&values[row[0]..row[1]]) {
            let failure = out.failures.iter().find(|(row, _)| *row == index);
            assert_eq!(
                failure.map_or(Ok(cell.map(Into::into)), |(_, error)| Err(*error)),
                operation.text(row),
                "{row:?}"
            );
        }
    }
}

/// A column of pairs has, for each row, what that record gives on its own.
pub fn rows_of_pairs_match_single_records(dice: &mut Dice, input: &[u8]) {
    let (name, errors) =
        dice.pick(&[("fail", Errors::Fail), ("keep", Errors::Keep), ("replace", Errors::Replace)]);
    let (mut options, in_fragment) = (Options::new(Verb::Query, Source::Value), dice.one_in(4));
    if in_fragment {
        options.switch(Name::Fragment);
    }
    let operation = options.give(Name::Errors, name).operation().unwrap();
    let query = Query::new().errors(errors).fragment(in_fragment);

    let (mut values, mut offsets) = (Vec::new(), vec![0]);
    for ends in dice.cuts(input.len()).windows(2) {
        values.extend(dice.pick(&["", "/", "/?", "https://example.com/é?a=", "x /?"]).bytes());
        values.extend(&input[ends[0]..ends[1]]);
        offsets.push(values.len());
    }
    let mut out = Columns::default();
    operation.rows(&values, &offsets, &mut out);
    assert_eq!(out.list_ends.len(), offsets.len() - 1);

    let [names, texts] = [0, 1].map(|column| {
        out.columns[column].cells().map(|cell| str::from_utf8(cell.unwrap()).unwrap().into())
    });
    let (pairs, mut start): (Vec<_>, _) = (names.zip(texts).collect(), 0);
    for (index, (row, &end)) in offsets.windows(2).zip(&out.list_ends).enumerate() {
        let listed = pairs[std::mem::replace(&mut start, end)..end].to_vec();
        if let Ok(row) = str::from_utf8(&values[row[0]..row[1]]) {
            let failure = out.failures.iter().find(|(row, _)| *row == index);
            let expected: Result<Vec<_>, _> = query.pairs(row).collect();
            assert_eq!(failure.map_or(Ok(listed), |(_, error)| Err(*error)), expected, "{row:?}");
        }
    }
}
