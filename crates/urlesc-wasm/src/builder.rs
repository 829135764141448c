//! The URL builder: a base, and rows of name and value.

use serde::{Deserialize, Serialize};
use urlesc::{Advice, Builder, Error, Remedy};

#[derive(Deserialize)]
pub struct Request {
    base: String,
    pairs: Vec<(String, String)>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Built {
    Url(String),
    Error(String),
}

pub fn build(request: &Request) -> Built {
    assemble(request).map_or_else(Built::Error, Built::Url)
}

fn assemble(Request { base, pairs }: &Request) -> Result<String, String> {
    let mut url = Builder::new(base).map_err(|error| refusal(base, error))?;
    for (name, value) in pairs {
        url.pair(name, value).map_err(|error| refusal(&format!("{name}={value}"), error))?;
    }
    Ok(url.to_string())
}

fn refusal(input: &str, error: Error) -> String {
    let Advice { cause, remedy, .. } = Advice::new(input.as_bytes(), error);
    match remedy {
        Remedy::Edit(words) => format!("{cause}; {words}"),
        _ => format!("{cause}; write it as a name and a value"),
    }
}
