//! What Inlay's MCP server decides for one client. `web/hosts/mcp/` does the I/O.
//!
//! MCP gives a server neither conversations nor turns. One connection may carry many chats, and a
//! chat may outlive the server, so the session tells its [`inlay_host::Conversation`] what it can infer.

mod mounting;
mod request;
mod session;

pub use mounting::Mounting;
pub use request::{Framing, Measurement, WidgetRequest};
pub use session::{STALLED, Session, description_notes, instructions, tools};
