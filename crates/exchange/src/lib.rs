//! One conversation as a WASM module that calls no import. JSON goes in, and JSON comes out.
//!
//! The caller writes a request at `inlay_buffer(length)` and calls `inlay_exchange()`, which gives the
//! answer's length. The answer is at `inlay_buffer(that length)`: `{"answer": …}` or `{"error": "…"}`.

mod request;

use inlay_host::Conversation;
use request::Request;
use serde_json::json;
use std::cell::RefCell;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
    static CONVERSATION: RefCell<Conversation> = RefCell::default();
}

/// A request that is not understood changes nothing, and its error names the member at fault.
fn exchange(conversation: &mut Conversation, request: &[u8]) -> String {
    let mut json = serde_json::Deserializer::from_slice(request);
    let answer = serde_path_to_error::deserialize::<_, Request>(&mut json)
        .map_err(Into::into)
        .and_then(|request| request.answer(conversation));
    match answer {
        Ok(answer) => format!(r#"{{"answer":{answer}}}"#),
        Err(error) => json!({ "error": error.to_string() }).to_string(),
    }
}

#[allow(unsafe_code, reason = "an export needs a fixed name")]
#[unsafe(no_mangle)]
extern "C" fn inlay_buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

#[allow(unsafe_code, reason = "an export needs a fixed name")]
#[unsafe(no_mangle)]
extern "C" fn inlay_exchange() -> usize {
    let answer =
        CONVERSATION.with_borrow_mut(|conversation| exchange(conversation, &BUFFER.take()));
    let length = answer.len();
    BUFFER.set(answer.into_bytes());
    length
}
