use skillpeek_checks::routing::{merge_requests, read_requests, write_requests};
use skillpeek_source::File;

use crate::request;

#[test]
fn requests_survive_a_save_and_a_load() {
    let requests = [request("say \"hi\"\n\\ 订单 😀", true), request("возврат", false)];
    let text = write_requests(&requests);
    let utf16: Vec<u8> = format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let wrapped = format!(r#"{{"skill": "tides", "queries": {text}}}"#);
    for saved in [text.clone().into(), format!("\u{FEFF}{}", text.replace('\n', " \r\n")).into(), utf16, wrapped.into()]
    {
        assert_eq!(read_requests(&File::new(saved)).unwrap(), requests);
    }
    assert_eq!(read_requests(&File::new(write_requests(&[]))).unwrap(), []);
}

#[test]
fn loading_keeps_what_was_typed_and_adds_nothing_twice() {
    let file = File::new(write_requests(&[request("b", false), request("c", true)]));
    let merged = merge_requests(&[request("a", true), request("b", true), request("", true)], &file).unwrap();
    assert_eq!(merged, [request("a", true), request("b", false), request("c", true)]);
    assert!(merge_requests(&vec![request("a", true); 499], &file).is_err());
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    let many = write_requests(&vec![request("a", true); 501]);
    for (text, cause) in [
        ("[\n{\"query\": \"a\",}]", "trailing comma at line 2"),
        ("", "not valid JSON"),
        (&"[".repeat(100_000), "not valid JSON"),
        (r#"{"query": "a"}"#, "not a list of requests"),
        (r#"{"yes": [], "no": []}"#, "not a list of requests"),
        (r#"["a"]"#, r#"request 1 has no "query""#),
        (r#"[{"query": "a", "should_trigger": true}, {"query": " "}]"#, r#"request 2 has no "query""#),
        (r#"[{"query": "a", "should_trigger": "yes"}]"#, r#"request 1 has no "should_trigger""#),
        (&many, "limit of 500"),
    ] {
        let error = read_requests(&File::new(text)).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert!(read_requests(&File::new([0xFF, 0, 1])).unwrap_err().to_string().contains("not a text file"));
}
