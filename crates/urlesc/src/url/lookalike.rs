//! Domains that a reader could take for another one.

use alloc::{string::String, vec::Vec};

use unicode_security::mixed_script::AugmentedScriptSet;

use crate::charset::Hidden;

/// Whether a label mixes scripts or hides a character, or the name imitates an ASCII one.
pub(super) fn is_lookalike(domain: &str) -> bool {
    let labels: Vec<&str> = domain.split('.').filter(|label| !label.is_empty()).collect();
    let mut foreign = labels.iter().copied().filter(|label| !label.is_ascii());
    // Under a Cyrillic top-level domain, a Cyrillic word that happens to look Latin is no trick.
    let imitates = match labels.last() {
        Some(top) if top.is_ascii() => foreign.clone().any(looks_ascii),
        _ => !labels.is_empty() && foreign.clone().all(looks_ascii),
    };
    imitates || foreign.any(|label| mixes_scripts(label) || Hidden::Blank.is_in(label.as_bytes()))
}

/// Each character can be taken for one ASCII character. `æ`, which looks like two, deceives nobody.
fn looks_ascii(label: &str) -> bool {
    label.chars().filter(|c| !c.is_ascii()).all(|c| {
        let mut buffer = [0; 4];
        let mut skeleton = unicode_security::skeleton(c.encode_utf8(&mut buffer));
        skeleton.next().is_some_and(|first| first.is_ascii()) && skeleton.next().is_none()
    })
}

/// UTS 39, "highly restrictive": one script, or ASCII with Chinese, Japanese or Korean.
fn mixes_scripts(label: &str) -> bool {
    let foreign: String = label.chars().filter(|c| !c.is_ascii()).collect();
    let foreign = AugmentedScriptSet::for_str(&foreign);
    AugmentedScriptSet::for_str(label).is_empty() && !(foreign.hanb || foreign.jpan || foreign.kore)
}
