//! Whole URLs. Only corpora that hold URLs take part.

use std::hint::black_box;

use urlesc::Query;

use crate::{Corpus, race::Race};

fn urls(corpus: &Corpus) -> Vec<&str> {
    let is_url = |line: &&str| {
        line.starts_with("http") && urlesc::fix(line).is_ok() && url::Url::parse(line).is_ok()
    };
    let urls: Vec<_> = corpus.text.lines().filter(is_url).collect();
    if urls.len() > corpus.text.lines().count() / 2 { urls } else { Vec::new() }
}

/// The peers also normalise, so the check is that they read the result as they read the input.
pub fn fix(corpus: &Corpus) {
    let urls = urls(corpus);
    let meaning = |url: &str| {
        let parsed = url::Url::parse(url).unwrap();
        percent_encoding::percent_decode_str(parsed.as_str()).collect::<Vec<_>>()
    };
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
