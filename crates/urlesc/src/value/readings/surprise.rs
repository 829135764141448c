//! How unlikely a text is, in bits: the negative logarithm of its probability under a small model.
//!
//! Bytes read in the wrong charset give rare characters, capitals inside words, and scripts that
//! change in the middle of a word. So each character costs bits for its own rarity, and more for
//! following a character that it seldom follows. All readings of a value explain the same bytes,
//! so their costs can be compared, though their lengths differ.

use alloc::{vec, vec::Vec};
use std::sync::LazyLock;

use encoding_rs::{BIG5, EUC_JP, EUC_KR, Encoding, GBK, SHIFT_JIS, UTF_8};

use super::frequent::{ALPHABETS, HANGUL, HIRAGANA, KANJI, KATAKANA, SIMPLIFIED, TRADITIONAL};

pub(super) type Bits = f32;

/// The cost of each frequent character, in eighths of a bit, by code point. Others have 0.
struct Costs(Vec<u8>);

impl Costs {
    fn new() -> Self {
        Self(vec![0; 0x10000])
    }

    /// Adds characters that together are `share` of their kind, of which the last costs `spread`
    /// bits more than the first. Cost rises quickly at the start of a list, like a square root.
    fn with(mut self, frequent: &str, share: f32, spread: Bits) -> Self {
        let count = frequent.chars().count();
        let extra = |rank: usize| spread * (rank as f32 / count as f32).sqrt();
        let total: f32 = (0..count).map(|rank| (-extra(rank)).exp2()).sum();
        let first = (total / share).log2();
        for (rank, c) in frequent.chars().enumerate() {
            self.0[c as usize] = (8.0 * (first + extra(rank))).round() as u8;
        }
        self
    }

    fn of(&self, c: char) -> Option<Bits> {
        self.0.get(c as usize).filter(|&&cost| cost > 0).map(|&cost| Bits::from(cost) / 8.0)
    }
}

struct Model {
    letters: Costs,
    simplified: Costs,
    traditional: Costs,
    kanji: Costs,
}

