//! How unlikely a text is, in bits: the negative logarithm of its probability under a small model.
//!
//! Bytes read in the wrong charset give rare characters, capitals inside words, and scripts that
//! change in the middle of a word. So a letter costs bits for how seldom it follows the one before it,
//! and any other character for its own rarity. All readings of a value explain the same bytes, so
//! their costs can be compared, though their lengths differ. The numbers were fitted on short words.

use alloc::{vec, vec::Vec};
use std::{collections::HashMap, sync::LazyLock};

use encoding_rs::{
    BIG5, EUC_JP, EUC_KR, Encoding, GBK, ISO_8859_2, ISO_8859_4, ISO_8859_13, SHIFT_JIS, UTF_8,
    WINDOWS_1250, WINDOWS_1254, WINDOWS_1257,
};

use super::alphabets::{ARABIC, BALTIC, CENTRAL, CYRILLIC, GREEK, HEBREW, THAI, TURKISH, WESTERN};
use super::frequent::{HANGUL, HIRAGANA, KANJI, KATAKANA, SIMPLIFIED, TRADITIONAL};

pub(super) type Bits = f32;

/// The costs of characters that are listed by frequency. Together they are `share` of their kind, and
/// the last costs `spread` bits more than the first. Cost rises quickly at the start, like a square root.
fn by_rank(list: &str, share: f32, spread: Bits) -> impl Iterator<Item = (char, Bits)> {
    let count = list.chars().count();
    let extra = move |rank: usize| spread * (rank as f32 / count as f32).sqrt();
    let total: f32 = (0..count).map(|rank| (-extra(rank)).exp2()).sum();
    let first = (total / share).log2();
    list.chars().enumerate().map(move |(rank, c)| (c, first + extra(rank)))
}

/// The cost of each frequent character, in eighths of a bit, by code point. Others have 0.
struct Costs(Vec<u8>);

impl Costs {
    fn new(frequent: impl Iterator<Item = (char, Bits)>) -> Self {
        let mut costs = vec![0; 0x10000];
        frequent.for_each(|(c, bits)| costs[c as usize] = (8.0 * bits).round() as u8);
        Self(costs)
    }

    fn of(&self, c: char) -> Option<Bits> {
        self.0.get(c as usize).filter(|&&cost| cost > 0).map(|&cost| Bits::from(cost) / 8.0)
    }
}

/// The cost of each letter after another.
struct Alphabet(HashMap<(char, char), Bits>);

impl Alphabet {
    fn new(rows: &str) -> Self {
        let pairs = rows.split(' ').flat_map(|row| {
            let mut letters = row.chars();
            let first = letters.next().unwrap_or(WORD_END);
            // After an ASCII letter the list ends in accented ones, which are very rare.
            let spread = if first.is_ascii_alphabetic() { 8.0 } else { 5.0 };
            by_rank(letters.as_str(), 1.0, spread).map(move |(next, bits)| ((first, next), bits))
        });
        Self(pairs.collect())
    }
}

/// How [`Alphabet`] spells the two ends of a word.
const WORD_END: char = '_';

struct Model {
    /// For the languages of windows-1252, windows-1250, windows-1254 and windows-1257.
    latin: [Alphabet; 4],
    greek: Alphabet,
    cyrillic: Alphabet,
    hebrew: Alphabet,
    arabic: Alphabet,
    thai: Alphabet,
    syllables: Costs,
    simplified: Costs,
    traditional: Costs,
    kanji: Costs,
}

