//! Lays out compact JSON for reading. What fits on a line stays on one, and long lists of numbers fill their lines.

const WIDTH: usize = 110;

/// `compact` must be valid JSON without whitespace between its tokens.
pub(super) fn arrange(compact: &str) -> String {
    let mut writer =
        Writer { rest: compact, text: String::with_capacity(compact.len() * 5 / 4), line_start: 0 };
    writer.value(0);
    writer.text + "\n"
}

struct Writer<'a> {
    rest: &'a str,
    text: String,
    line_start: usize,
}

impl<'a> Writer<'a> {
    fn value(&mut self, depth: usize) {
        if !self.rest.starts_with(['{', '[']) || (depth > 0 && self.fits()) {
            return self.inline();
        }
        let is_object = self.copy_token() == "{";
        self.break_line(depth + 1);
        loop {
            if is_object {
                self.copy_token();
                self.copy_token();
                self.text.push(' ');
            }
            self.value(depth + 1);
            if !self.rest.starts_with(',') {
                break;
            }
            self.copy_token();
            if !is_object && !self.rest.starts_with('{') && self.fits() {
                self.text.push(' ');
            } else {
                self.break_line(depth + 1);
            }
        }
        self.break_line(depth);
        self.copy_token();
    }

    /// Whether the next value leaves room for a comma on this line, or is empty.
    fn fits(&self) -> bool {
        let mut column = self.text.len() - self.line_start + 2;
        let is_short = tokens_of_value(self.rest).all(|token| {
            column += token.len() + usize::from(is_separator(token));
            column <= WIDTH
        });
        is_short || self.rest.starts_with("[]") || self.rest.starts_with("{}")
    }

    fn inline(&mut self) {
        for _ in tokens_of_value(self.rest) {
            if is_separator(self.copy_token()) {
                self.text.push(' ');
            }
        }
    }

    fn copy_token(&mut self) -> &'a str {
        let token = take_token(&mut self.rest);
        self.text += token;
        token
    }

    fn break_line(&mut self, depth: usize) {
        self.text.push('\n');
        self.line_start = self.text.len();
        self.text.extend(std::iter::repeat_n("  ", depth));
    }
}

fn is_separator(token: &str) -> bool {
    matches!(token, "," | ":")
}

fn tokens_of_value(mut text: &str) -> impl Iterator<Item = &str> {
    let mut depth = Some(0);
    std::iter::from_fn(move || {
        let (before, token) = (depth?, take_token(&mut text));
        let after = before + i32::from(matches!(token, "{" | "[")) - i32::from(matches!(token, "}" | "]"));
        depth = (after > 0).then_some(after);
        Some(token)
    })
}

fn take_token<'a>(text: &mut &'a str) -> &'a str {
    let length = match text.as_bytes() {
        [b'"', inside @ ..] => {
            let mut is_escaped = false;
            let is_end = |&byte: &u8| {
                let is_end = byte == b'"' && !is_escaped;
                is_escaped = byte == b'\\' && !is_escaped;
                is_end
            };
            inside.iter().position(is_end).map_or(text.len(), |end| end + 2)
        }
        _ => text.find(['{', '}', '[', ']', ',', ':']).map_or(text.len(), |end| end.max(1)),
    };
    let (token, rest) = text.split_at(length);
    *text = rest;
    token
}
