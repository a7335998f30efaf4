//! The turn loop: what to request, what to add to the history, and when a turn is over.
//!
//! It does no I/O. Its driver keeps the messages, makes each request, draws the reply's cards, and
//! runs Inlay's own tools on a [`Conversation`](inlay_host::Conversation) as their calls end.
//!
//! ```
//! use inlay_chat::{Chat, Effect, Event, Message, Setup};
//!
//! let mut chat = Chat::new(Setup::default())?;
//! let effects = chat.handle(Event::Send(Message::new("Hello")));
//! assert_eq!(effects.last(), Some(&Effect::Request));
//! # Ok::<(), String>(())
//! ```

mod effect;
mod error;
mod fences;
mod forms;
mod request;
mod setup;
mod step;
mod stored;
mod thinking;
mod turn;

pub use effect::{Answer, Effect, Event, Message, ToolResult};
pub use error::TurnError;
pub use setup::{AppTool, Setup};
pub use stored::{Entry, Reopened};
pub use thinking::is_refusal_of_thinking;
pub use turn::Chat;
