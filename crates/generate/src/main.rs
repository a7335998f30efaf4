//! Writes `generated/`: the TypeScript that mirrors the Rust definitions. With `--check`, fails if
//! the files there are stale.

mod remote;

use inlay_core::{arguments, limits, outside, report, source, theme, wire};
use serde_json::{Value, json};
use std::path::Path;
use std::process::ExitCode;
use ts_rs::{Config, TS};

const HEADER: &str = "// Generated from the Rust definitions by `./x generate`. Do not edit.\n\n";

fn config() -> Config {
    Config::new().with_large_int("number")
}

macro_rules! declarations {
    ($($type:ty),* $(,)?) => {
        [$(format!("{}export {}\n", <$type>::docs().unwrap_or_default(), <$type>::decl(&config()))),*].join("\n")
    };
}

macro_rules! constants {
    ($($module:ident::$name:ident),* $(,)?) => {
        [$(constant(stringify!($name), json!($module::$name))),*].concat()
    };
}

fn constant(name: &str, value: Value) -> String {
    format!("export const {name} = {value};\n")
}

fn types() -> String {
    declarations![
        arguments::Tool,
        source::Kind,
        theme::Scheme,
        inlay_libraries::Usage,
        outside::ExternalPolicy,
        outside::Purpose,
        outside::OutsideFile,
        outside::Problem,
        outside::MissingFile,
        inlay_linker::FileRequest,
        inlay_linker::RewrittenScript,
        inlay_linker::LinkedPage,
        wire::LinkerRequest,
        report::Severity,
        report::Finding,
        report::ObservationKind,
        report::Observation,
        report::UserStep,
        report::Seen,
        wire::ShownContent,
        wire::ShownChart,
        wire::ShownSeries,
        wire::ShownTable,
        wire::ShownText,
        wire::Envelope<()>,
        wire::Held,
        wire::Place,
        wire::Field,
        wire::StateKey,
        wire::Saved,
        wire::Cause,
        wire::Changes,
        wire::Restart,
        wire::Pointer,
        wire::Picked,
        wire::Diagnosis,
        wire::View,
        wire::Picture,
        wire::Gesture,
        wire::Start,
        wire::ToFrame<'_>,
        wire::FromFrame,
        wire::FollowUpRequest,
        wire::FixRequest,
        wire::ReportRequest,
        inlay_host::Config,
        inlay_host::Provider,
        inlay_host::ToolDefinition,
        inlay_host::WidgetResult,
        inlay_host::Edit,
        inlay_host::EditedArguments,
        inlay_host::Reference,
        inlay_host::Reading,
        inlay_host::FieldValue,
        inlay_host::Part,
        inlay_host::AskRequest,
        inlay_host::Question,
        inlay_host::Outcome,
        inlay_host::Shown,
        inlay_host::FollowUp,
        inlay_host::Sizes,
        inlay_host::Admission<()>,
        inlay_host::StateChange,
        inlay_host::Version,
        inlay_host::Drawn,
        inlay_host::StoredOutcome,
        inlay_host::StoredCall,
        inlay_host::ToolState,
        inlay_host::SentValue,
        inlay_host::StoredNote,
        inlay_host::Note,
        inlay_host::Event,
        inlay_host::Sender,
        inlay_host::CardValues,
        inlay_host::Report,
        inlay_host::Delivery,
        inlay_host::FinalReceipt,
        inlay_streams::Ending,
        inlay_streams::StreamEvent,
        inlay_host::Source,
        inlay_host::StoredSource,
        inlay_tables::InlineRows,
        inlay_tables::Column<'_>,
        inlay_tables::Table<'_>,
        inlay_tables::Tables<'_>,
        inlay_chat::Answer,
        inlay_chat::ToolResult,
        inlay_chat::Message,
        inlay_chat::Event,
        inlay_chat::Effect,
        inlay_chat::Entry,
        inlay_chat::Reopened,
        inlay_mcp::Framing,
        inlay_mcp::Measurement,
        inlay_mcp::WidgetRequest,
        inlay_dsh::StoredDrawing,
        inlay_dsh::Accepted,
        inlay_dsh::Sees,
        inlay_dsh::NewCall,
        inlay_dsh::EarlierCall,
        inlay_dsh::Origins,
        inlay_dsh::ScriptPolicy,
        inlay_dsh::FollowUpPolicy,
        inlay_dsh::CardSettings,
        inlay_dsh::Queued,
    ]
}

