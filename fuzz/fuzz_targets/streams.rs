//! Each line is one event. Whatever they say, a call starts once, grows, and ends once.
#![no_main]

use inlay_streams::{Reader, StreamEvent};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut reader = Reader::default();
    let mut events: Vec<_> = text.lines().flat_map(|data| reader.push(data)).collect();
    events.extend(reader.end());
    assert!(matches!(events.last(), Some(StreamEvent::Finish { .. })));

    let mut open: Vec<Option<String>> = vec![None; reader.calls().len()];
    let mut ended = 0;
    for event in events {
        match event {
            StreamEvent::CallStart { index, .. } => {
                assert!(open[index].replace(String::new()).is_none());
            }
            StreamEvent::CallDelta { index, delta } => {
                assert!(open[index].as_mut().map(|text| text.push_str(&delta)).is_some());
            }
            StreamEvent::CallEnd { index, arguments, revised, .. } => {
                assert!(open[index].take().is_some_and(|deltas| revised || deltas == arguments));
                ended += 1;
            }
            _ => {}
        }
    }
    assert_eq!(ended, open.len());

    for call in reader.chat_message()["tool_calls"].as_array().into_iter().flatten() {
        let replayed = call["function"]["arguments"].as_str().unwrap_or_default();
        assert!(serde_json::from_str::<serde_json::Value>(replayed).is_ok());
    }
});
