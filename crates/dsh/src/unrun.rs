//! Why dsh never ran a call that the model wrote. It drops a whole reply that is cut or stopped, or
//! that holds any arguments that are not strict JSON, and tells the model nothing.

use inlay_core::arguments::{Arguments, Fault, Tool};
use inlay_host::{Note, REPORT_LABEL, StoredNote, ToolError, cut_note};
use serde::de::IgnoredAny;

const NOT_STRICT: &str = "The arguments are whole, but dsh refused them because they are not valid \
                          JSON. Write each line break in a string as \\n and each backslash as \\\\, \
                          and call again.";

/// What is wrong with the arguments, unless it is only that they end early.
pub fn refusal(tool: Tool, json: &str) -> Option<String> {
    let arguments = Arguments::parse(tool, json);
    match arguments.fault() {
        Some(fault @ Fault::Malformed(_)) => Some(ToolError::Arguments(fault).to_string()),
        _ => (arguments.is_complete() && serde_json::from_str::<IgnoredAny>(json).is_err())
            .then(|| NOT_STRICT.to_owned()),
    }
}

/// For the model's next step. `tool` is absent for an edit.
pub fn note(tool: Option<Tool>, json: &str) -> Note {
    Note { text: words(tool, json), stored: StoredNote::Report }
}

fn words(tool: Option<Tool>, json: &str) -> String {
    let Some(tool) = tool else {
        let why = refusal(Tool::ShowWidget, json).unwrap_or_default();
        return format!(
            "{REPORT_LABEL} Your last edit was never run, so the widget is as it was. {why}"
        );
    };
    let arguments = Arguments::parse(tool, json);
    let title = serde_json::Value::from(arguments.title());
    match refusal(tool, json) {
        Some(refusal) => format!(
            "{REPORT_LABEL} Your widget {title} was refused, so the user sees it labelled as failed \
             and no script ran. {refusal}"
        ),
        None if arguments.is_complete() => format!(
            "{REPORT_LABEL} Your widget {title} was whole, but the reply that held it ended before it \
             was run, so the user sees it labelled as cut short and no script ran. If it is still \
             wanted, send it again."
        ),
        None => cut_note(arguments.title(), arguments.source().bytes()),
    }
}
