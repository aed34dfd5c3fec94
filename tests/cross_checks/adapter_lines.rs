//! Both adapter models, as a client sees them: bytes in, lines of JSON out.

use std::io::{self, BufReader, Read, Write};
use std::mem;

use serde_json::{Value, json};
use vot_adapter::{
    MAX_FOLLOWED_SWAPS, MAX_GENERATED_BYTES, MAX_GENERATED_MESSAGES, MAX_LINE_BYTES,
    MAX_LINE_VALUES, Model, serve,
};

const REQUEST: &str = r#"{"op":"tbcs","bits":"1","messages":["0a","0b"]}"#;

/// Keeps what each flush delivers.
#[derive(Default)]
struct Client {
    pending: Vec<u8>,
    flushed: Vec<Vec<u8>>,
}

impl Write for Client {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.pending.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.flushed.push(mem::take(&mut self.pending));
        Ok(())
    }
}

/// Panics unless each model flushes these replies, a line at a time. Null stands for any error.
#[track_caller]
fn assert_replies(input: impl AsRef<[u8]>, expected: &[Value]) {
    let input = input.as_ref();
    let start = String::from_utf8_lossy(&input[..input.len().min(200)]);
    for model in [Model::Fast, Model::SPEC] {
        let mut client = Client::default();
        serve(model, input, &mut client).unwrap();
        let replies = client.flushed.iter().map(|line| {
            assert_eq!(line.iter().position(|&byte| byte == b'\n'), Some(line.len() - 1));
            let reply: Value = serde_json::from_slice(line).unwrap();
            if reply["error"].is_string() { Value::Null } else { reply }
        });
        assert_eq!(Vec::from_iter(replies), expected, "{model:?}: {start}");
    }
}

fn reply() -> Value {
    json!({"messages": ["0b", "0a"]})
}

/// Panics unless `line` gets an error and the next line gets its reply.
#[track_caller]
fn assert_refused(line: impl AsRef<[u8]>) {
    assert_replies([line.as_ref(), b"\n", REQUEST.as_bytes()].concat(), &[Value::Null, reply()]);
}

fn assert_vectors(file: &str) {
    assert!(!file.is_empty());
    for line in file.lines() {
        let vector: Value = serde_json::from_str(line).unwrap();
        let (request, reply) = (vector["request"].to_string(), &vector["reply"]);
        if reply["error"].is_string() {
            assert_refused(request);
        } else {
            assert_replies(request, std::slice::from_ref(reply));
        }
    }
}

#[test]
fn the_vectors_of_the_authors_code() {
    assert_vectors(include_str!("../vectors/authors-cpp.jsonl"));
}

#[test]
fn an_example_of_each_op_and_each_invalid_request() {
    assert_vectors(include_str!("adapter_vectors.jsonl"));
}

#[test]
fn files_as_people_save_them() {
    let loose = r#"  { "note": [{}], "messages": ["0A", "0b"], "bits": "1", "op": "tbcs" } "#;
    let input = format!("\u{feff}{REQUEST}\r\n\r\n \t\n\n{loose}\n{REQUEST}");
    assert_replies(input, &[reply(), reply(), reply()]);
    assert_replies("", &[]);
    assert_replies("\u{feff}\r\n", &[]);
}

#[test]
fn lines_that_are_no_request() {
    let nested = format!(r#"{{"op":"tbcs","bits":{}"#, "[".repeat(100_000));
    let repeated = REQUEST.replace("{", r#"{"bits":"0","#);
    let by_position = r#"["tbcs","1",["0a","0b"]]"#;
    for line in ["{", "tbcs", "null", "\0", by_position, &REQUEST.repeat(2), &repeated, &nested] {
        assert_refused(line);
    }
    assert_refused([br#"{"note":""#, &b"\xff\","[..], &REQUEST.as_bytes()[1..]].concat());
}

#[test]
fn lines_at_and_past_the_limit() {
    let line = |bytes: usize| format!("{REQUEST}{}", " ".repeat(bytes - REQUEST.len()));
    assert_replies(line(MAX_LINE_BYTES) + "\n" + REQUEST, &[reply(), reply()]);
    assert_refused(line(MAX_LINE_BYTES + 1));
    assert_refused(line(MAX_LINE_BYTES + 1) + REQUEST);
    assert_replies(line(MAX_LINE_BYTES + 1), &[Value::Null]);
}

#[test]
fn values_at_and_past_the_limit() {
    let line = |commas| format!(r#"{{"op":"other","note":"{}"}}"#, ",".repeat(commas));
    assert_replies(line(MAX_LINE_VALUES - 2), &[json!({"unsupported": true})]);
    assert_refused(line(MAX_LINE_VALUES - 1));
}

#[test]
fn short_requests_for_huge_replies() {
    let (count, bytes, huge) = (MAX_GENERATED_MESSAGES, MAX_GENERATED_BYTES, usize::MAX);
    for (n, size) in [(2 * count, 1), (1, bytes + 1), (count, 17), (1 << 63, 2), (2, huge)] {
        for op in ["helix.sample", "priority.sample"] {
            let request = json!({"op": op, "n": n, "size": size, "index": 0, "priorities": [0]});
            assert_refused(request.to_string());
        }
    }
    for (n, e) in [(1 << 29, 29), (1 << 63, 63), (huge, 28)] {
        let request = json!({"op": "helix.gen_query", "n": n, "index": 0, "coins": "0".repeat(e)});
        assert_refused(request.to_string());
    }
    let records = [vec!["00".repeat(1 << 14)], vec![String::new(); 1 << 10]].concat();
    assert_refused(json!({"op": "records.pad", "records": records}).to_string());
}

#[test]
fn short_requests_for_huge_expansions() {
    let (seed, count) = ("00".repeat(32), MAX_GENERATED_MESSAGES);
    let many = Vec::from_iter(0..=MAX_FOLLOWED_SWAPS / count);
    let (bits, long) = ("0".repeat(28), "00".repeat((1 << 16) + 1));
    for (op, mut request) in [
        ("seed.pads", json!({"n": count, "size": 17})),
        ("seed.pads", json!({"n": 2, "size": usize::MAX})),
        ("seed.permutation", json!({"n": count + 1})),
        ("helix_seeded.retrieve", json!({"n": 1 << 28, "q_t": bits, "res_r": long[..2 * 257]})),
        ("helix_seeded.retrieve", json!({"n": 1 << 29, "q_t": bits + "0", "res_r": "00"})),
        ("priority_seeded.gen_query", json!({"n": count + 1, "priorities": [0]})),
        ("priority_seeded.gen_query", json!({"n": count, "priorities": many})),
        ("priority_seeded.retrieve", json!({"n": count + 1, "q_t": [0], "res_r": ["00"]})),
        ("priority_seeded.retrieve", json!({"n": count, "q_t": [0], "res_r": [long]})),
    ] {
        (request["op"], request["seed"]) = (json!(op), json!(seed));
        assert_refused(request.to_string());
    }
}

#[test]
fn a_client_that_is_gone_ends_the_adapter() {
    let endless = BufReader::new(REQUEST.as_bytes().chain(io::repeat(b'\n')));
    let error = serve(Model::Fast, endless, &mut [][..]).unwrap_err();
    assert_eq!(error.kind(), io::ErrorKind::WriteZero);
}
