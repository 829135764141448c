//! The page's controls, and the converter that they ask for.

use serde::Deserialize;
use urlesc::{
    Charset, Convert, Decoder, Encoder, Errors, Fixer, OptionError, Set, Space, Unmappable,
};

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    Encode,
    Fix,
    Decode,
}

/// Each field is the control of that name in `web/index.html`.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct Options {
    mode: Mode,
    charset: String,
    lines: bool,

    set: String,
    class: String,
    keep: String,
    escape: String,
    lower: bool,
    space_as_plus: bool,
    keep_escapes: bool,
    keep_unicode: bool,
    unmappable_as_html: bool,

    encode_uri: bool,
    normalize: bool,
    html: bool,

    plus: bool,
    keep_reserved: bool,
    repeat: bool,
    mojibake: bool,
    printable: bool,
}

/// The options, resolved.
pub struct Plan {
    pub mode: Mode,
    pub converter: Box<dyn Convert>,
    pub by_line: bool,
    /// The charset of the escapes on the encoded side; in a whole URL, of those in its query.
    pub charset: Charset,
    /// Whether `+` is a space on the encoded side.
    pub plus: bool,
}

impl Options {
    pub fn plan(&self) -> Result<Plan, OptionError> {
        let (mode, by_line) = (self.mode, self.lines || self.mode == Mode::Fix);
        let mut charset = self.charset.parse()?;
        let mut plus = false;
        let converter: Box<dyn Convert> = match mode {
            Mode::Encode => {
                let encoder = self.encoder(charset)?;
                plus = encoder.encode(" ").is_ok_and(|space| space == "+");
                charset = written_charset(encoder, charset);
                Box::new(encoder)
            }
            Mode::Fix if self.encode_uri => {
                charset = Charset::UTF_8;
                Box::new(Encoder::new(Set::URI))
            }
            Mode::Fix => {
                let fixer = Fixer::new().charset(Charset::of_page(&self.charset)?);
                Box::new(fixer.normalize(self.normalize).html(self.html).errors(Errors::Keep))
            }
            Mode::Decode => {
                plus = self.plus;
                Box::new(self.decoder(charset))
            }
        };
        Ok(Plan { mode, converter, by_line, charset, plus })
    }

    /// Whether `&amp;` separates pairs, as it does in the result.
    pub fn reads_html(&self) -> bool {
        self.mode == Mode::Fix && self.html && !self.encode_uri
    }

    /// The charset in which to read the escapes of the input.
    pub fn reading_charset(&self) -> Charset {
        self.charset.parse().unwrap_or_default()
    }

    fn encoder(&self, charset: Charset) -> Result<Encoder, OptionError> {
        let set = match self.class.as_str() {
            "" => self.set.parse()?,
            class => Set::from_class(class)?,
        };
        let unmappable = if self.unmappable_as_html { Unmappable::Html } else { Unmappable::Fail };
        let encoder = Encoder::new(set.adjust(&self.keep, &self.escape)?)
            .lower(self.lower)
            .keep_escapes(self.keep_escapes)
            .keep_unicode(self.keep_unicode)
            .charset(charset)
            .unmappable(unmappable);
        Ok(if self.space_as_plus { encoder.space(Space::Plus) } else { encoder })
    }

    fn decoder(&self, charset: Charset) -> Decoder {
        Decoder::new()
            .plus(self.plus)
            .charset(charset)
            .errors(Errors::Keep)
            .keep_reserved(self.keep_reserved)
            .repeat(self.repeat)
            .mojibake(self.mojibake)
            .printable(self.printable)
    }
}

/// The charset that `encoder` writes, which is not always the chosen one: `js-escape` has its own.
fn written_charset(encoder: Encoder, chosen: Charset) -> Charset {
    let writes_js = encoder.keep_unicode(false).encode("Ā").is_ok_and(|text| text == "%u0100");
    match chosen {
        _ if writes_js => Charset::JS,
        Charset::UTF_16LE | Charset::UTF_16BE => Charset::UTF_8,
        _ => chosen,
    }
}
