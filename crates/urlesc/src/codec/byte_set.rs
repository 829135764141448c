//! A set of bytes in the form that a vector shuffle can look up.

/// Any set of ASCII bytes, with either all non-ASCII bytes or none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
// Aligned so that a copy writes `rows` in one store, which a vector load can then follow at once.
#[repr(C, align(16))]
pub(crate) struct ByteSet {
    /// Row `b & 15` has bit `b >> 4` set where the ASCII byte `b` is listed.
    pub(super) rows: [u8; 16],
    /// The set is all that is *not* listed, which is how non-ASCII bytes get in.
    pub(super) inverted: bool,
}

impl ByteSet {
    pub const EMPTY: Self = Self { rows: [0; 16], inverted: false };
    pub const ASCII: Self = Self { rows: [0xFF; 16], inverted: false };
    pub const PRINTABLE_ASCII: Self = Self::range(b' ', b'~');
    pub const CONTROLS: Self = Self::ASCII.minus(Self::PRINTABLE_ASCII);
    pub const ALPHANUMERIC: Self =
        Self::range(b'0', b'9').union(Self::range(b'A', b'Z')).union(Self::range(b'a', b'z'));

    /// The ASCII members of `bytes`.
    pub const fn of(bytes: &[u8]) -> Self {
        let mut set = Self::EMPTY;
        let mut i = 0;
        while i < bytes.len() {
            if bytes[i].is_ascii() {
                set.rows[(bytes[i] & 15) as usize] |= 1 << (bytes[i] >> 4);
            }
            i += 1;
        }
        set
    }

    pub const fn range(mut first: u8, last: u8) -> Self {
        let mut set = Self::EMPTY;
        while first <= last && first.is_ascii() {
            set = set.with(&[first]);
            first += 1;
        }
        set
    }

    pub const fn complement(self) -> Self {
        Self { rows: self.rows, inverted: !self.inverted }
    }

    pub const fn union(self, other: Self) -> Self {
        let members = self.ascii_members() | other.ascii_members();
        let inverted = self.inverted || other.inverted;
        Self { rows: (if inverted { !members } else { members }).to_ne_bytes(), inverted }
    }

    pub const fn minus(self, other: Self) -> Self {
        self.complement().union(other).complement()
    }

    pub const fn with(self, bytes: &[u8]) -> Self {
        self.union(Self::of(bytes))
    }

    pub const fn without(self, bytes: &[u8]) -> Self {
        self.minus(Self::of(bytes))
    }

    #[inline]
    pub const fn contains(&self, byte: u8) -> bool {
        ((self.rows[(byte & 15) as usize] as u32) >> (byte >> 4) & 1 == 1) != self.inverted
    }

    pub const fn is_empty(self) -> bool {
        !self.inverted && self.ascii_members() == 0
    }

    const fn ascii_members(self) -> u128 {
        let listed = u128::from_ne_bytes(self.rows);
        if self.inverted { !listed } else { listed }
    }
}
