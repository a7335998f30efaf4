use inlay_streams::{Ending, Reader, StreamEvent};
use serde_json::{Value, json};

/// The text, and each call's arguments or else "cut". It must not matter how the text is split.
fn read(markdown: &str) -> (String, Vec<Value>) {
    let characters: Vec<char> = markdown.chars().collect();
    let [whole, rest @ ..] = [usize::MAX, 1, 2, 5].map(|size| {
        let mut reader = Reader::with_fences();
        let pieces = characters.chunks(size).map(String::from_iter);
        let mut events: Vec<_> = pieces.flat_map(|piece| reader.push_text(&piece)).collect();
        events.extend(reader.end());
        assert_eq!(reader.chat_message(), json!({"role": "assistant", "content": markdown}));
        let (mut said, mut calls) = (String::new(), Vec::new());
        for event in events {
            match event {
                StreamEvent::Text { text } => said += &text,
                StreamEvent::CallEnd { ending: Ending::Cut, .. } => calls.push("cut".into()),
                StreamEvent::CallEnd { arguments, .. } => {
                    calls.extend(serde_json::from_str::<Value>(&arguments))
                }
                _ => {}
            }
        }
        (said, calls)
    });
    assert!(rest.iter().all(|split| *split == whole), "{markdown:?}: {rest:?}");
    whole
}

#[test]
fn a_widget_block_is_a_call_however_it_is_written() {
    let call = json!({"title": "销售 \"Q1\" tip", "widget_code": "<p>\\a\n\n``</p>"});
    for (opening, closing) in [
        ("```widget 销售 \"Q1\" tip", "```"),
        ("  ~~~~ Widget: 销售 \"Q1\" tip ", "  ~~~~~ "),
        ("```widget title='销售 \"Q1\" tip'", "```"),
    ] {
        for end in ["\n", "\r\n"] {
            let markdown = ["A", opening, "<p>\\a", "", "``</p>", closing, "B"].join(end);
            assert_eq!(read(&markdown), (format!("A{end}B"), vec![call.clone()]));
        }
    }
    assert_eq!(
        read("\u{feff}````widget replaces=\"w2\"\n```\n````").1,
        [json!({"title": "Widget", "replaces": "w2", "widget_code": "```"})]
    );
}

#[test]
fn untidy_markdown_loses_no_widget_and_draws_no_draft() {
    let block = "```widget T\n<p>x</p>\n```\n";
    for markdown in [
        format!("1. ```sh\n   ls\n   ```\n{block}"),
        format!("- {block}"),
        format!("See: ```widget Stray\n<p>y</p>\n```\n{block}"),
        format!("<think>\n```widget Draft\n<p>y</p>\n```\n</think>{block}"),
        format!("A <think> tag is not special here.\n{block}"),
        "```widget T\n<p>x</p>```\nAfter.".to_owned(),
    ] {
        assert_eq!(
            read(&markdown).1,
            [json!({"title": "T", "widget_code": "<p>x</p>"})],
            "{markdown}"
        );
    }
}

#[test]
fn other_blocks_and_examples_of_blocks_stay_text() {
    for markdown in [
        "```html\n<p>x</p>\n```\n",
        "```widgets\nx\n```",
        "````md\n```widget T\nx\n```\n````\n",
        "Use ```widget T``` for that.\n```widget``` too\n``",
    ] {
        assert_eq!(read(markdown), (markdown.to_owned(), Vec::new()));
    }
}

#[test]
fn a_block_streams_before_it_closes_and_is_cut_if_it_never_does() {
    let mut reader = Reader::with_fences();
    reader.push_text("```widget T\n");
    assert_eq!(
        reader.push_text("<p>a"),
        [StreamEvent::CallDelta { index: 0, delta: "<p>a".into() }]
    );
    assert_eq!(read("```widget T\n<p>a\n``").1, ["cut"]);
}
