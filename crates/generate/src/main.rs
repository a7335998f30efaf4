//! Writes `generated/`: the TypeScript that mirrors the Rust definitions. With `--check`, fails if
//! the files there are stale.

mod remote;

use inlay_core::{arguments, libraries, limits, live, report, saved, source, theme, wire};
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
    ($($name:ident),* $(,)?) => {
        [$(format!("export const {} = {};\n", stringify!($name), limits::$name)),*].concat()
    };
}

fn types() -> String {
    declarations![
        arguments::Tool,
        source::Kind,
        theme::Scheme,
        libraries::Library,
        live::Piece,
        live::Alias,
        live::LivePage,
        report::Code,
        report::Finding,
        report::Observation,
        wire::View,
        wire::Picture,
        wire::Gesture,
        wire::ToFrame<'_>,
        wire::FromFrame,
        wire::FollowUpRequest,
        wire::FixRequest,
        wire::ReportRequest,
        inlay_host::Config,
        inlay_host::Provider,
        inlay_host::ToolDefinition,
        inlay_host::WidgetResult,
        inlay_host::Outcome,
        inlay_host::FollowUp,
        inlay_host::Admission,
        inlay_streams::Ending,
        inlay_streams::StreamEvent,
        inlay_dsh::Accepted,
        inlay_dsh::Delivery,
        inlay_dsh::ScriptPolicy,
        inlay_dsh::FollowUpPolicy,
        inlay_dsh::CardSettings,
        inlay_dsh::Queued,
    ]
}

fn shared_constants() -> String {
    let limits = constants![
        FRAME_HEIGHT_MAX,
        FRAME_MESSAGE_UNITS,
        FRAME_MESSAGES_PER_SECOND,
        MIN_CONTRAST,
        MIN_TEXT_PIXELS,
        REPORT_WAIT_MS,
        STEPS_PER_TURN,
        VIEWPORT_HEIGHT,
        WIDGET_STATE_UNITS,
    ];
    let tools = arguments::Tool::ALL.map(arguments::Tool::name);
    format!(
        "{limits}export const SAVED_KEY_PREFIX = {:?};\nexport const WIDGET_TOOLS: string[] = {tools:?};\n\
         export const PROMPT_SECTION = {:?};\n",
        saved::KEY_PREFIX,
        inlay_host::PROMPT_SECTION,
    )
}

fn main() -> std::io::Result<ExitCode> {
    let check = std::env::args().any(|argument| argument == "--check");
    let mut status = ExitCode::SUCCESS;
    for (name, body) in [
        ("wire.ts", types()),
        ("limits.ts", shared_constants()),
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