static MODEL: LazyLock<Model> = LazyLock::new(|| {
    let kana = by_rank(HIRAGANA, 0.8, 5.0).chain(by_rank(KATAKANA, 0.9, 5.0));
    Model {
        latin: [WESTERN, CENTRAL, TURKISH, BALTIC].map(Alphabet::new),
        greek: Alphabet::new(GREEK),
        cyrillic: Alphabet::new(CYRILLIC),
        hebrew: Alphabet::new(HEBREW),
        arabic: Alphabet::new(ARABIC),
        thai: Alphabet::new(THAI),
        syllables: Costs::new(kana.chain(by_rank(HANGUL, 0.99, 8.5))),
        simplified: Costs::new(by_rank(SIMPLIFIED, 0.98, 7.0)),
        traditional: Costs::new(by_rank(TRADITIONAL, 0.9, 6.5)),
        kanji: Costs::new(by_rank(KANJI, 0.95, 7.0)),
    }
});

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// ASCII that is no letter, and the two ends of the text.
    Gap,
    Symbol,
    Ascii,
    Accented,
    /// A letter of Cyrillic, Greek, Hebrew and the like.
    Alphabetic,
    Han,
    Hiragana,
    Katakana,
    HalfWidthKatakana,
    Hangul,
}

impl Kind {
    fn of(c: char) -> Self {
        match c {
            'a'..='z' | 'A'..='Z' => Self::Ascii,
            ..='\x7F' => Self::Gap,
            '×' | '÷' => Self::Symbol,
            'À'..='ɏ' | 'Ḁ'..='ỿ' => Self::Accented,
            'Ά'..='\u{FFF}' => Self::Alphabetic,
            'ぁ'..='ん' => Self::Hiragana,
            'ァ'..='ヶ' | 'ー' => Self::Katakana,
            'ｦ'..='ﾟ' => Self::HalfWidthKatakana,
            '々' | '㐀'..='\u{9FFF}' | '\u{F900}'..='\u{FAFF}' => Self::Han,
            '가'..='힣' => Self::Hangul,
            _ => Self::Symbol,
        }
    }

    fn is_letter(self) -> bool {
        matches!(self, Self::Ascii | Self::Accented | Self::Alphabetic)
    }

    /// What it costs to stand directly after `before`. Kana come in runs, so they pay to start one.
    fn after(self, before: Self) -> Bits {
        use Kind::*;
        let start = match self {
            _ if self == before => 0.0,
            Hiragana => 2.0,
            Katakana if before == Gap => 2.0,
            Katakana => 5.0,
            HalfWidthKatakana => 12.0,
            _ => 0.0,
        };
        let change = match (before, self) {
            (Symbol, Symbol) => 3.0,
            (Gap, _) | (_, Gap) | (Ascii, Accented) | (Accented, Ascii) => 0.0,
            _ if self == before => 0.0,
            (Symbol, Ascii | Accented | Alphabetic) | (Ascii | Accented | Alphabetic, Symbol) => {
                2.0
            }
            (Symbol, _) | (_, Symbol) => 0.0,
            (Alphabetic | Accented, _) | (_, Alphabetic | Accented) => 15.0,
            (Ascii, _) | (_, Ascii) => 7.0,
            (Hangul, _) | (_, Hangul) => 4.0,
            _ => 0.0,
        };
        start + change
    }
}

/// The cost of `text`, which is what `bytes` read as in `encoding`. It is `None` if the text
/// has an invisible character, or as soon as the cost is over `limit`.
pub(super) fn of_text(
    text: &str,
    mut bytes: &[u8],
    encoding: &'static Encoding,
    limit: Bits,
) -> Option<Bits> {
    let model = &*MODEL;
    let (mut bits, mut word, mut before) = (0.0, Word::EMPTY, Kind::Gap);
    for c in text.chars() {
        let kind = Kind::of(c);
        let code = take_code(&mut bytes, c, encoding);
        let small = to_small(c);
        let letter = if kind.is_letter() { small } else { WORD_END };
        bits += model.spelling(word.last, letter, encoding)
            + model.rarity(small, kind, code, encoding)
            + kind.after(before);
        // Korean has spaces between its words, but Chinese and Japanese have none.
        if c == ' ' && matches!(before, Kind::Han | Kind::Hiragana | Kind::Katakana) {
            bits += 2.0;
        }
        if before.is_letter() && OPENING_SYMBOLS.contains(c) {
            bits += 8.0;
        }
        bits += word.push(letter, small != c);
        if bits > limit || kind == Kind::Symbol && is_invisible(c) {
            return None;
        }
        before = kind;
    }
    Some(bits + model.spelling(word.last, WORD_END, encoding))
}

