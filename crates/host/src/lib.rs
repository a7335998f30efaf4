//! What a chat server needs to offer widgets: tools, prompt, receipts and follow-up authority.
//!
//! Nothing here does I/O or reads a clock. Start at [`Conversation`], which decides everything about
//! one conversation from its [`Event`]s.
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
mod authority;
mod config;
mod conversation;
mod data;
mod edit;
mod error;
mod event;
mod findings;
mod follow_up;
mod guidelines;
mod id;
mod lineage;
mod loose;
mod modules;
mod notes;
mod question;
mod quote;
mod receipt;
pub mod released;
mod shape;
mod size;
mod tools;
mod widget;
mod width;

pub use authority::{Admission, Authority};
pub use config::Config;
pub use conversation::{Call, CardValues, Conversation, Origins, Outcome, Sender};
pub use data::{Reading, Reference, Source, StoredSource};
pub use edit::{EDIT_TOOL, Edit, EditedArguments, StateChange};
pub use error::{CUT_ADVICE, ToolError, UnknownWidget};
pub use event::{Drawn, Event, StoredCall, StoredOutcome, ToolState};
pub use follow_up::{FollowUp, Shown};
pub use guidelines::{guidelines, repeated_guidelines};
pub use id::{exact_seq, result_seq_of, widget_id};
pub use inlay_core::arguments::Tool;
pub use inlay_core::provider::Provider;
pub use inlay_core::refusal::Refusal;
pub use inlay_core::report::{Code, Finding, Seen, Severity};
pub use inlay_core::source::Kind;
pub use inlay_core::theme::Scheme;
pub use inlay_core::wire::{
    AskRequest, FieldValue, FixRequest, FollowUpRequest, Part, ReportRequest,
};
pub use lineage::Version;
pub use notes::{Note, SentValue, StoredNote};
pub use question::Question;
pub use receipt::{Delivery, FinalReceipt, MeasuredBy, REPORT_LABEL, Report, cut_note};
pub use size::Sizes;
pub use tools::{
    GUIDELINES_TOOL, PROMPT_SECTION, ToolDefinition, is_drawing_tool, is_own_tool, offer, prompt,
    request_tools, tools, tools_json,
};
pub use widget::{WidgetResult, why_unreadable};
