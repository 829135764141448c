//! Records and edits, by example.

use urlesc::op::{Note, Options, Run, Sink, Source, Verb};
use urlesc::{Editor, ErrorKind, Name, Part, Query, Record, show};

const LISTED: Query = Query::new().record(Record::Entry);

#[test]
fn a_drop_takes_only_its_pair_from_any_line() {
    let editor = Editor::new(LISTED).drop(["x"]);
    // What stands between the two `~` goes.
    for marked in [
        "详见https://example.com/~?x=1~，谢谢。",
        "/a~?x=1~\0/b?y=2",
        "/a~?x=1~\r/b?y=2",
        "/a~?x=1~ status=200 ref=a&b=2",
        "1 \"GET /a?~x=\"1\"&~b=2 HTTP/1.1\" 200",
        "1 \"GET /a~?x=1~\" 200 \"b HTTP/1.1\"",
        "cut off: {\"u\":\"/a?b=1~\\u0026x=2~",
        "go to example.com/a,b?~x=1,2&~y=3 now",
        "{url:/a~?x=1~,status:200}",
        "1 args=~x=1&~y=2 200",
        "q='~x=1&~y=2' n=1",
        "<img srcset=\"a.png~?x=1~ 1x, b.png?y=2 2x\">",
        "see (/a_(b)~?x=(1)~), or /c",
        "is x=1? /a/b or x=2&y",
        "if (x==1&&y==2) z",
        "URL='https://example.com/?~x=1&~y=2'",
        "=HYPERLINK(\"/a~?x=1~\",\"b\")",
        "{'url': '/a?~x=red fox&~y=2'}",
        "[/a~?x=1~,/b~?x=2~]",
        "/s?~x=a&~y=1& status=200",
        "\x1b[1;32m/p~?x=1~\x1b[0m 200",
        "**https://example.com/~?x=1~**",
        "map[url:https://example.com/~?x=1~]",
        "詳細はhttps://example.com/~?x=1~をご覧ください",
        "Is it https://example.com/~?x=1~? Look at https://example.com/~?x=1~!",
        "GET /a~?x=1~ 200 then POST /b?y=1 HTTP/1.1",
        "filter(a)=1~&x=2~",
        "it's=1~&x=2~",
        "API_URL=https://example.com/?~x=1&~y=2",
        "time=1,url=https://example.com/?y=1~&x=2~,status=200",
        "\\url{https://example.com/?ids=1,2~&x=a~}",
        "BUDGET https://example.com/~?x=1~! ok",
        "请看https://example.com/?q=iPhone手机~&x=1~，谢谢",
        "詳細はhttps://example.com/?q=iPhoneの色~&x=1~ です",
        "链接：/p~?x=2~，谢谢",
        "詳細はhttps://example.com/~?x=2~を見て。次にa&b",
        "検索 /s?n=1~&x=3つ星~ 200",
        "名称：=1~&x=2~",
        "[**https://example.com/~?x=1~**](https://example.com/)",
        "(see https://example.com/~?x=1~.)",
        "<p>Go to https://example.com/~?x=1~.</p>",
        "“go to https://example.com/~?x=1~.”",
        "[label](https://example.com/~?x=Inc.~)",
        "| https://example.com/~?x=1~|12|",
        "| 7 | https://example.com/?y=1~&x=brand|us~ | 200 |",
        "| https://example.com/?~x=A|B&~y=1 | 12 |",
        "see https://a.example/?y=a,https://b.example/c~&x=1~ ok",
        "see https://a.example,https://b.example/~?x=1~ ok",
        "| https://example.com/~?x=A\\|B~ | 12 |",
        "1 GET https://example.com/~?x=pizza🍕~ 200",
        "see https://example.com/~?x=pizza🍕%20near~ ok",
        "/s?y=red fox ~&x=1~",
        "/s?y=red ~&x=1~",
        "see https://example.com/?~x=love❤️&~y=1 ok",
        "see https://example.com/?~x=1&~y=Moe's ok",
        "ts=1 url=https://example.com/~?x=love❤️~ status=200",
        "log \\nA~?x=1~ ok",
        "log '\\n~?x=1~' ok",
        "log '/a~?x=1~\\n/b~?x=2~' ok",
        "log ’.?y=1 /a~?x=1~ ok",
        "链接：www.example.com/s?a=1~&x=2~，了解详情",
        "**www.example.com/s?a=1~&x=2~**",
        "see /p~?x=2~[^note] ok",
        "at /p~?x=2~\\n\\tat Main",
        "Req{url=/a~?x=1~,body=u=1&c=1}",
        "GET /login?user=CORP\\nAdmin~&x=1~ 200",
        "see /a?re=[^01]~&x=1~ ok",
        "S3_URL=postgres://example.com/db?~x=1&~y=2",
        "INFO got /p~?x=2~\\nTraceback (most",
        "bad b'GET /p~?x=2~\\r\\nHost: a'",
        "see /p~?x=2~[^1] ok",
        "1\x01https://example.com/~?x=2~\x01200",
        "**/p~?x=2~**",
        "/s?q=select a=1 and b=2~&x=1~",
        "<https://example.com/css?~x=A|B|C&~y=2> rel",
        "<https://example.com/~?x=1~|example.com/?y=1&z=2>",
        "{/a~?x=1~|curl} 200",
        "Link: </items~?x~>; rel=next",
        "ts=1 url=/s~?x=site:~ status=200",
        "Get https://example.com/~?x=1~: refused",
        "1 GET http://example.com/~?x=hi!~ 200",
        "{\"body\":\"~x=1&x=2~\"}",
    ] {
        let kept: String = marked.split('~').step_by(2).collect();
        assert_eq!(editor.edit(&marked.replace('~', "")).as_deref(), Ok(&*kept));
    }
}

