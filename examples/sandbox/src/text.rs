//! Text for people.

use physics_core::prelude::*;

/// `text` with its control characters escaped, so that a name from a file cannot steer the terminal.
#[must_use]
pub fn printable(text: &str) -> String {
    escape(text, |character| character.escape_default().to_string())
}

/// `value` as one line of JSON. Control characters that JSON allows bare are escaped too.
pub(crate) fn json(value: &impl serde::Serialize) -> serde_json::Result<String> {
    Ok(escape(&serde_json::to_string(value)?, |character| format!("\\u{:04x}", u32::from(character))))
}

fn escape(text: &str, spell: impl Fn(char) -> String) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        // The ranges break lines, or reverse the text that follows.
        if character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
            escaped.push_str(&spell(character));
        } else {
            escaped.push(character);
        }
    }
    escaped
}

/// Three numbers in columns, to the millimetre.
pub(crate) fn vector(vector: Vec3) -> String {
    // Adding zero turns the -0 of a tiny negative number into 0.
    let [x, y, z] = vector.to_array().map(|value| (f64::from(value) * 1000.0).round() / 1000.0 + 0.0);
    format!("{x:9.3} {y:9.3} {z:9.3}")
}

/// Such as "1 step" or "2 steps".
pub(crate) fn count(count: u64, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}