/// The small form of the capitals that legacy charsets have. It stands in for `to_lowercase`,
/// whose table would add kilobytes to the web page.
fn to_small(c: char) -> char {
    let code = u32::from(c);
    let small = match c {
        'A'..='Z' | 'À'..='Ö' | 'Ø'..='Þ' | 'Α'..='Ϋ' | 'А'..='Я' => code + 0x20,
        'Ѐ'..='Џ' => code + 0x50,
        // Each of these capitals stands directly before its small letter, and `İ` before `ı`.
        'Ā'..='ķ' | 'Ŋ'..='ŷ' | 'Ș'..='ț' | 'Ґ' => code | 1,
        'Ĺ'..='ň' | 'Ź'..='ž' => code + code % 2,
        'Ά' => 'ά'.into(),
        'Έ'..='Ί' => code + 0x25,
        'Ό' => 'ό'.into(),
        'Ύ'..='Ώ' => code + 0x3F,
        _ => code,
    };
    char::from_u32(small).unwrap_or(c)
}

/// Charsets give their unused codes to C1 controls and to private use.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{80}'..='\u{9F}' | '\u{E000}'..='\u{F8FF}')
}

/// Takes the bytes of `c` from the front of `bytes`, and gives the first two as a number.
fn take_code(bytes: &mut &[u8], c: char, encoding: &'static Encoding) -> u16 {
    let (len, code) = match **bytes {
        _ if c.is_ascii() || encoding == UTF_8 => (c.len_utf8(), 0),
        [0xA1..=0xDF, ..] if encoding == SHIFT_JIS => (1, 0),
        [0x8F, ..] if encoding == EUC_JP => (3, 0),
        [_, b'0'..=b'9', ..] => (4, 0),
        [lead, trail, ..] => (2, u16::from_be_bytes([lead, trail])),
        _ => (1, 0),
    };
    *bytes = bytes.get(len..).unwrap_or_default();
    code
}

/// Punctuation and signs that ordinary text holds.
const COMMON_SYMBOLS: &str = "’‘“”„«»–—…·•°€£©®™§№´¿¡ºª×²\u{A0}　、。，・：！？（）「」《》【】～";

/// Signs that stand before a word, and not in it.
const OPENING_SYMBOLS: &str = "№§¿¡«„£";

impl Model {
    /// What it costs for the letter `c` to follow `before`. Either may be [`WORD_END`].
    fn spelling(&self, before: char, c: char, encoding: &'static Encoding) -> Bits {
        // ASCII reads the same in every charset.
        if before.is_ascii() && c.is_ascii() {
            return if c == WORD_END { 0.0 } else { 4.5 };
        }
        let [western, central, turkish, baltic] = &self.latin;
        let alphabet = match before.max(c) {
            'Ά'..='ώ' => &self.greek,
            'Ѐ'..='ґ' => &self.cyrillic,
            '\u{590}'..='\u{5FF}' => &self.hebrew,
            '\u{600}'..='\u{6FF}' => &self.arabic,
            '\u{E00}'..='\u{E7F}' => &self.thai,
            _ if [WINDOWS_1250, ISO_8859_2].contains(&encoding) => central,
            _ if encoding == WINDOWS_1254 => turkish,
            _ if [WINDOWS_1257, ISO_8859_4, ISO_8859_13].contains(&encoding) => baltic,
            _ => western,
        };
        let unlisted = if c == WORD_END { 8.0 } else { 12.0 };
        alphabet.0.get(&(before, c)).copied().unwrap_or(unlisted)
    }