#[test]
fn a_new_value_does_not_end_in_the_lines_punctuation() {
    for (line, value, edited) in [
        ("see /a?v=1 now", "Inc.", "see /a?v=Inc%2E now"),
        ("see _/a?v=1_ now", "x_", "see _/a?v=x%5F_ now"),
        ("(see /a?v=1)", "Inc.", "(see /a?v=Inc%2E)"),
        ("/a?v=1", "Inc.", "/a?v=Inc."),
        (r#"{"msg":"see /a?v=1"}"#, "Inc.", r#"{"msg":"see /a?v=Inc%2E"}"#),
        ("see /a?v=1&w now", "Inc.", "see /a?v=Inc.&w now"),
        ("[a](/a?v=1) b", "Inc.", "[a](/a?v=Inc.) b"),
        ("GET /a?v=1 HTTP/1.1", "Inc.", "GET /a?v=Inc. HTTP/1.1"),
        (r#"{"u": "/a?v=1" }"#, "Inc.", r#"{"u": "/a?v=Inc." }"#),
    ] {
        let editor = Editor::new(Query::new()).set("v", value).unwrap();
        assert_eq!(editor.edit(line).unwrap(), edited);
        assert_eq!(Query::new().get(edited, "v").unwrap().unwrap(), value);
    }
}

#[test]
fn an_ambiguous_record_is_edited_only_as_a_value() {
    let (record, in_field) = ("/s?x=red fox", r#"{"msg":"/s?x=1 failed"}"#);
    let edit = |kind, record| Editor::new(Query::new().record(kind)).drop(["x"]).edit(record);
    let error = edit(Record::Entry, record).unwrap_err();
    assert_eq!((error.kind(), error.span()), (ErrorKind::AmbiguousRecord, 8..9));
    assert_eq!(edit(Record::Value, record).unwrap(), "/s");
    assert_eq!(edit(Record::Line, record).unwrap(), "/s fox");
    let with_fields = "/s?x=select a=1 and b=2&n=1";
    assert_eq!(LISTED.get(with_fields, "x").unwrap().unwrap(), "select a=1 and b=2");
    assert_eq!(edit(Record::Entry, with_fields).unwrap_err().kind(), ErrorKind::AmbiguousRecord);
    for prose in [
        "请看https://a.example/?x=618大促，谢谢",
        "내용은 https://a.example/?x=2에서 확인",
        "请看https://a.example/?x=2获取PDF",
        "请看:https://a.example/?x=2,然后点击",
        "请看https://a.example/?y=2或https://b.example/?x=1",
        "検索 https://a.example/?x=3つ星 200",
        "is https://a.example/?x=2's title wrong",
        "is https://a.example/?x=2’s title wrong",
        "/s?x=1 is broken, try adding &page=2",
        r#"{"message":"/s?x=1 200 body=a=1&b=2"}"#,
        "see https://a.example/?x=1,https://b.example/?y=2 ok",
        "/s?x=app label=env=prod&n=1",
        "look https://a.example/?x=2😀😀 ok",
        "请看https://a.example/?x=2❤️",
    ] {
        assert_eq!(edit(Record::Entry, prose).unwrap_err().kind(), ErrorKind::AmbiguousRecord);
    }
    assert_eq!(LISTED.get("请看http://a/?q=iPhone手机，谢谢", "q").unwrap().unwrap(), "iPhone手机");
    assert_eq!(LISTED.part("请看 http://a中文.com/ 谢谢", Part::Host).unwrap(), "a中文.com");
    assert_eq!(LISTED.part("请看http://例子.测试/ 谢谢", Part::Host).unwrap(), "例子.测试");
    assert_eq!(LISTED.part("请看 http://a.example了解", Part::Host).unwrap(), "a.example");
    assert_eq!(
        edit(Record::Line, "看http://a/?x=2或http://b/?x=3").unwrap(),
        "看http://a/或http://b/"
    );
    assert_eq!(
        edit(Record::Line, "搜索 http://a/?x=iPhone手机 200").unwrap(),
        "搜索 http://a/ 200"
    );
    assert_eq!(edit(Record::Line, "1 http://a/?x=pizza🍕 200").unwrap(), "1 http://a/ 200");
    assert_eq!(edit(Record::Entry, "see http://a/?x=2😀 ok").unwrap_err().span(), 17..21);
    // A field of a value is not the value.
    assert_eq!(edit(Record::Value, in_field).unwrap_err().span(), 14..15);
    assert_eq!(edit(Record::Line, in_field).unwrap(), r#"{"msg":"/s failed"}"#);
}

#[test]
fn a_sentence_is_not_the_rest_of_a_value() {
    let editor = Editor::new(Query::new()).drop(["x"]);
    for value in
        ["Back to school sale", "Brand - US - Exact", "how to tie a tie", "Big Summer Sale!"]
    {
        assert_eq!(editor.edit(&format!("/s?x={value}")).unwrap(), "/s");
    }
    for message in ["/s?x=1 is the link I meant", "/s?x=1 is down."] {
        assert_eq!(editor.edit(message).unwrap_err().kind(), ErrorKind::AmbiguousRecord);
    }
    let host = Query::new().part("https://example.com is down", Part::Host);
    assert_eq!(host.unwrap(), "example.com");
    assert_eq!(LISTED.part("see https://i❤tacos.ws/a now", Part::Host).unwrap(), "i❤tacos.ws");
}

#[test]
fn keep_leaves_text_that_has_no_url() {
    let keep =
        |record, kind| Editor::new(Query::new().record(kind)).keep(["id"]).edit(record).unwrap();
    for text in ["R&D", "Q&A with Bob at 5", "Why?Because.", "你好吗?我很好", "约1.5倍。对吗?对"]
    {
        assert_eq!(keep(text, Record::Value), text);
    }
    for (record, kept) in [("id&x", "id"), ("x=1&y", ""), ("a.php?x", "a.php"), ("?x", "")] {
        assert_eq!(keep(record, Record::Value), kept);
    }
    assert_eq!(keep("R&D", Record::Url), "");
    assert_eq!(keep("GET login?x HTTP/1.1", Record::Value), "GET login HTTP/1.1");
}

#[test]
fn two_slashes_in_a_request_start_a_path() {
    let line = r#"192.0.2.1 "GET //wp-admin/a.php?x=1 HTTP/1.1" 404"#;
    let parts = [Part::Host, Part::Path, Part::Query].map(|part| LISTED.part(line, part));
    assert_eq!(parts, [None, Some("//wp-admin/a.php".into()), Some("x=1".into())]);
    assert_eq!(LISTED.part(r#"src="//a.example/b" n=1"#, Part::Host).unwrap(), "a.example");
}

#[test]
fn a_new_pair_goes_where_it_is_valid() {
    let set = |query, record| {
        Editor::new(query).set("n", "1").unwrap().edit(record).map_err(|error| error.kind())
    };
    for (query, record, expected) in [
        (LISTED, "/a#f", "/a?n=1#f"),
        (LISTED, "/a?", "/a?n=1"),
        (LISTED, "/a?b&", "/a?b&n=1"),
        (LISTED, " /a?n ", " /a?n=1 "),
        (LISTED, "", ""),
        (LISTED, "-", "-"),
        (LISTED, "NULL", "NULL"),
        (LISTED, "N/A", "N/A"),
        (LISTED, "#comment", "#comment"),
        (LISTED, "Notes:", "Notes:"),
        (LISTED, "[b]x[/b?] /a", "[b]x[/b?] /a?n=1"),
        (LISTED, "URL=\"https://a.example/\"", "URL=\"https://a.example/?n=1\""),
        (LISTED, "no URL here", "no URL here"),
        (LISTED, "5 / month", "5 / month"),
        (LISTED, "GET / done", "GET /?n=1 done"),
        (LISTED, "/a?n=2 /b?n=3", "/a?n=1 /b?n=1"),
        (LISTED.nth(2.try_into().unwrap()), "/a /b", "/a /b?n=1"),
        (LISTED.nth(1.try_into().unwrap()), "GET /a b=1&c=2 80", "GET /a b=1&c=2&n=1 80"),
        (LISTED.html(true), "/a?b", "/a?b&amp;n=1"),
        (LISTED.html(true), "/a?b&#038;c", "/a?b&#038;c&#038;n=1"),
        (LISTED.fragment(true), "/a?b", "/a?b#n=1"),
        (LISTED.fragment(true), "/#/shop", "/#/shop?n=1"),
        (LISTED.fragment(true), "/#to=/a?b", "/#to=/a?b&n=1"),
        (LISTED.ignore_case(true), "/?N=2&n=3", "/?N=1"),
        (LISTED.separator(';').unwrap(), "a=1; b=2", "a=1; b=2; n=1"),
    ] {
        assert_eq!(set(query, record).as_deref(), Ok(expected));
    }
    assert_eq!(set(LISTED, "/a /b"), Err(ErrorKind::SeveralUrls));
}

#[test]
fn a_link_from_html_is_edited_only_as_html() {
    let drop = |html, name, record| {
        Editor::new(LISTED.html(html)).drop([name]).edit(record).map_err(|error| error.kind())
    };
    assert_eq!(drop(false, "x", "/?x=1&amp;y=2"), Err(ErrorKind::HtmlEntity));
    assert_eq!(drop(false, "amp;y", "/?x=1&amp;y=2").unwrap(), "/?x=1");
    assert_eq!(drop(false, "x", "a &amp; b /?x=1").unwrap(), "a &amp; b /");
    let feed = "<p>&lt;a href=&quot;/?y=1&amp;x=2&quot;&gt; /?x=1&nbsp;now</p>";
    assert_eq!(
        drop(true, "x", feed).unwrap(),
        "<p>&lt;a href=&quot;/?y=1&quot;&gt; /&nbsp;now</p>"
    );
}

#[test]
fn the_referrer_is_second_whatever_the_fields_hold() {
    let second = LISTED.nth(2.try_into().unwrap());
    for (request, referrer, host) in [
        ("GET / HTTP/1.1", "", None),
        ("GET / HTTP/1.1", "www.example.com", None),
        ("\\x16\\x03", "http://a.example/", Some("a.example")),
    ] {
        let line =
            format!("1 [x] \"{request}\" 400 0 \"{referrer}\" \"Bot (+http://bot.example/)\"");
        assert_eq!(second.part(&line, Part::Host).as_deref(), host);
    }
}

#[test]
fn a_position_counts_the_pairs_of_all_urls() {
    let editor = Editor::new(LISTED).drop_at(1).set_at(2, "x y").unwrap();
    assert_eq!(editor.edit("/a?k=1&&k=2 /b?k=3&k=4").unwrap(), "/a?k=1& /b?k=x%20y&k=4");
}

#[test]
fn follow_ends_at_a_web_url_or_at_the_limit() {
    let editor = Editor::new(LISTED).follow(["u"]);
    assert_eq!(
        editor.edit("/?u=javascript:a&u=ftp://a/&u=/b").unwrap(),
        "/?u=javascript:a&u=ftp://a/&u=/b"
    );
    assert_eq!(
        editor.edit("1,/?u=http://a.example/b%2Cc+d,2").unwrap(),
        "1,http://a.example/b%2Cc%20d,2"
    );
    assert_eq!(editor.edit("[a](/?u=http://a.example/%29)").unwrap(), "[a](http://a.example/%29)");
    let in_gbk = Editor::new(LISTED.charsets("gbk".parse().unwrap())).follow(["u"]);
    assert_eq!(in_gbk.edit("/?u=http://a/%3Fq=%B1%B1").unwrap(), "http://a/?q=%B1%B1");
    let wrapped = |times| {
        (0..times).fold("http://end.example/".to_owned(), |url, _| {
            format!("http://a/?u={}", urlesc::encode(&url))
        })
    };
    assert_eq!(editor.edit(&wrapped(16)).unwrap(), "http://end.example/");
    assert_eq!(editor.edit(&wrapped(17)).unwrap_err().kind(), ErrorKind::TooDeeplyNested);
}

#[test]
fn all_parts_of_a_line_come_from_one_url() {
    let line = r#"1 "GET /a HTTP/1.1" 200 "https://example.com/b""#;
    assert_eq!(
        (LISTED.part(line, Part::Host), LISTED.part(line, Part::Path)),
        (None, Some("/a".into()))
    );
    assert_eq!(LISTED.part("about", Part::Path).unwrap(), "about");
    assert_eq!(LISTED.part("GET /a b=1&c=2 80", Part::Query).unwrap(), "b=1&c=2");
}

#[test]
fn a_logs_bytes_are_read_in_the_charset() {
    let (line, gbk) =
        (r#"1 "GET /\xB1\xB1?q=\xB1\xB1\xBE\xA9 HTTP/1.1""#, "utf-8,gbk".parse().unwrap());
    assert_eq!(LISTED.charsets(gbk).get(line, "q").unwrap().unwrap(), "北京");
    assert_eq!(&line[LISTED.get(line, "q").unwrap_err().span()], r"\xB1\xB1\xBE\xA9");
    assert_eq!(urlesc::Shower::new().charsets(gbk).show(line), r#"1 "GET /北?q=北京 HTTP/1.1""#);
}

#[test]
fn show_keeps_the_spelling_of_each_escape_that_stays() {
    for (line, expected) in [
        (r"/\xC3\xA9%2F\xFF/%C3%A9\x22%FF", r"/é%2F\xFF/é\x22%FF"),
        (r"/\\xC3\xA9", r"/\\xC3\xA9"),
        (r"1 http://\xD0\xB0pple.com/\xD0\xB0", r"1 http://\xD0\xB0pple.com/а"),
        (r#"{"u":"https:\/\/xn--bcher-kva.example\/"}"#, r#"{"u":"https:\/\/bücher.example\/"}"#),
        ("url=https://xn--bcher-kva.example/", "url=https://bücher.example/"),
    ] {
        assert_eq!(show(line), expected);
    }
}

#[test]
fn a_remedy_is_never_an_option_in_force() {
    let help = |verb, given: &[(Name, &str)], input: &str| {
        let mut options = Options::new(verb, Source::Value);
        given.iter().for_each(|&(name, value)| _ = options.give(name, value));
        let operation = options.operation().unwrap();
        let advice = operation.explain(input.as_bytes(), operation.text(input).unwrap_err());
        advice.help(|name, value| format!("{name}={}", value.unwrap_or("on")))
    };
    let mixed = "/%E4%B8%AD?q=%B1%B1%BE%A9";
    for (verb, given, input, expected) in [
        (Verb::Decode, &[][..], "%u4E2D", "try js=on"),
        (Verb::Decode, &[(Name::Bytes, "")], "%u4E2D", "try errors=keep"),
        (Verb::Decode, &[(Name::Charset, "gbk")], "%u4E2D", "try charset=gbk,js"),
        (Verb::Decode, &[(Name::Js, "")], "%uD83D", "try errors=replace"),
        (
            Verb::Decode,
            &[],
            mixed,
            "the value mixes charsets, so use show or query with charset=utf-8,gbk",
        ),
        (
            Verb::Decode,
            &[(Name::Charset, "utf-8,gbk")],
            mixed,
            "the value mixes charsets, so use show or query with charset=utf-8,gbk",
        ),
        (Verb::Query, &[(Name::Get, "q")], mixed, "try charset=gbk"),
    ] {
        assert_eq!(help(verb, given, input), expected);
    }
}

#[test]
#[ignore = "needs the data in URLESC_TESTDATA"]
fn no_real_record_without_a_space_is_ambiguous() {
    struct Check;
    impl Sink for Check {
        fn note(&mut self, note: Note) {
            assert!(note.error.kind() != ErrorKind::AmbiguousRecord || note.record.contains(&b' '));
        }
    }
    let operation =
        Options::new(Verb::Query, Source::Line).give(Name::Drop, "*").operation().unwrap();
    for name in [
        "access-log",
        "urls-plain",
        "urls-tracking",
        "urls-nonlatin-raw",
        "urls-legacy",
        "query-values",
    ] {
        let (lines, mut out) = (crate::test_data(&format!("corpora/{name}.txt")), Vec::new());
        Run::new(&operation).lines(lines.as_bytes(), b'\n', &mut out, &mut Check).unwrap();
        let kept = String::from_utf8(out).unwrap();
        assert_eq!(kept.lines().count(), lines.lines().count());
        if name == "access-log" {
            let quotes =
                |text: &str| text.lines().map(|line| line.matches('"').count()).collect::<Vec<_>>();
            assert!(quotes(&kept) == quotes(&lines) && kept.len() < lines.len());
        }
    }
}
