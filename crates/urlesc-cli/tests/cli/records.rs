//! Records, messages and limits.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::{command, urlesc};

#[test]
fn a_message_has_the_place_a_caret_the_cause_and_the_way_out() {
    let outcome = urlesc("decode", "ok\n日本 caf%E9\n");
    let expected = "\
error: not UTF-8; as windows-1252 it reads café
--> <stdin>:2:7
 |
 | 日本 caf%E9
 |         ^^^
 |
 = help: try `--charset windows-1252`, or `--charset utf-8,windows-1252` if other values are UTF-8
";
    assert_eq!(outcome.is(1, "ok\n日本 caf%E9\n").stderr, expected);
}

#[test]
fn a_long_list_keeps_its_line_numbers_and_its_other_records() {
    for end in ["\n", "\r\n"] {
        let sound = format!("a%20b{end}").repeat(100_000);
        let expected = "a b\n".repeat(100_000);
        urlesc("decode", format!("{sound}5%{end}{sound}"))
            .is(1, &format!("{expected}5%\n{expected}"))
            .says(":100001:2");
    }
}

#[test]
fn errors_after_the_first_twenty_are_counted_by_kind() {
    let outcome = urlesc("decode", "%\n%FF\n".repeat(500));
    assert_eq!(outcome.stderr.matches("-->").count(), 20);
    outcome.says("490 more of the kind stray-percent").says("490 more of the kind invalid-utf8");
}

#[test]
fn a_message_about_a_long_line_is_short_and_holds_no_controls() {
    let outcome = urlesc("decode", format!("{0}\x1B%\x07{0}", "é".repeat(100_000)));
    assert!(
        outcome.says(":1:100002").stderr.len() < 500 && !outcome.stderr.contains(['\x1B', '\x07'])
    );
}

#[test]
fn each_warning_comes_once_and_is_no_fault() {
    for (args, input, output, words) in [
        ("decode", "a\nb%0Ac\nd%0Ae\n", "a\nb\nc\nd\ne\n", "<stdin>:2:2"),
        ("encode", "%20\n%2F\n", "%2520\n%252F\n", "--keep-escapes"),
        ("encode", "a\rb\rc\n", "a%0Db%0Dc\n", "carriage return"),
        ("query --get b", "a=&amp;b=1\na=&amp;b=2\n", "\n\n", "--html"),
    ] {
        assert_eq!(
            urlesc(args, input).is(0, output).says(words).stderr.matches("warning").count(),
            1
        );
    }
}

#[test]
fn a_line_that_is_not_text_is_reported_once_and_not_lost() {
    for command in ["encode", "decode", "fix", "show"] {
        let outcome = urlesc(command, b"a\ncaf\xE9\n");
        assert_eq!(
            outcome.is(1, "a\ncaf%E9\n").says("<stdin>:2:4").stderr.matches("error").count(),
            1
        );
    }
    urlesc("encode --input-encoding shift_jis", b"a\xFF\n")
        .says("not valid in its charset")
        .is(1, "a%EF%BF%BD\n");
}

#[test]
fn whole_streams_any_bytes_there_and_back() {
    let bytes: Vec<u8> =
        b"\xEF\xBB\xBF".iter().copied().chain((0..=255).cycle().take(1 << 20)).collect();
    let encoded = urlesc("encode --whole", &bytes);
    assert!(urlesc("decode --whole --bytes", encoded.stdout).stdout == bytes);
    let lines = "a%20b\n".repeat(100_000);
    urlesc("decode --whole", format!("{lines}é%")).says("<stdin>:100001:2");
}

#[test]
fn a_line_past_the_limit_is_refused() {
    let line = vec![b'a'; (64 << 20) + 2];
    urlesc("encode", &line).is(2, "").says("64 MiB");
    urlesc("decode --whole --repeat", &line).is(2, "").says("64 MiB");
    assert_eq!(urlesc("encode", &line[2..]).stdout.len(), (64 << 20) + 1);
}

#[test]
fn too_many_layers_are_a_fault_under_any_policy() {
    let value = format!("%{}\n", "25".repeat(40));
    urlesc("decode --repeat --errors keep", &value).is(1, &value).says("32 layers");
}

