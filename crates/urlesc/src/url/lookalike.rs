//! Domains that a reader could take for another one.
//!
//! The rules are those by which Chromium shows a label as Punycode
//! (<https://chromium.googlesource.com/chromium/src/+/main/docs/idn.md>), and the lists of
//! characters are its lists. Chromium also compares each name with famous sites. Without that,
//! `googlé.com` passes, and one rule is added so that `gmaıl.com` does not.

use icu_properties::CodePointMapData;
use icu_properties::props::GeneralCategory;
use unicode_security::GeneralSecurityProfile;
use unicode_security::mixed_script::AugmentedScriptSet;

/// Whether any label deceives. `domain` is in Unicode, as UTS 46 maps it.
pub(super) fn is_lookalike(domain: &str) -> bool {
    let domain = domain.trim_end_matches('.');
    let top = domain.rsplit_once('.').map_or("", |(_, top)| top);
    // Every label is compared with it, and DNS has no label longer than this.
    let top = if top.chars().count() <= 63 { top } else { "" };
    domain.split('.').filter(|label| !label.is_ascii()).any(|label| {
        label.chars().any(is_restricted)
            || mixes_scripts(label)
            || mixes_digits(label)
            || repeats_a_mark(label)
            || has_letter_of_another_country(label, top)
            || imitates_latin(label, top)
            || imitates_number(label)
            || has_misplaced_character(label, top)
            || swaps_kana(label)
    })
}

/// What UTS 39 keeps out of identifiers, and also what looks like punctuation or is hardly used.
fn is_restricted(c: char) -> bool {
    let is_punctuation = matches!(
        c,
        '\u{2BB}'
            | '\u{2BC}'
            | '\u{2EC}'
            | '\u{338}'
            | '\u{58A}'
            | '\u{2010}'
            | '\u{2019}'
            | '\u{2027}'
            | '\u{30A0}'
    );
    let is_rare = matches!(
        c,
        'ĸ' | '\u{1CD}'..='\u{1DC}' | '\u{1C80}'..='\u{1C8F}' | '\u{1E00}'..='\u{1E9B}'
            | '\u{1F00}'..='\u{1FFF}' | '\u{A640}'..='\u{A69F}' | '\u{A720}'..='\u{A7FF}'
    );
    !c.is_ascii() && (!c.identifier_allowed() || is_punctuation || is_rare)
}

/// UTS 39, "highly restrictive": one script, or ASCII with Chinese, Japanese or Korean.
fn mixes_scripts(label: &str) -> bool {
    let mut foreign = AugmentedScriptSet::default();
    label.chars().filter(|c| !c.is_ascii()).for_each(|c| foreign.intersect_with(c.into()));
    AugmentedScriptSet::for_str(label).is_empty() && !(foreign.hanb || foreign.jpan || foreign.kore)
}

fn category(c: char) -> GeneralCategory {
    CodePointMapData::new().get(c)
}

fn mixes_digits(label: &str) -> bool {
    // The ten digits of a script share a row of sixteen code points.
    let digits = label.chars().filter(|&c| category(c) == GeneralCategory::DecimalNumber);
    let mut rows = digits.map(|digit| u32::from(digit) / 16);
    rows.next().is_some_and(|first| rows.any(|row| row != first))
}

/// The second of two equal marks is drawn on top of the first.
fn repeats_a_mark(label: &str) -> bool {
    let is_mark = |c| category(c) == GeneralCategory::NonspacingMark;
    // The skeleton takes `é` apart, and sorts the marks of each letter.
    let mut before = None;
    label.chars().any(is_mark)
        && unicode_security::skeleton(label).any(|c| before.replace(c) == Some(c) && is_mark(c))
}

/// Latin letters that pass for ASCII ones, except where people are used to them.
fn has_letter_of_another_country(label: &str, top: &str) -> bool {
    let is_word = label.chars().nth(1).is_some();
    // Beside `ş` or `ğ`, the dotless i is plainly Turkish.
    let is_ascii_but_for_dots = label.chars().all(|c| c.is_ascii() || c == 'ı');
    is_word && label.contains(['þ', 'ð']) && !matches!(top, "is" | "fo")
        || is_word && label.contains('ə') && top != "az"
        || is_ascii_but_for_dots && !matches!(top, "tr" | "az")
}

/// Whether `c` belongs to the script of one of `examples`. Digits and `-` belong to none.
fn is_in_script_of(examples: &[char], c: char) -> bool {
    let scripts = AugmentedScriptSet::for_char(c);
    let shares = |&example| {
        !scripts.base.intersection(AugmentedScriptSet::for_char(example).base).is_empty()
    };
    !scripts.is_all() && examples.iter().any(shares)
}

