//! The inside of one JSON string, a character at a time.

#[derive(Clone, Copy, Debug, Default)]
enum Escape {
    #[default]
    None,
    Backslash,
    Unicode {
        digits: [char; 4],
        count: usize,
    },
}

#[derive(Debug, Default)]
pub(super) struct StringDecoder {
    escape: Escape,
    /// Held back until its partner arrives, or half an emoji would be drawn.
    high_surrogate: Option<u32>,
}

impl StringDecoder {
    /// Appends what `c` completes to `out`. Returns whether `c` closed the string.
    pub(super) fn feed(&mut self, c: char, out: &mut String) -> bool {
        match std::mem::take(&mut self.escape) {
            Escape::None if c == '\\' => self.escape = Escape::Backslash,
            Escape::None if c == '"' => {
                self.drop_lone_surrogate(out);
                return true;
            }
            // Raw newlines and tabs are not JSON, but their meaning is plain.
            Escape::None => self.emit(c, out),
            Escape::Backslash => self.escaped(c, out),
            Escape::Unicode { mut digits, count } if c.is_ascii_hexdigit() => {
                digits[count] = c;
                if count < 3 {
                    self.escape = Escape::Unicode { digits, count: count + 1 };
                } else {
                    let values = digits.iter().filter_map(|digit| digit.to_digit(16));
                    self.code_unit(values.fold(0, |unit, value| unit * 16 + value), out);
                }
            }
            Escape::Unicode { digits, count } => {
                self.emit('\\', out);
                out.push('u');
                out.extend(&digits[..count]);
                return self.feed(c, out);
            }
        }
        false
    }

    fn escaped(&mut self, c: char, out: &mut String) {
        let meant = match c {
            'u' => return self.escape = Escape::Unicode { digits: ['0'; 4], count: 0 },
            '"' | '\\' | '/' => c,
            'b' => '\u{8}',
            'f' => '\u{c}',
            'n' => '\n',
            'r' => '\r',
            't' => '\t',
            // `\d` in a regular expression or `\'` in a script needs its backslash.
            _ => {
                self.emit('\\', out);
                c
            }
        };
        self.emit(meant, out);
    }

    fn code_unit(&mut self, unit: u32, out: &mut String) {
        let point = match (self.high_surrogate, unit) {
            (Some(high), 0xDC00..=0xDFFF) => {
                self.high_surrogate = None;
                0x10000 + ((high - 0xD800) << 10) + (unit - 0xDC00)
            }
            (_, 0xD800..=0xDBFF) => {
                self.drop_lone_surrogate(out);
                return self.high_surrogate = Some(unit);
            }
            _ => unit,
        };
        self.emit(char::from_u32(point).unwrap_or(char::REPLACEMENT_CHARACTER), out);
    }

    fn emit(&mut self, c: char, out: &mut String) {
        self.drop_lone_surrogate(out);
        out.push(c);
    }

    fn drop_lone_surrogate(&mut self, out: &mut String) {
        if self.high_surrogate.take().is_some() {
            out.push(char::REPLACEMENT_CHARACTER);
        }
    }
}