#[test]
fn each_result_comes_before_more_input_is_read() {
    let mut child = command("show").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut stdin, mut stdout) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (line, expected) in [("a\n", "a"), ("/%C3%A9\n", "/é")] {
        stdin.write_all(line.as_bytes()).unwrap();
        assert_eq!(stdout.next().unwrap().unwrap(), expected);
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let mut child = command("encode")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(b"a b\n").unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn listed_pairs_stay_text_in_each_format() {
    let record = "a=%1B%0A&b=%3D1,%22";
    urlesc("query", record)
        .is(0, "record  name  value\n     1  a     %1B%0A\n     1  b     =1,\"\n");
    urlesc("query --format csv", record)
        .is(0, "record,name,value\n1,a,\"\x1B\n\"\n1,b,\"'=1,\"\"\"\n");
    urlesc("query --get b --get c --get a", record).is(0, "\"'=1,\"\"\"\t\t\"\x1B\n\"\n");
}

#[test]
fn a_way_out_is_one_that_the_command_has() {
    assert!(!urlesc("fix /%u0414", "").is(1, "/%u0414\n").stderr.contains("try `--js`"));
    urlesc("fix --charset gbk ?😀", "").is(1, "?😀\n").says("--unmappable html");
    urlesc("fix --charset gbk --unmappable html ?😀", "").is(0, "?%26%23128512%3B\n");
    urlesc("build --charset gbk ?😀", "").is(2, "").says("--charset utf-8");
    urlesc("decode", b"\x1F\x8B\x08\0").is(2, "").says("gzip");
}

#[test]
fn a_whole_value_loses_no_byte_silently() {
    urlesc("encode --whole --input-encoding gbk", b"a\xFFb").is(1, "a%EF%BF%BDb").says("not valid");
    assert!(
        urlesc("inspect --whole --format json", b"/\xFF")
            .says("0xFF")
            .text()
            .starts_with("{\"url\":\"/%FF\"")
    );
}

#[test]
fn a_long_list_has_its_results_and_messages_in_order() {
    // From a file of this size on, chunks are converted side by side.
    let folder = tempfile::tempdir().unwrap();
    let value = |line: usize| {
        if line.is_multiple_of(20_000) { format!("{line}%") } else { line.to_string() }
    };
    let lines = |form: fn(usize, String) -> String| {
        (1..=500_000).map(|line| form(line, value(line))).collect::<String>()
    };
    std::fs::write(folder.path().join("x"), lines(|_, value| format!("/?q={value}\n"))).unwrap();

    let outcome = crate::urlesc_in(folder.path(), "query --format csv -f x");
    assert!(
        outcome.text()
            == "record,name,value\n".to_owned()
                + &lines(|line, value| format!("{line},q,{value}\n"))
    );
    let places = outcome
        .stderr
        .split("--> x:")
        .skip(1)
        .map(|rest| rest.split(':').next().unwrap().parse::<usize>().unwrap());
    assert!(places.eq((1..=20).map(|index| index * 20_000)));
    outcome.says("5 more of the kind");

    std::fs::write(folder.path().join("x"), "a\n".repeat(2_000_000) + &"%\n".repeat(1_000_000))
        .unwrap();
    let outcome = crate::urlesc_in(folder.path(), "decode --errors fail -f x");
    assert_eq!(
        (outcome.stdout.len(), outcome.says(":2000001:").stderr.matches("error:").count()),
        (4_000_000, 1)
    );
}

#[test]
fn a_long_list_reaches_a_file_whole_with_its_messages_between_lines() {
    let folder = tempfile::tempdir().unwrap();
    let (source, target) = (folder.path().join("in"), folder.path().join("out"));
    let run = "ab%20cd\n".repeat(300_000);
    std::fs::write(&source, format!("{run}%\n{run}%\n{run}")).unwrap();
    for (args, count) in [("decode", 900_000), ("decode --errors fail", 300_000)] {
        let file = std::fs::File::create(&target).unwrap();
        let mut command = command(args);
        command.arg("-f").arg(&source).stdout(file.try_clone().unwrap()).stderr(file);
        assert_eq!(command.status().unwrap().code(), Some(1));
        let written = std::fs::read_to_string(&target).unwrap();
        assert_eq!(written.lines().filter(|&line| line == "ab cd").count(), count);
    }
}

#[test]
fn a_byte_order_mark_may_arrive_in_pieces() {
    let mut child =
        command("decode --column v").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    for piece in [&b"\xEF"[..], b"\xBB", b"\xBFv\n%41\n"] {
        stdin.write_all(piece).unwrap();
        std::thread::sleep(std::time::Duration::from_millis(50));
    }
    drop(stdin);
    assert_eq!(child.wait_with_output().unwrap().stdout, "\u{FEFF}v\nA\n".as_bytes());
}

#[test]
fn a_name_that_no_record_has_gets_one_hint() {
    let records = "/?Token=1&a=2#state=3\n".repeat(3);
    for (name, words) in
        [("token", "--ignore-case"), ("state", "--fragment"), ("'To*'", "`Token`"), ("a,b", "`a`")]
    {
        let outcome = urlesc(&format!("query --get {name}"), &records);
        assert_eq!(outcome.is(0, "\n\n\n").says(words).stderr.matches("warning").count(), 1);
    }
    assert_eq!(urlesc("query --get token", records.clone() + "/?token=1\n").stderr, "");
    assert_eq!(urlesc("query --get other", records).stderr, "");
}

#[test]
fn wrong_usage_says_what_would_work_and_echoes_no_control() {
    for (args, words) in [
        ("query --get a --drop b", "second step"),
        ("query --part hots", "host"),
        ("query --nth 0", "from 1"),
        ("query --set a", "NAME=VALUE"),
        ("query --set a=😀 --charset gbk", "lacks"),
        ("decode --js --charset gbk", "gbk,js"),
        ("decode --keep é", "ASCII"),
        ("fix --record line", "url"),
        ("fix --base a/b", "https://"),
        ("build --form a", "NAME=VALUE"),
        ("decode --errors '\x1B]0;a\x07'", "report"),
        ("decode '--\x1B[2J'", "%1B"),
        ("decode --charset '\u{202E}\x1B'", "utf-8"),
        ("'\u{9B}2J'", "%C2%9B"),
    ] {
        let outcome = crate::run(command(args).env("CLICOLOR_FORCE", "1"), b"");
        let stderr = outcome.is(2, "").says(words).stderr.replace("\x1B[0m", "");
        assert!(
            !stderr.contains(['\x07', '\u{202E}', '\u{9B}']) && !stderr.contains("\x1B[2J"),
            "{stderr:?}"
        );
    }
}

#[test]
fn a_blank_line_is_no_link_to_resolve() {
    urlesc("fix --base https://example.com/a", "b\n\n").is(0, "https://example.com/b\n\n");
    urlesc("fix --base https://example.com/a ''", "").is(0, "https://example.com/a\n");
}
