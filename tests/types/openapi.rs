//! Documents of a chat service read into the right variants, and queries follow their style.

use schemabind::{Contract, Maybe};

use crate::chat::*;
use crate::round_trip;

#[test]
fn a_completion_with_a_tool_call() {
    let completion: Completion = round_trip(
        r#"{"object":"chat.completion","choices":[{"index":0,"finish_reason":"tool_calls","message":{"content":null,"tool_calls":[{"type":"function_call","name":"tide"}]}}]}"#,
    );
    let choice = &completion.choices[0];
    assert_eq!(
        (choice.index, choice.finish_reason),
        (0_i32, CompletionFinishReason::ToolCalls)
    );
    assert_eq!(
        choice.message.tool_calls,
        Some(vec![ToolCall::new("tide").into()])
    );
}

#[test]
fn a_chunk_of_a_stream() {
    let chunk: Chunk = round_trip(
        r#"{"choices":[{"delta":{"content":"Hi"},"finish_reason":null,"logprob":-0.5}]}"#,
    );
    let choice = &chunk.choices[0];
    assert_eq!(choice.delta.content.as_deref(), Maybe::Value("Hi"));
    assert_eq!(
        (choice.finish_reason, choice.logprob),
        (None, Some(-0.5_f64))
    );
}

#[test]
fn a_response_with_a_message_and_a_tool_call() {
    let response: Response = round_trip(
        r#"{"model":"small","output":[{"type":"message","id":"m1","content":"Looking."},{"type":"function_call","name":"tide"}]}"#,
    );
    assert_eq!(response.model, Some(ResponseModel::Small));
    assert!(matches!(
        response.output[..],
        [Item::OutputMessage(_), Item::ToolCall(_)]
    ));
}

#[test]
fn a_query_follows_its_style() {
    let text = "ids=a%2C7&created%5Bafter%5D=5";
    let query: ListResponsesQuery = serde_urlencoded::from_str(text).unwrap();
    assert_eq!(
        query.to_json().unwrap(),
        r#"{"ids":["a","7"],"created":{"after":5}}"#
    );
    assert_eq!(serde_urlencoded::to_string(&query).unwrap(), text);
}

#[test]
fn an_item_that_would_be_read_as_two_is_not_written() {
    let query = ListResponsesQuery::from_json(r#"{"ids":["a,b"]}"#).unwrap();
    let error = serde_urlencoded::to_string(&query).unwrap_err();
    assert_eq!(
        error.to_string(),
        "/ids: an item holds the delimiter, so it would be read as two [form]"
    );
}
