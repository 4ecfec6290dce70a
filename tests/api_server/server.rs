//! The API server that `run` has started, through curl.

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::Value;

const DEFINITIONS: &str = "apiextensions.k8s.io/v1/customresourcedefinitions";

/// A resource that the server knows.
pub struct Resource {
    path: String,
}

/// One reason why the server refuses a document.
pub struct Cause {
    /// As in `spec.ports[0].name`.
    pub field: String,
    pub message: String,
}

impl Resource {
    /// Sends a definition, unless another test has, and waits until the server serves it under `path`.
    pub fn define(definition: &str, path: &str) -> Self {
        let answer = request(DEFINITIONS, Some(("yaml", definition)));
        assert!(
            answer["kind"] != "Status" || answer["reason"] == "AlreadyExists",
            "{answer:#}"
        );
        for _ in 0..200 {
            if request(path, None)["items"].is_array() {
                return Self {
                    path: path.to_owned(),
                };
            }
            std::thread::sleep(Duration::from_millis(100));
        }
        panic!("the server does not serve {path}");
    }

    /// What the server says against creating `document`, as `kubectl` asks it. Nothing is stored.
    pub fn causes(&self, document: &str) -> Vec<Cause> {
        let answer = request(
            &format!("{}?dryRun=All&fieldValidation=Strict", self.path),
            Some(("json", document)),
        );
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        let cause = |cause: &Value| Cause {
            field: text(&cause["field"]),
            message: text(&cause["message"]),
        };
        match answer["code"].as_u64() {
            Some(422) => answer["details"]["causes"]
                .as_array()
                .unwrap()
                .iter()
                .map(cause)
                .collect(),
            // It could not even decode the document.
            Some(400) => vec![cause(&answer)],
            _ => {
                assert!(answer["metadata"]["uid"].is_string(), "{answer:#}");
                Vec::new()
            }
        }
    }
}

/// Whether the server takes a definition. Nothing is stored.
pub fn takes_definition(definition: &str) -> bool {
    let answer = request(
        &format!("{DEFINITIONS}?dryRun=All"),
        Some(("yaml", definition)),
    );
    assert!(
        answer["kind"] != "Status" || answer["code"] == 422,
        "{answer:#}"
    );
    answer["kind"] != "Status"
}

/// Posts a body with its media type, or else gets `path`. An answer that is not JSON is null.
fn request(path: &str, body: Option<(&str, &str)>) -> Value {
    let variable = |name| std::env::var(name).expect("run this test under tests/api_server/run");
    let mut curl = Command::new("curl");
    curl.args(["--config", &(variable("API_SERVER_FOLDER") + "/curlrc")]);
    curl.arg(format!("{}/apis/{path}", variable("API_SERVER_URL")));
    let (media_type, text) = body.unwrap_or_default();
    if body.is_some() {
        curl.args(["--data-binary", "@-", "--header"]);
        curl.arg(format!("Content-Type: application/{media_type}"));
    }
    let mut child = curl
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(text.as_bytes())
        .unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "curl failed");
    serde_json::from_slice(&output.stdout).unwrap_or_default()
}
