//! Small changes to a valid input. Those that know its structure get past the parser, to the code behind it.

use base64::prelude::{BASE64_STANDARD, Engine as _};
use fastrand::Rng;
use serde_json::{Value, json};

/// Numbers at the edges of `f32`, of integers and of the engine's limits.
const EDGES: [f64; 20] = [
    0.0,
    1.0,
    2.0,
    0.5,
    1e-45,
    1e-38,
    1e-20,
    1e-9,
    1.1e-6,
    1e-3,
    255.0,
    4e3,
    65536.0,
    9.9e6,
    2e7,
    4294967295.0,
    1e19,
    1e24,
    3.4e38,
    1e39,
];

fn pick<T: Clone>(items: &[T], random: &mut Rng) -> T {
    items[random.usize(..items.len())].clone()
}

fn edge(random: &mut Rng) -> f64 {
    pick(&EDGES, random) * pick(&[1.0, 1.0, -1.0], random)
}

/// Mostly one or two, sometimes up to eight.
fn changes(random: &mut Rng) -> std::ops::Range<usize> {
    0..pick(&[1, 1, 1, 2, 2, 3, 4, 8], random)
}

pub(crate) fn bytes(seed: &[u8], random: &mut Rng) -> Vec<u8> {
    let mut bytes = seed.to_vec();
    for _ in changes(random) {
        if bytes.is_empty() {
            break;
        }
        // Headers and counts lie at the start.
        let reach = if random.u8(..8) == 0 { bytes.len().min(48) } else { bytes.len() };
        let at = random.usize(..reach);
        let span = at..bytes.len().min(at + random.usize(1..24));
        match random.u8(..16) {
            0..4 => bytes[at] ^= 1 << random.u8(..8),
            4..7 => bytes[at] = pick(&[0, 1, 2, 0x7f, 0x80, 0xff], random),
            7..9 => bytes[at] = bytes[at].wrapping_add(pick(&[1, 0xff], random)),
            9..12 => {
                let value = if random.u8(..8) == 0 { f32::NAN } else { edge(random) as f32 };
                bytes[at..].iter_mut().zip(value.to_le_bytes()).for_each(|(byte, new)| *byte = new);
            }
            12 => drop(bytes.splice(at..=at, [0xff, 0xff, 0xff, 0xff, 0x0f])),
            13 => drop(bytes.drain(span)),
            14 => drop(bytes.splice(at..at, bytes[span].to_vec())),
            _ => bytes.truncate(at),
        }
    }
    bytes
}

/// Changes the bytes of a buffer that is embedded in a glTF file, which is what a decompressor reads.
pub(crate) fn buffer(seed: &[u8], random: &mut Rng) -> Vec<u8> {
    let mut document: Value = serde_json::from_slice(seed).expect("a seed is valid JSON");
    let uris = document.get_mut("buffers").and_then(Value::as_array_mut).into_iter().flatten();
    let mut uris: Vec<_> = uris.filter_map(|buffer| buffer.get_mut("uri")).collect();
    random.shuffle(&mut uris);
    let Some(uri) = uris.pop() else { return json(seed, random) };
    let payload = uri.as_str().and_then(|uri| BASE64_STANDARD.decode(uri.split_once(',')?.1).ok());
    let Some(payload) = payload else { return json(seed, random) };
    let mut changed = bytes(&payload, random);
    changed.resize(payload.len(), 0);
    *uri = json!(format!("data:;base64,{}", BASE64_STANDARD.encode(changed)));
    document.to_string().into()
}

