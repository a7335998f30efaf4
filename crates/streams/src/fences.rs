//! Finds widgets in Markdown as it streams, for a model that has no tools. A widget is a fenced
//! block whose info string is `widget` and a title.

/// A longer line is text, so that little is ever held back.
const FENCE_LINE_BYTES: usize = 1024;
/// CommonMark's: a closing fence may be indented this much further than its opening.
const INDENT_SLACK: usize = 3;
/// Enough of the text to hold its last tag.
const TAIL_BYTES: usize = 32;

#[derive(Debug, PartialEq)]
pub enum Piece {
    Text(String),
    Open { title: String, replaces: Option<String> },
    Source(String),
    Close,
}

#[derive(Clone, Copy, Debug)]
struct Fence {
    mark: char,
    length: usize,
    indent: usize,
    is_widget: bool,
    has_info: bool,
}

#[derive(Debug, Default)]
pub struct Fences {
    /// Any block counts, since a fence inside another is only an example.
    open: Option<Fence>,
    /// The line so far, while it may yet be a fence.
    held: String,
    is_plain_line: bool,
    /// The line end before a closing fence is not part of the source.
    owes_newline: bool,
    tail: String,
    /// Some servers leave a model's `<think>` in its text. A block in there is only a draft.
    is_thinking: bool,
    pieces: Vec<Piece>,
}

impl Fences {
    pub fn push(&mut self, text: &str) -> Vec<Piece> {
        for part in text.split_inclusive(['\n', '>']) {
            let ends_line = part.ends_with('\n');
            if self.is_plain_line {
                self.pass(part);
            } else {
                self.held += part;
                if ends_line || !may_be_fence(&self.held) {
                    self.judge_line();
                    self.is_plain_line = true;
                }
            }
            self.is_plain_line &= !ends_line;
            self.follow_tags(part);
        }
        std::mem::take(&mut self.pieces)
    }

    pub fn end(&mut self) -> Vec<Piece> {
        self.judge_line();
        std::mem::take(&mut self.pieces)
    }

    fn follow_tags(&mut self, part: &str) {
        self.tail += part;
        let start = (self.tail.len().saturating_sub(TAIL_BYTES)..)
            .find(|at| self.tail.is_char_boundary(*at));
        self.tail.drain(..start.unwrap_or(0));
        let Some((_, tag)) = self.tail.strip_suffix('>').and_then(|tail| tail.rsplit_once('<'))
        else {
            return;
        };
        match (self.open.is_some_and(|fence| fence.is_widget), tag) {
            // Models often put the closing fence straight after the last end tag.
            (true, _) => self.is_plain_line &= !tag.starts_with('/'),
            (false, "think") if self.tail.trim_start() == "<think>" => self.is_thinking = true,
            (false, "/think") if self.is_thinking => {
                (self.is_thinking, self.is_plain_line) = (false, false)
            }
            _ => {}
        }
    }

    fn judge_line(&mut self) {
        let line = std::mem::take(&mut self.held);
        let Some((fence, info)) = fence_in(&line).filter(|_| !self.is_thinking) else {
            return self.pass(&line);
        };
        match self.open {
            Some(open)
                if info.is_empty()
                    && fence.closes(open)
                    && line.trim_start().starts_with(open.mark) =>
            {
                if open.is_widget {
                    self.pieces.push(Piece::Close);
                } else {
                    self.pass(&line);
                }
                (self.open, self.owes_newline) = (None, false);
            }
            // A bare fence that this one would close was more likely a stray than an example's.
            Some(open) if open.has_info || !fence.closes(open) || opening(info).is_none() => {
                self.pass(&line)
            }
            _ => {
                let opening = opening(info);
                self.open = Some(Fence { is_widget: opening.is_some(), ..fence });
                match opening {
                    Some(opening) => self.pieces.push(opening),
                    None => self.pass(&line),
                }
            }
        }
    }

    fn pass(&mut self, part: &str) {
        if part.is_empty() {
            return;
        }
        let is_source = self.open.is_some_and(|fence| fence.is_widget);
        let mut text = part.to_owned();
        if is_source {
            let owed = if self.owes_newline { "\n" } else { "" };
            self.owes_newline = part.ends_with('\n');
            text = format!("{owed}{}", part.trim_end_matches(['\n', '\r']));
        }
        match (self.pieces.last_mut(), is_source) {
            (Some(Piece::Source(before)), true) | (Some(Piece::Text(before)), false) => {
                *before += &text
            }
            (_, true) => self.pieces.push(Piece::Source(text)),
            (_, false) => self.pieces.push(Piece::Text(text)),
        }
    }
}

impl Fence {
    fn closes(self, open: Self) -> bool {
        self.mark == open.mark
            && self.length >= open.length
            && self.indent <= open.indent + INDENT_SLACK
    }
}

/// A fence may follow a list's marker.
fn unindented(line: &str) -> &str {
    line.trim_start_matches(|c: char| c.is_ascii_digit() || " \t\u{feff}-*+.)".contains(c))
}

fn may_be_fence(start: &str) -> bool {
    let rest = unindented(start);
    start.len() <= FENCE_LINE_BYTES
        && ["```", "~~~"].iter().any(|marks| rest.starts_with(marks) || marks.starts_with(rest))
}

/// The fence that a line is, and its info string.
fn fence_in(line: &str) -> Option<(Fence, &str)> {
    let rest = unindented(line);
    let mark = rest.chars().next().filter(|mark| matches!(mark, '`' | '~'))?;
    let info = rest.trim_start_matches(mark);
    let (length, indent) = (rest.len() - info.len(), line.len() - rest.len());
    // Otherwise the line starts with inline code.
    let is_fence = length >= 3 && line.len() <= FENCE_LINE_BYTES && !info.contains("```");
    is_fence.then_some((
        Fence { mark, length, indent, is_widget: false, has_info: !info.trim().is_empty() },
        info.trim(),
    ))
}

/// Reads `widget Title`, and also `widget: Title` and `widget title="Title" replaces="w0"`.
fn opening(info: &str) -> Option<Piece> {
    let is_gap = |c: char| c.is_whitespace() || matches!(c, ':' | '：');
    let (name, rest) = info.split_at(info.find(is_gap).unwrap_or(info.len()));
    if !name.eq_ignore_ascii_case("widget") {
        return None;
    }
    let (ids, words): (Vec<_>, Vec<_>) = rest
        .trim_start_matches(is_gap)
        .split_whitespace()
        .partition(|word| word.starts_with("replaces="));
    let value = |text: &str, key: &str| {
        let text = text.strip_prefix(key).unwrap_or(text);
        let inside = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
        inside('"').or(inside('\'')).unwrap_or(text).to_owned()
    };
    let title = Some(value(&words.join(" "), "title=")).filter(|title| !title.is_empty());
    Some(Piece::Open {
        title: title.unwrap_or_else(|| "Widget".to_owned()),
        replaces: ids.last().map(|id| value(id, "replaces=")),
    })
}
