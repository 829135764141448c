//! Whole URLs. Only corpora that hold URLs take part.

use std::hint::black_box;

use urlesc::{Fixer, Parts, Query};

use crate::{Corpus, race::Race};

fn urls(corpus: &Corpus) -> Vec<&str> {
    let is_url = |line: &&str| {
        line.starts_with("http") && urlesc::fix(line).is_ok() && url::Url::parse(line).is_ok()
    };
    let urls: Vec<_> = corpus.text.lines().filter(is_url).collect();
    if urls.len() > corpus.text.lines().count() / 2 { urls } else { Vec::new() }
}

fn meaning(url: &str) -> Vec<u8> {
    let parsed = url::Url::parse(url).unwrap();
    percent_encoding::percent_decode_str(parsed.as_str()).collect()
}

/// The peers also normalise, so the check is that they read the result as they read the input.
pub fn fix(corpus: &Corpus) {
    let urls = urls(corpus);
    for url in &urls {
        assert!(meaning(&urlesc::fix(url).unwrap()) == meaning(url), "fix changes {url}");
    }
    Race::new(&urls)
        .enter("urlesc", urlesc::fix)
        .enter("ada-url", |url| {
            ada_url::Url::parse(url, None).map(|url| black_box(url.href()).len())
        })
        .enter("url", |url| url::Url::parse(url).map(String::from))
        .run("fix, per URL", &corpus.name);
}

/// The URLs in the forms that links take on a page: whole, or without scheme, host or folder.
fn links(corpus: &Corpus) -> Vec<String> {
    let link = |(index, url): (usize, &str)| {
        let parts = Parts::split(url.as_bytes());
        let name =
            url[..parts.path.end].rfind('/').map_or(0, |slash| slash + 1).max(parts.path.start);
        // A scrambled order, which the branch predictor cannot learn.
        match (index as u32).wrapping_mul(0x9E37_79B9).rotate_left(13).wrapping_mul(0x85EB_CA6B)
            >> 29
        {
            0..=2 => url.to_owned(),
            3 => url[parts.scheme.unwrap().end + 1..].to_owned(),
            4 | 5 => url[parts.path.start..].to_owned(),
            6 => url[name..].to_owned(),
            _ => format!("../{}", &url[name..]),
        }
    };
    urls(corpus).into_iter().enumerate().map(link).collect()
}

pub fn base(corpus: &Corpus) {
    const PAGE: &str = "https://www.example.com/news/2026/index.html?page=2";
    let (ours, servo) = (Fixer::new().base(PAGE).unwrap(), url::Url::parse(PAGE).unwrap());
    let links = links(corpus);
    let links = links.iter().map(String::as_str);
    let links: Vec<_> =
        links.filter(|link| ours.fix(link).is_ok() && servo.join(link).is_ok()).collect();
    for link in &links {
        let expected = meaning(servo.join(link).unwrap().as_str());
        assert!(meaning(&ours.fix(link).unwrap()) == expected, "resolving changes {link}");
    }
    // ada-url takes a base only as text.
    Race::new(&links)
        .enter("urlesc", |link| ours.fix(link))
        .enter("ada-url", |link| {
            ada_url::Url::parse(link, Some(PAGE)).map(|url| black_box(url.href()).len())
        })
        .enter("url", |link| servo.join(link).map(String::from))
        .run("fix --base, per link", &corpus.name);
}

/// The peer spells its keys differently, so the check is that it reads both alike.
pub fn canonical(corpus: &Corpus) {
    let ours = |url| const { &Fixer::new().canonical(true) }.fix(url);
    let theirs = |url: &str| {
        let mut url = ada_url::Url::parse(url, None).unwrap();
        let mut pairs = ada_url::UrlSearchParams::parse(url.search()).unwrap();
        pairs.sort();
        url.set_search(Some(&*pairs.to_string()).filter(|query| !query.is_empty()));
        url.set_hash(None);
        url
    };
    let urls = urls(corpus);
    for &url in &urls {
        let (key, expected) = (theirs(&ours(url).unwrap()), theirs(url));
        assert!(meaning(key.href()) == meaning(expected.href()), "the keys differ for {url}");
    }
    Race::new(&urls)
        .enter("urlesc", ours)
        .enter("ada-url", theirs)
        .run("fix --canonical, per URL", &corpus.name);
}

pub fn query(corpus: &Corpus) {
    let ours = |query| const { &Query::new() }.form_pairs(query);
    let queries =
        urls(corpus).into_iter().filter_map(|url| Some(url.split('#').next()?.split_once('?')?.1));
    let queries: Vec<_> = queries.filter(|query| ours(query).all(|pair| pair.is_ok())).collect();
    if queries.len() < 100 {
        return;
    }
    for query in &queries {
        assert!(
            ours(query).flatten().eq(form_urlencoded::parse(query.as_bytes())),
            "pairs differ in {query}"
        );
    }
    Race::new(&queries)
        .enter("urlesc", |query| ours(query).for_each(|pair| _ = black_box(&pair)))
        .enter("form_urlencoded", |query| {
            form_urlencoded::parse(query.as_bytes()).for_each(|pair| _ = black_box(&pair))
        })
        .run("query pairs", &corpus.name);
}
