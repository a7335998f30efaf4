//! Removes one outer Markdown fence or CDATA wrapper from a stream.
//!
//! Output is never taken back, so whatever could still turn out to be the opening or the closing
//! mark is held until the next character, or the end, settles it.

const CDATA_OPEN: &str = "<![CDATA[";
const CDATA_CLOSE: &str = "]]>";
const SHORTEST_FENCE: usize = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum State {
    #[default]
    Leading,
    /// Part of an opening mark has arrived; it begins at this offset of `held`.
    Opening(usize),
    /// The rest of an opening fence's line, such as `html`.
    FenceInfo(char),
    Fenced(char),
    Cdata,
    Plain,
}

#[derive(Debug, Default)]
pub(super) struct Unwrapper {
    state: State,
    held: String,
    is_left_open: bool,
}

impl Unwrapper {
    pub(super) fn push(&mut self, text: &str, out: &mut String) {
        if self.state == State::Plain {
            return out.push_str(text);
        }
        text.chars().for_each(|c| self.step(c, out));
    }

    pub(super) fn finish(&mut self, out: &mut String) {
        let held = std::mem::take(&mut self.held);
        let end = held.trim_end();
        out.push_str(match std::mem::replace(&mut self.state, State::Plain) {
            State::Fenced(mark) => match end.trim_end_matches(mark) {
                body if end.len() - body.len() < SHORTEST_FENCE => {
                    self.is_left_open = true;
                    &held
                }
                body => body.trim_end_matches([' ', '\t']).strip_suffix('\n').unwrap_or(body),
            },
            State::Cdata => end.strip_suffix(CDATA_CLOSE).unwrap_or(&held),
            _ => &held,
        });
    }

    /// Whether it removed an opening fence, and the text did not end with a closing one.
    pub(super) fn is_left_open(&self) -> bool {
        self.is_left_open
    }

    fn step(&mut self, c: char, out: &mut String) {
        let holding = !self.held.is_empty();
        match self.state {
            State::Leading if c == '\u{feff}' => {}
            State::Leading if c.is_whitespace() => self.held.push(c),
            State::Leading => {
                self.state = State::Opening(self.held.len());
                self.step(c, out);
            }
            State::Opening(start) => {
                self.held.push(c);
                self.state = match &self.held[start..] {
                    "```" | "~~~" => State::FenceInfo(c),
                    CDATA_OPEN => State::Cdata,
                    mark if ["```", "~~~", CDATA_OPEN].iter().any(|m| m.starts_with(mark)) => {
                        return;
                    }
                    _ => {
                        out.push_str(&self.held);
                        State::Plain
                    }
                };
                self.held.clear();
            }
            State::FenceInfo(mark) if c == '\n' => self.state = State::Fenced(mark),
            State::FenceInfo(mark) if c == '<' => {
                self.state = State::Fenced(mark);
                out.push(c);
            }
            State::FenceInfo(_) => {}
            State::Fenced(mark) if c == mark || c == '\n' || (holding && c.is_whitespace()) => {
                self.held.push(c);
            }
            State::Cdata if c == ']' || (holding && (c == '>' || c.is_whitespace())) => {
                self.held.push(c);
            }
            State::Fenced(_) | State::Cdata | State::Plain => {
                out.push_str(&self.held);
                self.held.clear();
                out.push(c);
            }
        }
    }
}
