//! The part of CBOR (RFC 8949) that JSON can express, with lists and objects of indefinite length.
//!
//! It is written here because the state hash needs it in every build, and a game on lite has few dependencies.

use super::refuse;
use crate::base::error::Result;

// The major types, in the top three bits of an item's first byte.
const UNSIGNED: u8 = 0x00;
const NEGATIVE: u8 = 0x20;
const TEXT: u8 = 0x60;

// Whole first bytes.
const LIST: u8 = 0x9f;
const OBJECT: u8 = 0xbf;
const FALSE: u8 = 0xf4;
const TRUE: u8 = 0xf5;
const NULL: u8 = 0xf6;
const F32: u8 = 0xfa;
const F64: u8 = 0xfb;
const END: u8 = 0xff;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Token<'a> {
    Null,
    Bool(bool),
    Unsigned(u64),
    /// Stands for `-1 - n`.
    Negative(u64),
    F32(f32),
    F64(f64),
    /// Not yet known to be UTF-8.
    Text(&'a [u8]),
    /// Followed by the items, and `End`.
    List,
    /// Followed by a name and a value for each field, and `End`.
    Object,
    End,
}

impl<'a> Token<'a> {
    /// Inlined, so that the match folds away: a state hash spends much of its time here.
    #[inline(always)]
    pub(super) fn append_to(self, bytes: &mut Vec<u8>) {
        let mut put = |first: u8, rest: &[u8]| {
            bytes.push(first);
            bytes.extend_from_slice(rest);
        };
        match self {
            Self::Null => bytes.push(NULL),
            Self::Bool(value) => bytes.push(if value { TRUE } else { FALSE }),
            Self::Unsigned(number) => append_head(bytes, UNSIGNED, number),
            Self::Negative(number) => append_head(bytes, NEGATIVE, number),
            Self::F32(number) => put(F32, &number.to_be_bytes()),
            Self::F64(number) => put(F64, &number.to_be_bytes()),
            Self::Text(text) => {
                append_head(bytes, TEXT, text.len() as u64);
                bytes.extend_from_slice(text);
            }
            Self::List => bytes.push(LIST),
            Self::Object => bytes.push(OBJECT),
            Self::End => bytes.push(END),
        }
    }

    /// Takes one token off the front of `bytes`.
    #[inline(always)]
    pub(super) fn take(bytes: &mut &'a [u8]) -> Result<Self> {
        Self::try_take(bytes).map_or_else(|| refuse("its contents are malformed"), Ok)
    }

    #[inline(always)]
    fn try_take(bytes: &mut &'a [u8]) -> Option<Self> {
        let [first] = take_array(bytes)?;
        Some(match (first, first & 0xe0) {
            (NULL, _) => Self::Null,
            (FALSE | TRUE, _) => Self::Bool(first == TRUE),
            (F32, _) => Self::F32(f32::from_be_bytes(take_array(bytes)?)),
            (F64, _) => Self::F64(f64::from_be_bytes(take_array(bytes)?)),
            (LIST, _) => Self::List,
            (OBJECT, _) => Self::Object,
            (END, _) => Self::End,
            (_, UNSIGNED) => Self::Unsigned(take_number(bytes, first)?),
            (_, NEGATIVE) => Self::Negative(take_number(bytes, first)?),
            (_, TEXT) => {
                let length = usize::try_from(take_number(bytes, first)?).ok()?;
                Self::Text(bytes.split_off(..length)?)
            }
            _ => return None,
        })
    }
}

/// One whole value.
#[derive(Debug, PartialEq)]
pub(super) struct Extent<'a> {
    pub(super) bytes: &'a [u8],
    /// How many objects are in it.
    pub(super) objects: usize,
    /// How deep its lists and objects are nested.
    pub(super) nesting: usize,
}

