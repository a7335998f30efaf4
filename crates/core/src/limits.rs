//! The limits that `docs/limits.md` explains. `./x generate` copies those that TypeScript needs.

const KIB: usize = 1024;

/// Nesting of the argument JSON, counting the argument object itself.
pub const JSON_DEPTH: usize = 32;
/// Silence after which an unfinished stream counts as cut.
pub const STALL_MS: u64 = 20_000;

/// The least time between two drawings of a stream. Each costs the browser a layout and a paint.
pub const DRAW_INTERVAL_MS: u64 = 45;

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
/// A narrower card, or chart, is laid out for a phone.
pub const NARROW_CARD_WIDTH: u32 = 480;
/// In a part, numbers that all lie between these are taken for years, and so are not written as 2,026.
pub const FIRST_YEAR: u32 = 1000;
pub const LAST_YEAR: u32 = 2200;
/// What `100vh` and `innerHeight` mean in a frame whose real height follows its content.
pub const VIEWPORT_HEIGHT: u32 = 480;

/// One message from a frame, in UTF-16 units. Files travel as blobs and do not count.
pub const FRAME_MESSAGE_UNITS: usize = 4 * KIB * KIB;
pub const FRAME_MESSAGES_PER_SECOND: usize = 200;
pub const FRAME_BYTES_PER_SECOND: usize = 32 * KIB * KIB;
/// A file that a widget offers for download.
pub const DOWNLOAD_BYTES: usize = 32 * KIB * KIB;

/// What one widget may keep, in UTF-16 units: the JSON of `inlay.state`, its own `localStorage` and
/// `sessionStorage`, its fields with their labels, its journal, and a copy of what it showed.
pub const STATE_UNITS: usize = 256 * KIB;
pub const WIDGET_STORAGE_UNITS: usize = 48 * KIB;
pub const FIELD_UNITS: usize = KIB * KIB;
pub const JOURNAL_UNITS: usize = KIB * KIB;
pub const STILL_UNITS: usize = 2 * KIB * KIB;
/// The keys or fields whose removal a record remembers, so that another tab does not bring them back.
pub const REMOVALS_KEPT: usize = 1000;
/// The least time between two writes of a record: as the user works, and as a widget changes by itself.
pub const WRITE_AFTER_INPUT_MS: u64 = 100;
pub const WRITE_UNPROMPTED_MS: u64 = 1000;
/// A write that has failed, or has not ended, is tried again after this long.
pub const WRITE_RETRY_MS: u64 = 10_000;
/// How long anything waits for the store to be read.
pub const RECORD_WAIT_MS: u64 = 4000;
/// How long `values()` or a download waits for a frame's latest changes.
pub const FLUSH_WAIT_MS: u64 = 1500;
/// The browser's own dialogs that one gesture allows. The card asks any further question.
pub const DIALOGS_PER_GESTURE: usize = 20;

/// How long a replay may take. It is generous, since giving up restarts the widget.
pub const REPLAY_MS: u32 = 15_000;
/// The animation frames that a replay runs between two inputs.
pub const REPLAY_FRAMES_PER_STEP: u32 = 300;
/// A widget whose `load` does not come in this time is shown anyway.
pub const LOAD_WAIT_MS: u32 = 2500;
/// Timers and frames that a widget announces. A hang in a later one is left unexplained.
pub const HEARTBEAT_TASKS_PER_SECOND: u32 = 250;
/// The labels that are measured, which keeps the pairwise checks quick.
pub const MEASURED_LABELS: usize = 1500;
/// A browser takes quadratic time to give a long text's lines, so only its start is measured.
pub const MEASURED_TEXT_UNITS: usize = 600;
/// The labels that are measured on one chart's canvas.
pub const MEASURED_CHART_LABELS: usize = 400;
/// In CSS pixels. A drawing that the user enlarges grows no wider than this, or than its own size.
pub const WIDEST_DRAWING: u32 = 680;
/// The longest side of a downloaded picture.
pub const PNG_SIDE_PIXELS: u32 = 8192;
/// An address that a widget links to or asks for.
pub const ADDRESS_UNITS: usize = 4000;
/// In an exported file: the name of a file that its widget offers.
pub const EXPORT_NAME_UNITS: usize = 120;
/// In an exported file: the widget's words in one notice.
pub const EXPORT_QUOTE_UNITS: usize = 64 * KIB;
/// The distinct errors and blocked resources that one document reports.
pub const FRAME_FAULTS: usize = 100;
/// A widget's own words in a dialog or a notice.
pub const EXCERPT_UNITS: usize = 1000;

/// The files that one page may name, and those that it may ask for as it runs.
pub const LINKED_FILES: usize = 256;
/// All that one widget may have from outside, or from the host's `resolve`.
pub const OUTSIDE_BYTES: usize = 16 * KIB * KIB;
/// What a browser keeps of such files. Those that were used longest ago go first.
pub const OUTSIDE_CACHE_BYTES: usize = 256 * KIB * KIB;
/// Silence after which a library's download has failed.
pub const LIBRARY_STALL_MS: u32 = 10_000;
/// A download that takes longer than this is said to be slow.
pub const SLOW_DOWNLOAD_MS: u64 = 2000;
/// How often a source is searched for its styles while it streams.
pub const PREVIEW_STYLE_REQUESTS: u32 = 24;

