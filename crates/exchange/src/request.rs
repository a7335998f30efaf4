//! What may be asked. Each is an object with one key, as in `{"tools": {"provider": "openai"}}`.

use base64::prelude::{BASE64_STANDARD, Engine};
use inlay_core::file_names;
use inlay_core::limits::{DOWNLOAD_WAIT_MS, REPORT_WAIT_MS};
use inlay_host::{
    Admission, AskRequest, Authority, Call, CardValues, Config, Conversation, Event, FieldValue,
    Finding, FixRequest, FollowUpRequest, Provider, Reading, Report, Sender, exact_seq, released,
};
use serde::Deserialize;
use serde_json::{Value, json};
use std::error::Error;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Request {
    Open {
        config: Config,
    },
    Tools {
        provider: Provider,
    },
    Apply {
        event: Box<Event>,
    },
    References {
        name: String,
        arguments: String,
    },
    /// With a stored `result`, the call is restored.
    Call {
        id: String,
        name: String,
        arguments: String,
        readings: Option<Vec<Reading>>,
        result: Option<String>,
    },
    RestoreNote {
        text: String,
    },
    Values {
        result_seq: f64,
        values: Vec<FieldValue>,
    },
    ValuesDue {
        sender: Sender,
        cards: Vec<CardValues>,
    },
    WidthDue {
        width: u32,
    },
    TakeReport {
        result_seq: u64,
        report: Report,
    },
    Receipt {
        result_seq: f64,
        report: Report,
    },
    LaterReport {
        result_seq: f64,
        findings: Vec<Finding>,
    },
    Ask {
        request: Box<AskRequest>,
    },
    /// Conversations share no memory, so the caller holds the `authority`, and gets it back changed.
    Admit {
        request: Admitted,
        authority: Authority,
        id: String,
        now_ms: u64,
    },
    /// A file is in base64.
    Read {
        content: String,
        is_file: bool,
    },
    NoSuchFile {
        reference: String,
        names: Vec<String>,
    },
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Admitted {
    FollowUp(FollowUpRequest),
    Fix(FixRequest),
}

impl Request {
    pub fn answer(self, conversation: &mut Conversation) -> Result<Value, Box<dyn Error>> {
        Ok(match self {
            Self::Open { config } => {
                let tools = inlay_host::tools(&config);
                let drawing =
                    tools.iter().map(|it| it.name).filter(|it| inlay_host::is_drawing_tool(it));
                let opened = json!({
                    "prompt": inlay_host::prompt(&config),
                    "drawing_tools": drawing.collect::<Vec<_>>(),
                    "data_bytes": config.data_bytes(),
                    "longest_wait_ms": REPORT_WAIT_MS + DOWNLOAD_WAIT_MS,
                });
                *conversation = Conversation::new(config);
                opened
            }
            Self::Tools { provider } => {
                json!(inlay_host::request_tools(conversation.config(), provider))
            }
            Self::Apply { event } => json!(conversation.apply(*event)),
            Self::References { name, arguments } => {
                json!(conversation.references(&name, &arguments))
            }
            Self::Call { id, name, arguments, readings, result } => {
                let call = Call::new(&id, &name, &arguments).with_readings(readings.as_deref());
                let outcome = match result {
                    Some(result) => conversation.restore(call, &result),
                    None => conversation.run(call),
                };
                json!({ "outcome": outcome, "stored": outcome.to_stored() })
            }
            Self::RestoreNote { text } => {
                json!(
                    released::note(&text).and_then(|note| conversation.apply(Event::Note { note }))
                )
            }
            Self::Values { result_seq, values } => {
                json!(exact_seq(result_seq).and_then(|seq| conversation.values(seq, &values)))
            }
            Self::ValuesDue { sender, cards } => json!(conversation.values_due(sender, &cards)),
            Self::WidthDue { width } => json!(conversation.width_due(width)),
            Self::TakeReport { result_seq, report } => {
                json!(conversation.take_report(result_seq, report))
            }
            Self::Receipt { result_seq, report } => {
                json!(exact_seq(result_seq).and_then(|seq| conversation.receipt(seq, &report)))
            }
            Self::LaterReport { result_seq, findings } => {
                json!(
                    exact_seq(result_seq).and_then(|seq| conversation.later_report(seq, &findings))
                )
            }
            Self::Ask { request } => json!(Admission::from(conversation.ask(&request))),
            Self::Admit { request, mut authority, id, now_ms } => {
                let admission = Admission::from(match request {
                    Admitted::FollowUp(request) => {
                        conversation.follow_up_under(&mut authority, &id, &request, now_ms)
                    }
                    Admitted::Fix(request) => {
                        conversation.fix_under(&mut authority, &id, &request, now_ms)
                    }
                });
                json!({ "admission": admission, "authority": authority })
            }
            Self::Read { content, is_file } => read(content, is_file)?,
            Self::NoSuchFile { reference, names } => {
                json!(file_names::no_such_file(&file_names::nearest(&reference, names)))
            }
        })
    }
}

/// The error's text is for the model.
fn read(content: String, is_file: bool) -> Result<Value, Box<dyn Error>> {
    let (text, bytes) = if is_file {
        let file = BASE64_STANDARD.decode(content)?;
        (inlay_tables::as_text(&file)?, Some(file.len()))
    } else {
        (content, None)
    };
    let mut shape = inlay_tables::read(&text)?.shape;
    shape.bytes = bytes.unwrap_or(shape.bytes);
    Ok(json!({ "text": text, "shape": shape }))
}