/// Takes one whole value off the front of `bytes`.
pub(super) fn take_value<'a>(bytes: &mut &'a [u8]) -> Result<Extent<'a>> {
    let (start, mut depth, mut objects, mut nesting) = (*bytes, 0, 0, 0);
    loop {
        match Token::take(bytes)? {
            Token::List => depth += 1,
            Token::Object => (depth, objects) = (depth + 1, objects + 1),
            Token::End if depth == 0 => return refuse("a value is missing"),
            Token::End => depth -= 1,
            _ => {}
        }
        nesting = depth.max(nesting);
        if depth == 0 {
            return Ok(Extent { bytes: &start[..start.len() - bytes.len()], objects, nesting });
        }
    }
}

/// A number below 24 shares the first byte. Otherwise 24 to 27 there say that it takes 1, 2, 4 or 8 more.
fn append_head(bytes: &mut Vec<u8>, major: u8, number: u64) {
    let (low_bits, length) = match number {
        0..24 => return bytes.push(major | number as u8),
        24..0x100 => (24, 1),
        0x100..0x1_0000 => (25, 2),
        0x1_0000..0x1_0000_0000 => (26, 4),
        _ => (27, 8),
    };
    bytes.push(major | low_bits);
    bytes.extend_from_slice(&number.to_be_bytes()[8 - length..]);
}

#[inline(always)]
fn take_number(bytes: &mut &[u8], first: u8) -> Option<u64> {
    match first & 0x1f {
        small @ 0..24 => Some(small.into()),
        size @ 24..28 => {
            let digits = bytes.split_off(..1_usize << (size - 24))?;
            Some(digits.iter().fold(0, |number, &byte| number << 8 | u64::from(byte)))
        }
        _ => None,
    }
}

#[inline]
fn take_array<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    let (array, rest) = bytes.split_first_chunk()?;
    *bytes = rest;
    Some(*array)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The examples are from appendix A of RFC 8949.
    #[test]
    fn tokens_have_the_bytes_of_the_standard() {
        let examples: [(Token<'_>, &[u8]); 12] = [
            (Token::Unsigned(23), &[0x17]),
            (Token::Unsigned(24), &[0x18, 0x18]),
            (Token::Unsigned(1000), &[0x19, 0x03, 0xe8]),
            (Token::Unsigned(1_000_000), &[0x1a, 0x00, 0x0f, 0x42, 0x40]),
            (Token::Unsigned(1_000_000_000_000), &[0x1b, 0x00, 0x00, 0x00, 0xe8, 0xd4, 0xa5, 0x10, 0x00]),
            (Token::Negative(999), &[0x39, 0x03, 0xe7]),
            (Token::F32(100_000.0), &[0xfa, 0x47, 0xc3, 0x50, 0x00]),
            (Token::F64(1.1), &[0xfb, 0x3f, 0xf1, 0x99, 0x99, 0x99, 0x99, 0x99, 0x9a]),
            (Token::Text(b"IETF"), &[0x64, 0x49, 0x45, 0x54, 0x46]),
            (Token::Bool(false), &[0xf4]),
            (Token::Bool(true), &[0xf5]),
            (Token::Null, &[0xf6]),
        ];
        for (token, bytes) in examples {
            let mut written = Vec::new();
            token.append_to(&mut written);
            assert_eq!((written.as_slice(), Token::take(&mut { bytes })), (bytes, Ok(token)));
        }
    }

    #[test]
    fn a_value_ends_where_its_brackets_close() {
        // {"a": 1, "b": [2, 3]}, and then another value.
        let bytes = [0xbf, 0x61, 0x61, 0x01, 0x61, 0x62, 0x9f, 0x02, 0x03, 0xff, 0xff, 0x05];
        assert_eq!(
            take_value(&mut bytes.as_slice()),
            Ok(Extent { bytes: &bytes[..11], objects: 1, nesting: 2 })
        );
        assert!((0..11).all(|length| take_value(&mut &bytes[..length]).is_err()));
    }
}