    /// What `c` costs wherever it stands. `code` is its place in a charset of two-byte codes.
    fn rarity(&self, c: char, kind: Kind, code: u16, encoding: &'static Encoding) -> Bits {
        let is_japanese = [SHIFT_JIS, EUC_JP, UTF_8].contains(&encoding);
        match kind {
            // These are rare in text, but common as the second byte of a character.
            Kind::Gap if "@[\\]^`{|}~".contains(c) => 10.0,
            Kind::Gap => 4.5,
            Kind::Ascii => 0.0,
            Kind::Symbol if COMMON_SYMBOLS.contains(c) => 10.0,
            Kind::Symbol if matches!(c, '０'..='９' | 'Ａ'..='Ｚ' | 'ａ'..='ｚ') => 12.0,
            Kind::Symbol => 18.0,
            Kind::Accented | Kind::Alphabetic => {
                // A charset of two-byte codes has these letters, but people seldom choose it for them.
                let is_misplaced = !encoding.is_single_byte() && encoding != UTF_8;
                if is_misplaced { 10.0 } else { 0.0 }
            }
            Kind::Hiragana | Kind::Katakana => {
                self.syllables.of(c).unwrap_or(12.0) + if is_japanese { 0.0 } else { 6.0 }
            }
            Kind::HalfWidthKatakana => 7.0,
            // KS X 1001 has the 2,350 syllables in use, and Windows added the others before them.
            Kind::Hangul => self.syllables.of(c).unwrap_or(if is_euc(code) { 18.0 } else { 23.0 }),
            Kind::Han => self.han(c, code, encoding),
        }
    }

    /// Each national standard has a first level of common characters, and a second of rare ones.
    fn han(&self, c: char, code: u16, encoding: &'static Encoding) -> Bits {
        let by_level = |is_first: bool| if is_first { 18.0 } else { 21.0 };
        if encoding == GBK {
            let unlisted = match code {
                0xB0A1..=0xD7F9 if is_euc(code) => 16.0,
                _ => 19.0,
            };
            let traditional = || Some((self.traditional.of(c)? + 3.0).min(unlisted));
            self.simplified.of(c).or_else(traditional).unwrap_or(unlisted)
        } else if encoding == BIG5 {
            self.traditional.of(c).unwrap_or(by_level(matches!(code, 0xA440..=0xC67E)))
        } else if encoding == SHIFT_JIS {
            self.kanji.of(c).unwrap_or(by_level(code <= 0x9872))
        } else if encoding == EUC_JP {
            self.kanji.of(c).unwrap_or(by_level(matches!(code, 0xA1B9..=0xCFD3)))
        } else if encoding == EUC_KR {
            self.traditional.of(c).map_or(21.0, |bits| bits + 7.0)
        } else {
            self.simplified.of(c).unwrap_or(15.5)
        }
    }
}

/// Whether both bytes are in the range of the national standard, and not of an extension to it.
fn is_euc(code: u16) -> bool {
    code.to_be_bytes().iter().all(|&byte| byte >= 0xA1)
}

/// The word so far, to judge its capitals.
struct Word {
    /// Its last letter as a small letter, or [`WORD_END`].
    last: char,
    ends_in_capital: bool,
    capitals: usize,
}

impl Word {
    const EMPTY: Self = Self { last: WORD_END, ends_in_capital: false, capitals: 0 };

    /// What the case of its next letter costs.
    fn push(&mut self, letter: char, is_capital: bool) -> Bits {
        if letter == WORD_END {
            *self = Self::EMPTY;
            return 0.0;
        }
        let bits = match (self.ends_in_capital, is_capital) {
            (false, true) if self.last != WORD_END => 10.0,
            (true, true) if self.capitals == 1 => 5.0,
            (true, false) if self.capitals > 1 => 8.0,
            _ => 0.0,
        };
        let capitals = self.capitals + usize::from(is_capital);
        *self = Self { last: letter, ends_in_capital: is_capital, capitals };
        bits
    }
}
