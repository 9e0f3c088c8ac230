//! Text as editors save it: UTF-8 with or without a byte-order mark, or UTF-16 with one.

use std::borrow::Cow;

pub(super) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, String> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let (units, odd) = bytes.as_chunks();
        let text: Result<String, _> = char::decode_utf16(units.iter().copied().map(unit)).collect();
        text.ok()
            .filter(|_| odd.is_empty())
            .map(Cow::Owned)
            .ok_or_else(|| "it is not valid UTF-16".to_owned())
    };
    match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => str::from_utf8(rest).map(Cow::Borrowed).map_err(|error| {
            let line = 1 + rest[..error.valid_up_to()].iter().filter(|&&byte| byte == b'\n').count();
            format!("line {line} is not UTF-8 text; a scene file is JSON, saved as UTF-8")
        }),
    }
}
