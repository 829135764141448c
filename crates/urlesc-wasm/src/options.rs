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
        reader(self.charsets, self.plus)
    }

    /// The one of its charsets in which all of `encoded` is read, unless its words differ.
    pub fn charset_of(&self, encoded: &str) -> Option<Charset> {
        let reader = self.reader().errors(Errors::Keep);
        let text = reader.decode(encoded);
        let mut charsets = self.charsets.as_slice().iter().copied();
        charsets.find(|&it| reader.charset(it).decode(encoded) == text)
    }
}

impl Options {
    pub fn plan(&self) -> Result<Plan, OptionError> {
        let (mode, by_line) = (self.mode, self.lines || self.mode == Mode::Fix);
        let (mut charsets, mut plus) = (self.charsets(), false);
        let converter: Box<dyn Convert> = match mode {
            Mode::Encode => {
                let encoder = self.encoder()?;
                let (charset, space) = encoder.writes();
                (charsets, plus) = (Charsets::new(&[charset]), space == Space::Plus);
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

    fn encoder(&self) -> Result<Encoder, OptionError> {
        let set = match self.class.as_str() {
            "" => self.set.parse()?,
            class => Set::from_class(class)?,
        };
        let encoder = Encoder::new(set.adjust(&self.keep, &self.escape)?)
            .lower(self.lower)
            .keep_escapes(self.keep_escapes)
            .keep_unicode(self.keep_unicode)
            .charset(self.charset.parse()?)
            .unmappable(self.unmappable());
        Ok(if self.space_as_plus { encoder.space(Space::Plus) } else { encoder })
    }

    fn unmappable(&self) -> Unmappable {
        if self.unmappable_as_html { Unmappable::Html } else { Unmappable::Fail }
    }

    fn decoder(&self) -> Decoder {
        reader(self.charsets(), self.plus)
            .errors(Errors::Keep)
            .keep_reserved(self.keep_reserved)
            .repeat(self.repeat)
            .mojibake(self.mojibake)
            .printable(self.printable)
    }
}

/// Each word chooses among the charsets, since a path is often UTF-8 where its query is not.
fn reader(charsets: Charsets, plus: bool) -> Decoder {
    Decoder::new().charsets(charsets).by_word(charsets.as_slice().len() > 1).plus(plus)
}