fn shared_constants() -> String {
    let named = constants![
        limits::DATA_BYTES,
        limits::QUOTED_UNITS,
        limits::SHOWN_TEXTS,
        limits::SHOWN_TEXT_UNITS,
        limits::SHOWN_ROWS,
        limits::SHOWN_POINTS,
        wire::VERSION_LABEL,
        limits::DOWNLOAD_BYTES,
        limits::MCP_CLEANED_UNITS,
        inlay_card::RECORD_KEY_PREFIX,
        inlay_card::SHARING_KEY_PREFIX,
        inlay_card::STILL_KEY_PREFIX,
        inlay_card::ENTRIES_KEY_PREFIX,
        inlay_card::UNWRITTEN_KEY_PREFIX,
        limits::EVENT_UNITS,
        limits::FRAME_HEIGHT_MAX,
        limits::FRAME_MESSAGE_UNITS,
        limits::FRAME_MESSAGES_PER_SECOND,
        limits::LIBRARY_STALL_MS,
        limits::LINKED_FILES,
        limits::MCP_CALL_MS,
        limits::MCP_MESSAGE_BYTES,
        limits::MCP_OPEN_CALLS,
        limits::MCP_SESSIONS,
        limits::MCP_WIDGETS,
        limits::MIN_CONTRAST,
        limits::MIN_TEXT_PIXELS,
        limits::DRAWN_TEXT_PIXELS,
        limits::REPORT_WAIT_MS,
        limits::DOWNLOAD_WAIT_MS,
        limits::SLOW_DOWNLOAD_MS,
        limits::OUTSIDE_BYTES,
        limits::OUTSIDE_CACHE_BYTES,
        limits::STEPS_PER_TURN,
        limits::NARROW_CARD_WIDTH,
        limits::FIRST_YEAR,
        limits::LAST_YEAR,
        limits::VIEWPORT_HEIGHT,
        limits::REPLAY_MS,
        limits::REPLAY_FRAMES_PER_STEP,
        limits::LOAD_WAIT_MS,
        limits::HEARTBEAT_TASKS_PER_SECOND,
        limits::MEASURED_LABELS,
        limits::MEASURED_TEXT_UNITS,
        limits::MEASURED_CHART_LABELS,
        limits::WIDEST_DRAWING,
        limits::PNG_SIDE_PIXELS,
        limits::ADDRESS_UNITS,
        limits::EXPORT_NAME_UNITS,
        limits::EXPORT_QUOTE_UNITS,
        limits::FRAME_FAULTS,
        limits::EXCERPT_UNITS,
        limits::STATE_UNITS,
        limits::FIELD_UNITS,
        limits::JOURNAL_UNITS,
        limits::STILL_UNITS,
        limits::DIALOGS_PER_GESTURE,
        limits::WIDGET_STORAGE_UNITS,
        wire::FRAME_PERMISSIONS,
        wire::SANDBOX_FLAGS,
        wire::LIVE_SANDBOX_FLAGS,
        inlay_host::EDIT_TOOL,
        inlay_host::GUIDELINES_TOOL,
        inlay_host::PROMPT_SECTION,
        inlay_mcp::STALLED,
    ];
    let tools = arguments::Tool::ALL;
    let drawing_tools: Vec<_> =
        tools.iter().map(|tool| tool.name()).chain([inlay_host::EDIT_TOOL]).collect();
    let source_keys = tools.iter().map(|tool| (tool.name(), tool.source_key())).collect();
    [
        named,
        constant("ARGUMENT_BYTES", json!(limits::Limit::RawArguments.bytes())),
        constant("DRAWING_TOOLS: string[]", json!(drawing_tools)),
        constant("SOURCE_KEYS: Record<string, string>", source_keys),
    ]
    .concat()
}

fn markers() -> String {
    use inlay_core::connecting::{self, ConnectingTag, Role};
    let embeds = ConnectingTag::ALL.iter().filter(|tag| tag.role == Role::Embed);
    let named = constants![
        connecting::STAND_IN_PREFIX,
        connecting::DISARMED_PREFIX,
        connecting::ADDRESS_ATTRIBUTES,
        outside::FONT_SHEET_MARKS,
        inlay_linker::LOADER,
        inlay_linker::TAG_NUMBER,
    ];
    named + &constant("EMBED_TAGS", embeds.map(|tag| tag.name).collect())
}

fn main() -> std::io::Result<ExitCode> {
    let check = std::env::args().any(|argument| argument == "--check");
    let mut status = ExitCode::SUCCESS;
    for (name, body) in [
        ("wire.ts", types()),
        ("limits.ts", shared_constants()),
        ("markers.ts", markers()),
        ("remote.ts", remote::module(&config())),
    ] {
        let (path, text) = (Path::new("generated").join(name), [HEADER, &body].concat());
        if !check {
            std::fs::write(path, text)?;
        } else if std::fs::read_to_string(&path).ok() != Some(text) {
            eprintln!("{} is stale: run ./x generate", path.display());
            status = ExitCode::FAILURE;
        }
    }
    Ok(status)
}
