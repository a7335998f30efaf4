//! What a chat server needs to offer widgets: tools, prompt, receipts and follow-up authority.
//!
//! Nothing here does I/O or reads a clock. [`Conversation`] is the quick way in; a server with its
//! own event log uses [`Widget`] and [`Authority`] directly.
//!
//! ```
//! use inlay_host::{Config, Conversation, FollowUpRequest};
//!
//! let mut conversation = Conversation::new(Config::default());
//! let arguments = r#"{"title":"Tip","widget_code":"<button>Split it</button>"}"#;
//! let outcome = conversation.call("call_1", "show_widget", arguments);
//! assert!(!outcome.is_error);
//!
//! let request = FollowUpRequest { result_seq: outcome.result_seq as f64, text: "By 3?".into() };
//! let message = conversation.follow_up(&request, 0)?;
//! assert!(message.text.contains("no user authorization"));
//! # Ok::<(), inlay_host::Refusal>(())
//! ```

mod advice;
mod author;
mod authority;
mod config;
mod conversation;
mod data;
mod drawing;
mod edit;
mod error;
mod events;
mod features;
mod findings;
mod guidelines;
mod history;
mod id;
mod loose;
mod modules;
mod question;
mod quote;
mod receipt;
mod tools;
mod values;
mod widget;

pub use authority::{Admission, Authority, FOLLOW_UP_LABEL, FollowUp};
pub use config::Config;
pub use conversation::{Conversation, Outcome};
pub use data::{DataError, Reading, Reference, Source, references};
pub use drawing::{Call, Drawing, EditedArguments};
pub use edit::{EDIT_TOOL, Edit, EditError};
pub use error::{NOT_A_WIDGET, ToolError};
pub use events::{Event, EventLog};
pub use features::Features;
pub use guidelines::{guidelines, guidelines_again, guidelines_with};
pub use history::History;
pub use id::{call_seq_of, exact_seq, widget_id};
pub use inlay_core::arguments::Tool;
pub use inlay_core::provider::Provider;
pub use inlay_core::refusal::Refusal;
pub use inlay_core::report::{Code, Finding, Remark, Seen, Severity};
pub use inlay_core::source::Kind;
pub use inlay_core::theme::Scheme;
pub use inlay_core::wire::{FixRequest, FollowUpRequest, RepairRequest};
pub use question::{AskRequest, Part, Question};
pub use receipt::{REPORT_LABEL, Receipt, Witness, cut_note, is_note, result_seq_in};
pub use tools::{
    GUIDELINES_TOOL, PROMPT_SECTION, ToolDefinition, is_drawing_tool, is_own_tool, offer, prompt,
    prompt_with, request_tools, request_tools_with, tools, tools_json, tools_with,
};
pub use values::FieldValue;
pub use widget::{Widget, WidgetResult};
