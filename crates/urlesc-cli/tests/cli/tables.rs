//! Tables with no header or with a title, tables given as lines, and files that replace themselves.

use std::fs;

use tempfile::tempdir;

use crate::{urlesc, urlesc_in};

#[test]
fn a_table_given_as_lines_is_refused_before_any_output() {
    for table in [
        "url;n\r\n/a b;1\r\n",
        "Links of https://example.com/\n\nSource / Medium,Page\na,/b\n",
        "sep=|\nn|url\n1|https://example.com/\n",
        "url|n\n/a?x=1|5\n",
        "url,n\n/?ids=1,2&x=1,5\nn/a\n/?x=1,7\n",
        &format!("url,n\n{}/?x=1,5\n", ",1\n".repeat(30)),
        "url,hits\n/p?a=1,5,\n",
        "url,hits,note\n/p?a=1,5\n/p?a=2,6\n",
        "n,url\r1,\"/a,b\"\r",
    ] {
        urlesc("fix", table).is(2, "").says("--column");
        urlesc("query --sort", table).is(2, "").says("--field");
        assert_eq!(urlesc("query --sort --record line", table).code, 0);
    }
    urlesc("fix", "Links, all\n/a\n/b,c\n").is(0, "Links,%20all\n/a\n/b,c\n");
    urlesc("query --get x", "url,n\n/?x=1,2\n").says("--column");
    urlesc("fix", "url\n/a,b c\n/d,e\n").is(0, "url\n/a,b%20c\n/d,e\n");

    let folder = tempdir().unwrap();
    fs::write(folder.path().join("list"), "/a b\n").unwrap();
    urlesc_in(folder.path(), "encode --keep , 'a,b' -o x.CSV.gz").is(0, "");
    urlesc_in(folder.path(), "fix -f list x.CSV.gz").is(2, "").says("x.CSV.gz is a table");
    for (name, text, verb) in [
        ("a.csv", "\"url\"\r\n\"/a b\"\r\n", "fix"),
        ("b.csv", "url,n\n/a%2Cb,1\n", "decode"),
        ("c.csv", "url\n/a%2Cb\n", "decode"),
        ("d.jsonl", "{\"u\":\"/?q=%22\"}\n", "decode"),
        ("e.log", "192.0.2.1 \"GET /a HTTP/1.1\" 200\n", "fix"),
        ("cr", "a%0Db\rc\r", "decode"),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
        urlesc_in(folder.path(), &format!("{verb} -f {name} -o {name}")).is(2, "");
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), text);
    }
}

#[test]
fn an_edit_never_takes_the_cells_of_a_table_with_no_header() {
    for separator in [",", ";", "|"] {
        let table = "/a,200\n\n/b?y=1&x=2,404\r\n".replace(',', separator);
        for edit in ["--drop x", "--keep y", "--set z=1", "--sort"] {
            urlesc(&format!("query {edit}"), &table).is(2, "").says("--field 1");
        }
        assert_eq!(urlesc("query --drop x --record url", &table).code, 0);
    }
    urlesc("query --drop x", "Links\n/?x=1,/r?y=1\n/?x=2,/s\n").is(2, "").says("--field 1");
    urlesc("query --drop x --field 1", "/a,200\n/b?x=2,404\n").is(0, "/a,200\n/b,404\n");
    for (list, edited) in [
        ("/?x=1&at=5,7\n/?x=2&at=6,8\n", "/?at=5,7\n/?at=6,8\n"),
        ("/?at=5,7&x=1\n/?at=6,8&x=2\n", "/?at=5,7\n/?at=6,8\n"),
        ("/a?x=1,2\n/b?x=1,2,3\n", "/a\n/b\n"),
        ("/a?x=1,2\n/b\n", "/a\n/b\n"),
        ("/a?x=1\t/r?x=2\n/b?x=1\t/r?x=3\n", "/a\t/r\n/b\t/r\n"),
    ] {
        urlesc("query --drop x", list).is(0, edited);
    }
    urlesc("query --set z=1", "/@5,7\n/@6,8\n").is(0, "/@5,7?z=1\n/@6,8?z=1\n");
}

#[test]
fn a_field_is_a_column_without_a_header() {
    for shape in [
        "1,@,a\n2,@,b\n",
        "1;@;a,b\n",
        "#Fields: n url\n1\t@\t-\n",
        "sep=|\n1|@\n",
        "1,\"@\"\r2,@\r",
    ] {
        urlesc("decode --field 2", shape.replace('@', "/a%20b")).is(0, &shape.replace('@', "/a b"));
    }
    urlesc("query --field 2 --get q", "#Version: 1\n1\tq=a+b\t-\n2\t-\t-\n")
        .is(0, "#Version: 1\n1\tq=a+b\t-\ta b\n2\t-\t-\t\n");
    urlesc("query --field 2 --delimiter ' ' --drop x", "1 x=1&y=2 3\n").is(0, "1 y=2 3\n");
    urlesc("query --field 2 --delimiter ' ' --drop x", "#Fields: x=1\n1 x=1 3\n")
        .is(0, "#Fields: x=1\n1 - 3\n");
    urlesc("query --field 1 --drop x", "/?x=1,5\n/?x=1,\"a\tb\"\n").is(0, "/,5\n/,\"a\tb\"\n");
    urlesc("query --field 1 --drop x", "/?x=1|5\n").is(2, "").says("--delimiter");
    urlesc("decode --column b --delimiter ' '", "#Fields: a b\n1 2\n").is(2, "").says("--field");
    urlesc("decode --field 1", "a,b;c\n").is(2, "").says("--delimiter");
    urlesc("decode --field 3", "a,b\n").is(2, "").says("no column 3");
}