pub(crate) fn words(seed: &[u8], random: &mut Rng) -> Vec<u8> {
    let text = String::from_utf8_lossy(seed);
    let mut words: Vec<_> = text.split_inclusive([' ', '\t', '\n']).map(String::from).collect();
    for _ in changes(random) {
        let index = random.usize(..words.len());
        let end = words[index].chars().last().unwrap_or(' ');
        words[index] = match random.u8(..8) {
            0 => pick(&["", "nan ", "inf ", "#", "\r", "\u{feff}", "\u{1b}[2J ", "é ", ",,", "- "], random)
                .into(),
            1..4 => format!("{}{end}", 8.0 * random.f32() - 4.0),
            _ => format!("{:e}{end}", edge(random)),
        };
    }
    words.concat().into()
}

pub(crate) fn json(seed: &[u8], random: &mut Rng) -> Vec<u8> {
    let mut document: Value = serde_json::from_slice(seed).expect("a seed is valid JSON");
    for _ in changes(random) {
        let mut pointers = Vec::new();
        list(&document, String::new(), &mut pointers);
        // Picking a kind of field first gives a rare field as many turns as the numbers of a long array.
        let mut kinds: Vec<_> = pointers.iter().map(|pointer| kind(pointer)).collect();
        kinds.sort_unstable();
        kinds.dedup();
        let chosen = pick(&kinds, random);
        let stranger = pick(&pointers, random);
        pointers.retain(|pointer| kind(pointer) == chosen);
        let donor = if random.u8(..4) == 0 { stranger } else { pick(&pointers, random) };
        let donor = document.pointer(&donor).cloned().unwrap_or_default();
        if let Some(value) = document.pointer_mut(&pick(&pointers, random)) {
            change(value, donor, random);
        }
    }
    document.to_string().into()
}

fn kind(pointer: &str) -> String {
    pointer.replace(|character: char| character.is_ascii_digit(), "")
}

/// The JSON pointer of every value. Of a long array, only the first entries.
fn list(value: &Value, pointer: String, pointers: &mut Vec<String>) {
    match value {
        Value::Array(items) => {
            items
                .iter()
                .take(40)
                .zip(0..)
                .for_each(|(item, index)| list(item, format!("{pointer}/{index}"), pointers));
        }
        Value::Object(fields) => {
            fields.iter().for_each(|(key, field)| list(field, format!("{pointer}/{key}"), pointers))
        }
        _ => {}
    }
    pointers.push(pointer);
}

/// `donor` is another of the document's values, mostly of the same kind.
fn change(value: &mut Value, donor: Value, random: &mut Rng) {
    match (&mut *value, random.u8(..12)) {
        (_, 0) => *value = pick(&[Value::Null, json!([]), json!({}), json!(""), json!(u64::MAX)], random),
        (Value::Bool(flag), _) => *flag = !*flag,
        (Value::Number(number), 1..6) if number.is_u64() => {
            let old = number.as_u64().unwrap_or_default();
            *value =
                json!(pick(&[old.wrapping_add(1), old.wrapping_sub(1), old / 2, random.u64(..10)], random));
        }
        (Value::Number(number), 1..4) => *value = json!(number.as_f64().unwrap_or_default() * edge(random)),
        (Value::Number(_), 4..11) => *value = json!(edge(random)),
        (Value::String(text), 1..8) => {
            // In a data URI, this changes the numbers of a buffer.
            let at = text.floor_char_boundary(random.usize(..=text.len()));
            let end = text.ceil_char_boundary(at + 2);
            text.replace_range(at..end, pick(&["AA", "//", "f3", "gH", "+A", "é"], random));
        }
        (Value::Array(items), 1..6) if items.iter().all(Value::is_number) => items.fill(json!(edge(random))),
        (Value::Array(items), 1..8) if !items.is_empty() => items.push(pick(items, random)),
        (Value::Array(items), 8..10) if !items.is_empty() => drop(items.remove(random.usize(..items.len()))),
        (Value::Object(fields), 1..6) if !fields.is_empty() => {
            fields.remove(&pick(&fields.keys().cloned().collect::<Vec<_>>(), random));
        }
        (Value::Object(fields), 6..10) => fields.extend(donor.as_object().cloned().unwrap_or_default()),
        _ => *value = donor,
    }
}