static MODEL: LazyLock<Model> = LazyLock::new(|| {
    // Accented letters are a small share of their alphabets, which are mostly ASCII.
    let [western, eastern, others @ ..] = ALPHABETS;
    let latin = Costs::new().with(western, 0.15, 5.0).with(eastern, 0.25, 3.0);
    let letters = others.iter().fold(latin, |costs, letters| costs.with(letters, 1.0, 5.0));
    let kana = letters.with(HIRAGANA, 0.8, 5.0).with(KATAKANA, 0.9, 5.0);
    Model {
        letters: kana.with(HANGUL, 0.97, 8.0),
        simplified: Costs::new().with(SIMPLIFIED, 0.88, 5.8),
        traditional: Costs::new().with(TRADITIONAL, 0.75, 4.6),
        kanji: Costs::new().with(KANJI, 0.8, 5.3),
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
            (Accented, Accented) | (Symbol, Symbol) => 3.0,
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
    let (mut bits, mut word, mut before) = (0.0, Word::default(), Kind::Gap);
    for c in text.chars() {
        let kind = Kind::of(c);
        let code = take_code(&mut bytes, c, encoding);
        let small = to_small(c);
        bits += model.rarity(small, kind, code, encoding) + kind.after(before);
        // Korean has spaces between its words, but Chinese and Japanese have none.
        if c == ' ' && matches!(before, Kind::Han | Kind::Hiragana | Kind::Katakana) {
            bits += 2.0;
        }
        bits += word.push(small, small != c, kind);
        if bits > limit || kind == Kind::Symbol && is_invisible(c) {
            return None;
        }
        before = kind;
    }
    Some(bits + word.push(' ', false, Kind::Gap))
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

impl Model {
    /// What `c` costs wherever it stands. `code` is its place in a charset of two-byte codes.
    fn rarity(&self, c: char, kind: Kind, code: u16, encoding: &'static Encoding) -> Bits {
        let is_japanese = [SHIFT_JIS, EUC_JP, UTF_8].contains(&encoding);
        match kind {
            // These are rare in text, but common as the second byte of a character.
            Kind::Gap if "@[\\]^`{|}~".contains(c) => 10.0,
            Kind::Gap | Kind::Ascii => 4.5,
            Kind::Symbol if COMMON_SYMBOLS.contains(c) => 10.0,
            Kind::Symbol if matches!(c, '０'..='９' | 'Ａ'..='Ｚ' | 'ａ'..='ｚ') => 12.0,
            Kind::Symbol => 18.0,
            Kind::Accented | Kind::Alphabetic => {
                // A charset of two-byte codes has these letters, but people seldom choose it for them.
                let is_misplaced = !encoding.is_single_byte() && encoding != UTF_8;
                self.letters.of(c).unwrap_or(13.0) + if is_misplaced { 10.0 } else { 0.0 }
            }
            Kind::Hiragana | Kind::Katakana => {
                self.letters.of(c).unwrap_or(12.0) + if is_japanese { 0.0 } else { 6.0 }
            }
            Kind::HalfWidthKatakana => 7.0,
            // KS X 1001 has the 2,350 syllables in use, and Windows added the others before them.
            Kind::Hangul => self.letters.of(c).unwrap_or(if is_euc(code) { 16.0 } else { 23.0 }),
            Kind::Han => self.han(c, code, encoding),
        }
    }

    /// Each national standard has a first level of common characters, and a second of rare ones.
    fn han(&self, c: char, code: u16, encoding: &'static Encoding) -> Bits {
        let by_level = |is_first: bool| if is_first { 14.7 } else { 20.0 };
        if encoding == GBK {
            let unlisted = match code {
                0xB0A1..=0xD7F9 if is_euc(code) => 14.7,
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
            self.simplified.of(c).unwrap_or(14.5)
        }
    }
}

/// Whether both bytes are in the range of the national standard, and not of an extension to it.
fn is_euc(code: u16) -> bool {
    code.to_be_bytes().iter().all(|&byte| byte >= 0xA1)
}

/// Hebrew, Arabic and Greek letters that only end a word.
const FINAL_LETTERS: [char; 8] =
    ['\u{5DA}', '\u{5DD}', '\u{5DF}', '\u{5E3}', '\u{5E5}', '\u{629}', '\u{649}', 'ς'];

/// The word so far, to judge its capitals and its spelling.
#[derive(Default)]
struct Word {
    len: usize,
    capitals: usize,
    /// Its last letter as a small letter, whether that was a capital, and its kind.
    last: Option<(char, bool, Kind)>,
}

impl Word {
    /// What it costs for the word to go on with `c`, or to end there if that is no letter.
    fn push(&mut self, c: char, is_capital: bool, kind: Kind) -> Bits {
        if !matches!(kind, Kind::Ascii | Kind::Accented | Kind::Alphabetic) {
            let is_lone = self.len == 1 && matches!(self.last, Some((_, _, Kind::Alphabetic)));
            *self = Self::default();
            return if is_lone { 6.0 } else { 0.0 };
        }
        let case = match (self.last, is_capital) {
            (None, true) => 1.0,
            (Some((_, false, _)), true) => 9.0,
            (Some((_, true, _)), true) if self.capitals == 1 => 5.0,
            (Some((_, true, _)), false) if self.capitals > 1 => 8.0,
            _ => 0.0,
        };
        let spelling = match self.last.map(|(last, ..)| last) {
            Some(last) if FINAL_LETTERS.contains(&last) => 9.0,
            last => cyrillic_spelling(last, c),
        };
        self.len += 1;
        self.capitals += usize::from(is_capital);
        self.last = Some((c, is_capital, kind));
        case + spelling
    }
}

/// Every byte from 0xC0 is a Cyrillic letter, so frequency alone lets much through. But vowels and
/// consonants take turns, and some letters follow only one of the two.
fn cyrillic_spelling(before: Option<char>, c: char) -> Bits {
    let is_vowel = |c| matches!(c, 'а' | 'е' | 'и' | 'о' | 'у' | 'ы' | 'э' | 'ю' | 'я' | 'ё' | 'і');
    if !matches!(c, 'а'..='ґ') {
        return 0.0;
    }
    match (before.map(is_vowel), c) {
        (None | Some(true), 'ъ' | 'ы' | 'ь') | (None | Some(false), 'й') => 7.0,
        (None, _) => 0.0,
        (Some(true), _) if is_vowel(c) => 1.5,
        (Some(false), _) if !is_vowel(c) => 0.5,
        _ => -0.7,
    }
}
