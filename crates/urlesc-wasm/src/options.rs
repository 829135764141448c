//! The page's controls, and the converter that they ask for.

use serde::Deserialize;
use urlesc::{
    Charset, Charsets, Convert, Decoder, Encoder, Errors, Fixer, OptionError, Set, Space,
    Unmappable,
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
    utf8_first: bool,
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
    /// Those of the escapes on the encoded side; in a whole URL, of the ones in its query.
    pub charsets: Charsets,
    /// Whether `+` is a space on the encoded side.
    pub plus: bool,
}

impl Plan {
    /// Reads one layer of the encoded side, and fails at a fault.
    pub fn reader(&self) -> Decoder {
        Decoder::new().charsets(self.charsets).plus(self.plus)
    }

    /// The one of its charsets in which `encoded` is read.
    pub fn charset_of(&self, encoded: &str) -> Charset {
        let reader = self.reader().errors(Errors::Keep);
        let text = reader.decode(encoded);
        let mut charsets = self.charsets.as_slice().iter().copied();
        charsets.find(|&it| reader.charset(it).decode(encoded) == text).unwrap_or_default()
    }
}

impl Options {
    pub fn plan(&self) -> Result<Plan, OptionError> {
        let (mode, by_line) = (self.mode, self.lines || self.mode == Mode::Fix);
        let (mut charsets, mut plus) = (self.charsets(), false);
        let converter: Box<dyn Convert> = match mode {
            Mode::Encode => {
                let charset = self.charset.parse()?;
                let encoder = self.encoder(charset)?;
                plus = encoder.encode(" ").is_ok_and(|space| space == "+");
                charsets = Charsets::new(&[written_charset(encoder, charset)]);
                Box::new(encoder)
            }
            Mode::Fix if self.encode_uri => {
                charsets = Charsets::default();
                Box::new(Encoder::new(Set::URI))
            }
            Mode::Fix => {
                let fixer = Fixer::new()
                    .charset(Charset::of_page(&self.charset)?)
                    .unmappable(self.unmappable());
                Box::new(fixer.normalize(self.normalize).html(self.html).errors(Errors::Keep))
            }
            Mode::Decode => {
                plus = self.plus;
                Box::new(self.decoder())
            }
        };
        Ok(Plan { mode, converter, by_line, charsets, plus })
    }

    /// Whether `&amp;` separates pairs, as it does in the result.
    pub fn reads_html(&self) -> bool {
        self.mode == Mode::Fix && self.html && !self.encode_uri
    }

    /// The charsets in which to read the escapes of the input.
    pub fn charsets(&self) -> Charsets {
        let chosen = self.charset.parse().unwrap_or_default();
        match self.mode {
            Mode::Decode if self.utf8_first => Charsets::new(&[Charset::UTF_8, chosen]),
            _ => Charsets::new(&[chosen]),
        }
    }

    fn encoder(&self, charset: Charset) -> Result<Encoder, OptionError> {
        let set = match self.class.as_str() {
            "" => self.set.parse()?,
            class => Set::from_class(class)?,
        };
        let encoder = Encoder::new(set.adjust(&self.keep, &self.escape)?)
            .lower(self.lower)
            .keep_escapes(self.keep_escapes)
            .keep_unicode(self.keep_unicode)
            .charset(charset)
            .unmappable(self.unmappable());
        Ok(if self.space_as_plus { encoder.space(Space::Plus) } else { encoder })
    }

    fn unmappable(&self) -> Unmappable {
        if self.unmappable_as_html { Unmappable::Html } else { Unmappable::Fail }
    }

    fn decoder(&self) -> Decoder {
        Decoder::new()
            .plus(self.plus)
            .charsets(self.charsets())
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