/// For each script, the characters that look Latin, and the countries whose names are written in it.
const LATIN_LOOKING: [(&str, &[&str]); 17] = [
    ("аысԁеԍһіюјӏорԗԛѕԝхуъьҽпгѵѡ", &["bg", "by", "kz", "ru", "su", "ua", "uz"]),
    ("αικνρυωηοτ", &["gr"]),
    ("ագզէլհյոսւօՙ", &["am"]),
    ("იოყძხჽჿ", &["ge"]),
    ("\u{5D3}\u{5D5}\u{5D7}\u{5D9}\u{5DF}\u{5E1}\u{5F0}\u{5F2}\u{5F3}\u{FB26}", &["il"]),
    ("ሀሠሰስበነተከዐዕዘጠፐꬅ", &["er", "et"]),
    ("ခဂငထပဝ၀၂ၔၜ႐႑႕႖႗", &["mm"]),
    ("บพเแ๐", &["th"]),
    ("০৭", &[]),
    ("ऽ०ॱ", &[]),
    ("ડટ૦૧", &[]),
    ("੦੧", &[]),
    ("ಽ೦೧", &[]),
    ("ടഠധനറ൦", &[]),
    ("ଠ୦୮", &[]),
    ("டப௦", &[]),
    ("౦౧", &[]),
];

/// A label in another script, of which every letter looks Latin, as in `аррӏе`. Under a top-level
/// domain of that script or its countries, it is just a word.
fn imitates_latin(label: &str, top: &str) -> bool {
    LATIN_LOOKING.iter().any(|(letters, countries)| {
        let mut foreign = label.chars().filter(|c| !c.is_ascii());
        let is_at_home = |c| top.chars().any(|letter| is_in_script_of(&[c], letter));
        foreign.clone().all(|c| letters.contains(c))
            && !countries.contains(&top)
            && !foreign.next().is_some_and(is_at_home)
    })
}

fn imitates_number(label: &str) -> bool {
    label.chars().all(|c| c.is_ascii_digit() || "θշзҙӡउ२ও২৪ਤੜ੨੩੪੫૨૩୨୫౨౩೩೭૭ဒვპ丩ㄐճ".contains(c))
}

const KANA: [char; 2] = ['あ', 'ア'];
const JAPANESE: [char; 3] = ['あ', 'ア', '字'];
const CJK: [char; 4] = ['あ', 'ア', '字', 'ㄅ'];

/// Characters that are harmless beside the letters that they are made for, and deceive elsewhere.
fn has_misplaced_character(label: &str, top: &str) -> bool {
    let has_latin = label.bytes().any(|byte| byte.is_ascii_alphabetic());
    let is_in =
        |examples: &[char], c: Option<char>| c.is_some_and(|c| is_in_script_of(examples, c));
    let is_outside = |examples: &[char], c: Option<char>| c.is_some() && !is_in(examples, c);
    label.char_indices().any(|(at, c)| {
        let before = label[..at].chars().next_back();
        let after = label[at + c.len_utf8()..].chars().next();
        match c {
            // Catalan's `l·l`: <https://www.rfc-editor.org/rfc/rfc5892#appendix-A.3>
            '·' => (before, after, top) != (Some('l'), Some('l'), "cat"),
            // These look like a slash.
            'ノ' | 'ソ' | 'ゾ' | 'ン' | '丶' | '乀' | '乁' | '丿' => {
                has_latin && is_outside(&JAPANESE, before) && is_outside(&JAPANESE, after)
            }
            // These look like a hyphen, a plus or a Latin letter.
            '一' | '丨' | '乛' | '七' | '丅' | '十' | '〇' | '工' | '讠' | '丁' | 'ㄧ' | 'ㄒ'
            | 'ㄚ' | 'ㄟ' | 'ㄨ' | 'ㄩ' | 'ㄈ' | 'ㆺ' | 'ㆳ' | 'ㆲ' => {
                has_latin && (is_outside(&CJK, before) || is_outside(&CJK, after))
            }
            'ー' => !is_in(&KANA, before),
            'ヽ' | 'ヾ' => !is_in(&['ア'], before),
            '・' => [before, after].iter().flatten().any(char::is_ascii_alphabetic),
            // A voicing mark that has not been composed with its kana.
            '\u{3099}' | '\u{309A}' => true,
            // A dot on a letter that has one, or an accent that hides the lack of one.
            '\u{307}' if matches!(before, Some('i' | 'j' | 'l')) => true,
            '\u{300}'..='\u{339}' => before == Some('ı') || !is_in(&['a', 'α', 'я'], before),
            _ => false,
        }
    })
}

/// へ, べ and ぺ look the same in hiragana and katakana, so one can hide in a word of the other.
fn swaps_kana(label: &str) -> bool {
    [(['へ', 'べ', 'ぺ'], 'ア'), (['ヘ', 'ベ', 'ペ'], 'あ')].into_iter().any(|(twins, other)| {
        let is_other =
            |part: &str| !part.is_empty() && part.chars().all(|c| is_in_script_of(&[other], c));
        label.split_once(twins).is_some_and(|(before, after)| is_other(before) && is_other(after))
    })
}