#[test]
fn a_title_or_data_that_holds_the_name_is_not_the_header() {
    for shape in [
        "URL\nid,url\n1,@\n",
        "Dimension,URL\nURL,Clicks\n@,1\n",
        "Dimension,URL\nSite,https://example.com/\n\nURL,Clicks\n@,1\n",
        "type,url\nurl,@\n",
        "URL\nurl,\n@,1\n",
        "URL,\nurl,n\n@,1\n",
        "url,n\n@,1\n\nurl,n\n@,2\n",
    ] {
        urlesc("decode --column url", shape.replace('@', "a%20b"))
            .is(0, &shape.replace('@', "a b"));
    }
    urlesc("decode --column 2", "1,a\n2,b\n").is(2, "").says("--field");
    urlesc("decode --column 2024", "n,2024\n1,%41\n").is(0, "n,2024\n1,A\n");
}

#[test]
fn a_missing_header_is_explained() {
    urlesc("decode --column 网址", b"n,\xCD\xF8\xD6\xB7\n1,a\n").is(2, "").says("--input-encoding");
    urlesc("decode --column url", "title\n".repeat(1000) + "url\n").is(2, "").says("1,000 rows");
    urlesc("decode --column url", "n|url\n1|a\n").is(2, "").says("--delimiter");
}

#[test]
fn a_new_column_takes_no_name_that_is_there() {
    urlesc("query --column url --get q --get Q", "url,q\n?q=1,x\n")
        .is(0, "url,q,q_2,Q_3\n?q=1,x,1,\n")
        .says("q_2");
    urlesc("query --format csv", "").is(0, "record,name,value\n");
}

#[test]
fn files_with_other_headers_make_no_table() {
    let folder = tempdir().unwrap();
    for (name, text) in
        [("a", "id,url\n1,a\n"), ("same", "ID,URL\r\n2,b\r\n"), ("other", "url,id\nc,3\n")]
    {
        fs::write(folder.path().join(name), text).unwrap();
    }
    urlesc_in(folder.path(), "fix --column url -f a same").is(0, "id,url\n1,a\n2,b\r\n");
    urlesc_in(folder.path(), "fix --column url -f a other -o out").is(2, "").says("other columns");
    assert!(!folder.path().join("out").exists());
}

#[test]
fn no_output_mixes_two_charsets() {
    let (gbk, wide) = (&b"\xB1\xB1,a\n"[..], &b"n,%E4%B8%AD\n"[..]);
    for rows in [[gbk, wide], [wide, gbk]] {
        let outcome = urlesc("decode --column url", [b"name,url\n", rows[0], rows[1]].concat());
        assert_eq!((outcome.code, outcome.stdout.split(|&byte| byte == b'\n').count()), (2, 3));
    }
    urlesc("decode --column url --input-encoding gbk", [b"name,url\n", gbk, wide].concat())
        .is(0, "name,url\n北,a\nn,中\n");
}

#[test]
fn a_formula_behind_another_separator_is_quoted() {
    urlesc("decode --column v", "n,v\n1,a%3B%3D1\n2,a%3Bb\n3,%0Aa\n")
        .is(0, "n,v\n1,\"a;=1\"\n2,a;b\n3,\"'\na\"\n");
}

#[test]
fn an_input_is_replaced_only_if_its_faulty_records_are_whole() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("x");
    for (args, before, after) in [
        ("fix", &b"/a b\n/c d\t1\n"[..], Some(&b"/a%20b\n/c d\t1\n"[..])),
        ("query --drop x", b"/?x=1\n/?x=a b\n", Some(b"/\n/?x=a b\n")),
        ("decode", b"%41\n%42 5%\n", None),
        ("decode", b"%41\ncaf\xE9\n", None),
        ("query --get q", b"?q=5%\n", None),
        ("decode --column v", b"n,v\n\xE9,a\n1,%41\n", Some(b"n,v\n\xE9,a\n1,A\n")),
        ("decode --column v", b"n,v\n\xE9,%41\n", None),
        ("decode --input-encoding gbk", b"%41\n\xFF\n", None),
    ] {
        fs::write(&path, before).unwrap();
        let outcome = urlesc_in(folder.path(), &format!("{args} -f x -o ./x"));
        assert_eq!(outcome.is(1, "").stderr.contains("left as it was"), after.is_none(), "{args}");
        assert_eq!(fs::read(&path).unwrap(), after.unwrap_or(before));
    }
}

#[test]
fn output_is_not_appended_to_the_input() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("s");
    fs::write(&path, "a b\n").unwrap();
    let appended = fs::File::options().append(true).open(&path).unwrap();
    let outcome =
        crate::command("encode -f s").current_dir(&folder).stdout(appended).output().unwrap();
    assert_eq!((outcome.status.code(), &*fs::read(&path).unwrap()), (Some(2), &b"a b\n"[..]));
}
