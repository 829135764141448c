//! Which characters an encoder leaves as they are.

use alloc::{format, vec::Vec};
use core::str::FromStr;

use super::{ByteSet, OptionError};

/// The characters that stay as they are. Controls, DEL and non-ASCII bytes never do.
///
/// A set made in `const` or at run time is as fast as a named one.
///
/// ```
/// use urlesc::Set;
///
/// const TAGS: Set = Set::UNRESERVED.keep(":,").escape("~");
/// assert_eq!(TAGS.encode("k:v, ~w"), "k:v,%20%7Ew");
/// assert_eq!("form".parse(), Ok(Set::FORM));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Set {
    pub(crate) kept: ByteSet,
    pub(crate) space_as_plus: bool,
    pub(crate) js: bool,
}

/// A row of [`Set::NAMED`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct NamedSet {
    /// The name that the command, Python and [`str::parse`] take.
    pub name: &'static str,
    /// The set itself.
    pub set: Set,
    /// When to choose it, in one line.
    pub purpose: &'static str,
}

macro_rules! named_sets {
    ($($constant:ident $name:literal $purpose:literal = $set:expr;)*) => {
        impl Set {
            $(#[doc = concat!("`", $name, "`: ", $purpose, ".")] pub const $constant: Self = $set;)*

            /// Every named set, the default first.
            pub const NAMED: &[NamedSet] =
                &[$(NamedSet { name: $name, set: Self::$constant, purpose: $purpose }),*];
        }
    };
}

named_sets! {
    // RFC 3986, 2.3
    UNRESERVED "unreserved" "any single value; OAuth 1, AWS SigV4" = Self::ALNUM.keep("-._~");
    PATH "path" "a file path or S3 key: keeps /" = Self::UNRESERVED.keep("/");
    // ECMA-262, 19.2.6
    COMPONENT "component" "JavaScript's encodeURIComponent" = Self::UNRESERVED.keep("!*'()");
    URI "uri" "JavaScript's encodeURI" = Self::COMPONENT.keep(";/?:@&=+$,#");
    FORM "form" "HTML forms and URLSearchParams: a space is +" =
        Self { space_as_plus: true, ..Self::ALNUM.keep("*-._") };
    ALNUM "alnum" "keeps only letters and digits" = Self::keeping(ByteSet::ALPHANUMERIC);
    ALL "all" "escapes every byte" = Self::keeping(ByteSet::EMPTY);
    // RFC 8187, 3.2.1
    RFC8187 "rfc8187" "filename*= in an HTTP header" = Self::ALNUM.keep("!#$&+-.^_`|~");
    // ECMA-262, B.2.1.1
    JS_ESCAPE "js-escape" "JavaScript's old escape(), with %uXXXX" =
        Self { js: true, ..Self::ALNUM.keep("@*_+-./") };
    // https://url.spec.whatwg.org/#percent-encoded-bytes
    WHATWG_C0 "whatwg-c0" "a browser's opaque path; keeps %, so no round trip" =
        Self::keeping(ByteSet::PRINTABLE_ASCII);
    WHATWG_FRAGMENT "whatwg-fragment" "a browser's fragment; keeps %, so no round trip" =
        Self::WHATWG_C0.escape(" \"<>`");
    WHATWG_QUERY "whatwg-query" "a browser's query; keeps %, so no round trip" =
        Self::WHATWG_C0.escape(" \"#<>");
    WHATWG_SPECIAL_QUERY "whatwg-special-query" "a browser's http query; keeps %, so no round trip" =
        Self::WHATWG_QUERY.escape("'");
    WHATWG_PATH "whatwg-path" "a browser's path; keeps %, so no round trip" =
        Self::WHATWG_QUERY.escape("?^`{}");
    WHATWG_USERINFO "whatwg-userinfo" "a browser's user info; keeps %, so no round trip" =
        Self::WHATWG_PATH.escape("/:;=@[\\]|");
}

impl Set {
    pub(crate) const fn keeping(kept: ByteSet) -> Self {
        Self { kept, space_as_plus: false, js: false }
    }

    /// Also keeps these characters. Any but printable ASCII are passed over; see [`Set::adjust`].
    #[must_use]
    pub const fn keep(mut self, chars: &str) -> Self {
        let printable = ByteSet::of(chars.as_bytes()).minus(ByteSet::PRINTABLE_ASCII.complement());
        self.kept = self.kept.union(printable);
        self
    }

    /// Also escapes these characters.
    #[must_use]
    pub const fn escape(mut self, chars: &str) -> Self {
        self.kept = self.kept.without(chars.as_bytes());
        self
    }

    /// [`Set::keep`] and [`Set::escape`] for characters that a user typed: refuses what cannot be.
    pub fn adjust(self, keep: &str, escape: &str) -> Result<Self, OptionError> {
        if let Some(c) = keep.chars().find(|c| !matches!(c, ' '..='~')) {
            return Err(OptionError(format!(
                "cannot keep {c:?}: a set holds printable ASCII only (another option leaves other scripts readable)"
            )));
        }
        if let Some(c) = keep.chars().find(|&c| escape.contains(c)) {
            return Err(OptionError(format!("cannot both keep and escape {c:?}")));
        }
        Ok(self.keep(keep).escape(escape))
    }

    /// The set that escapes what a regex character class matches, and `%`.
    ///
    /// ```
    /// let set = urlesc::Set::from_class("[^0-9a-zA-Z]")?;
    /// assert_eq!(set.encode("a.b"), "a%2Eb");
    /// # Ok::<(), urlesc::OptionError>(())
    /// ```
    #[cfg(feature = "class")]
    pub fn from_class(class: &str) -> Result<Self, OptionError> {
        use regex_syntax::hir::{Class, HirKind};

        let refuse = |why: &dyn core::fmt::Display| {
            let why = what_to_remove(class).unwrap_or_else(|| format!("{why}"));
            OptionError(format!("{class:?} is not an ASCII class such as [^0-9a-zA-Z]: {why}"))
        };
        let mut parser = regex_syntax::ParserBuilder::new().unicode(false).utf8(false).build();
        let pattern = parser.parse(class).map_err(|error| match error {
            regex_syntax::Error::Parse(error) => refuse(error.kind()),
            regex_syntax::Error::Translate(error) => refuse(error.kind()),
            other => refuse(&other),
        })?;
        let escaped = match pattern.kind() {
            HirKind::Class(Class::Bytes(class)) => class
                .iter()
                .fold(ByteSet::EMPTY, |set, r| set.union(ByteSet::range(r.start(), r.end()))),
            HirKind::Literal(literal) if literal.0.len() == 1 => ByteSet::of(&literal.0),
            _ => return Err(refuse(&"it must match exactly one character")),
        };
        Ok(Self::keeping(ByteSet::PRINTABLE_ASCII.minus(escaped)).escape("%"))
    }
}

/// The usual slips in a class: a letter that is not ASCII, or more of a regex around the brackets.
#[cfg(feature = "class")]
fn what_to_remove(class: &str) -> Option<alloc::string::String> {
    if let Some(c) = class.chars().find(|c| !c.is_ascii()) {
        return Some(format!("remove `{}`; non-ASCII text is always escaped", c.escape_debug()));
    }
    let (before, rest) = class.split_once('[')?;
    let (_, after) = rest.rsplit_once(']')?;
    let is_printable =
        |text: &str| text.bytes().all(|byte| byte.is_ascii_graphic() || byte == b' ');
    if !is_printable(before) || !is_printable(after) {
        return None;
    }
    match (before, after) {
        ("", "") => None,
        ("", _) => Some(format!("remove the `{after}` after the class")),
        (_, "") => Some(format!("remove the `{before}` before the class")),
        _ => Some(format!("remove the `{before}` before and the `{after}` after the class")),
    }
}

impl Default for Set {
    fn default() -> Self {
        Self::UNRESERVED
    }
}

impl FromStr for Set {
    type Err = OptionError;

    fn from_str(name: &str) -> Result<Self, OptionError> {
        let found = Self::NAMED.iter().find(|named| named.name.eq_ignore_ascii_case(name));
        found.map(|named| named.set).ok_or_else(|| {
            let names: Vec<_> = Self::NAMED.iter().map(|named| named.name).collect();
            OptionError(format!("unknown set {name:?}; the sets are {}", names.join(", ")))
        })
    }
}