/// Cards that keep their two frames. Cards on screen always do.
pub const LIVE_CARDS: usize = 16;
/// For this long after the page is printed, every card has frames.
pub const PRINT_AGAIN_MS: u64 = 300_000;
/// How long one widget may keep the others from starting.
pub const START_SLOT_MS: u64 = 3000;
/// Unanswered once-a-second checks after which a widget counts as hung.
pub const HANG_CHECKS: u32 = 4;

/// Findings for one widget, and the size of each message.
pub const FINDINGS: usize = 12;
pub const FINDING_BYTES: usize = 400;
/// Text drawn smaller than this many pixels, or with less contrast than this, is a finding.
pub const MIN_TEXT_PIXELS: u32 = 9;
pub const MIN_CONTRAST: u32 = 3;
/// A drawing can be enlarged if fitting it shrinks its text below this many pixels.
pub const DRAWN_TEXT_PIXELS: u32 = 10;
/// The line that tells the model what was drawn.
pub const DIGEST_BYTES: usize = 1000;
/// What a frame offers for the digest: texts, the length of each, a table's rows and a series' points.
pub const SHOWN_TEXTS: usize = 300;
pub const SHOWN_TEXT_UNITS: usize = 200;
pub const SHOWN_ROWS: usize = 8;
pub const SHOWN_POINTS: usize = 12;
/// How much of a label a finding quotes.
pub const QUOTED_UNITS: usize = 60;
/// The sentence in which an edit says what it changes.
pub const SUMMARY_BYTES: usize = 300;
/// How long a receipt waits for the card's report, unless configured otherwise.
pub const REPORT_WAIT_MS: u32 = 5000;
/// How much longer it waits while the card is still downloading its own files.
pub const DOWNLOAD_WAIT_MS: u32 = 30_000;
pub const REPAIRS_PER_TURN: usize = 2;
/// The sources that a host keeps of one conversation's widgets.
pub const KEPT_SOURCE_BYTES: usize = 4 * KIB * KIB;
/// The widgets that the MCP server remembers for one client. A view can hand an older one back.
pub const MCP_WIDGETS: usize = 100;
/// The calls that one MCP client may have open, and the clients that the server has over HTTP.
pub const MCP_OPEN_CALLS: usize = 32;
pub const MCP_SESSIONS: usize = 32;
/// Clients give up on a call after 60 s.
pub const MCP_CALL_MS: u32 = 52_000;
/// One message to the MCP server over stdio. The SDK's transport closes at 10 MiB.
pub const MCP_MESSAGE_BYTES: usize = 9 * KIB * KIB;
/// For this long after the general guidelines, a call for more is taken to be from the same chat.
pub const MCP_GUIDED_MS: u64 = 600_000;
/// A file that an MCP view has its server clean, in UTF-16 units. It must fit in one message.
pub const MCP_CLEANED_UNITS: usize = 3_000_000;
pub const EDITS_PER_CALL: usize = 100;
/// All the files that `data` gives one widget, and how many names it may have.
pub const DATA_BYTES: usize = 16 * KIB * KIB;
pub const DATA_NAMES: usize = 16;
/// In place of [`DATA_BYTES`], for a host whose page posts the data with each request.
pub const POSTED_DATA_BYTES: usize = 4 * KIB * KIB;
/// One file's rows times its columns, the text in them, and a workbook's parts.
pub const TABLE_CELLS: usize = 5_000_000;
pub const TABLE_TEXT_BYTES: usize = 64 * KIB * KIB;
pub const UNZIPPED_BYTES: usize = 256 * KIB * KIB;
pub const COLUMN_NAME_BYTES: usize = 200;
/// How many of a file's tables, and of a table's columns, its shape has.
pub const SHAPE_TABLES: usize = 12;
pub const SHAPE_COLUMNS: usize = 80;
/// The user's entries, as the model gets them: a label, a value, and one widget's with one message.
pub const LABEL_BYTES: usize = 200;
pub const VALUE_BYTES: usize = 1000;
pub const VALUES_BYTES: usize = 6 * KIB;
/// One value, as a card gives it to its host.
pub const CARD_VALUE_BYTES: usize = 96 * KIB;
/// A question about a part, in UTF-16 units. At three bytes each it still fits in a follow-up.
pub const QUESTION_UNITS: usize = 1300;
/// Each thing that is said of the part that the user pointed at.
pub const PART_BYTES: usize = 300;
/// A model that keeps calling tools must not spend the user's credit without end.
pub const STEPS_PER_TURN: usize = 8;
/// All that is kept of one reply: text, reasoning, arguments and signatures.
pub const REPLY_BYTES: usize = 8 * KIB * KIB;
pub const CALLS_PER_REPLY: usize = 128;
/// One event of a stream, in UTF-16 units. The last may repeat the whole reply, escaped.
pub const EVENT_UNITS: usize = 2 * REPLY_BYTES;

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
