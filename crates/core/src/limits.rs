//! Every ceiling, in one place. `docs/limits.md` explains the numbers.

const KIB: usize = 1024;

/// Nesting of the argument JSON, counting the argument object itself.
pub const JSON_DEPTH: usize = 32;
/// Silence after which an unfinished stream counts as cut.
pub const STALL_MS: u64 = 20_000;

/// A follow-up in UTF-8 bytes, label included.
pub const FOLLOW_UP_BYTES: usize = 4096;
pub const FOLLOW_UPS_PER_WINDOW: usize = 4;
pub const FOLLOW_UP_WINDOW_MS: u64 = 60_000;

/// Height of a `render_widget` frame, in CSS pixels.
pub const RENDER_HEIGHT_DEFAULT: u32 = 420;
pub const RENDER_HEIGHT_MIN: u32 = 80;
pub const RENDER_HEIGHT_MAX: u32 = 2000;

/// Height of a `show_widget` frame, in CSS pixels. Taller content scrolls inside it.
pub const FRAME_HEIGHT_MIN: u32 = 24;
pub const FRAME_HEIGHT_MAX: u32 = 4000;
/// What `100vh` and `innerHeight` mean in a frame whose real height follows its content.
pub const VIEWPORT_HEIGHT: u32 = 480;

/// One message from a frame, in UTF-16 units. Files travel as blobs and do not count.
pub const FRAME_MESSAGE_UNITS: usize = 256 * KIB;
pub const FRAME_MESSAGES_PER_SECOND: usize = 200;

/// A size ceiling on a call's arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    ShowSource,
    RenderSource,
    Title,
    RawArguments,
}

impl Limit {
    pub const fn bytes(self) -> usize {
        match self {
            Self::ShowSource => 128 * KIB,
            Self::RenderSource => 512 * KIB,
            Self::Title => 256,
            Self::RawArguments => 4 * KIB * KIB,
        }
    }
}

/// The longest prefix of `text` that fits in `bytes` without splitting a character.
pub fn clip(text: &str, bytes: usize) -> &str {
    (0..=bytes.min(text.len())).rev().find_map(|end| text.get(..end)).unwrap_or_default()
}
