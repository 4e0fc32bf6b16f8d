use skillpeek_checks::routing::{RequestEdit, read_requests, write_requests};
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
    let merge =
        RequestEdit::Merge(vec![request("b", false), request("c", true), request("c", true), request("", true)]);
    let merged = merge.in_list(&[request("a", true), request("b", true)]).unwrap();
    assert_eq!(merged, [request("a", true), request("b", false), request("c", true)]);
    assert!(merge.in_list(&vec![request("a", true); 499]).is_err());
}

#[test]
fn an_edit_keeps_every_character_that_it_need_not_change() {
    let edited = |text: &str, edit: RequestEdit| {
        let file = File::new(text);
        file.edited(&edit.in_file(Some(&file)).unwrap()).unwrap().text().unwrap().to_owned()
    };
    let wrap = |list: &str| format!("\u{FEFF}{{\r\n\t\"tags\": [1.50],\r\n\t\"queries\": [{list}\r\n\t]\r\n}}");
    let a = "\r\n\t\t{\"note\": \"é\", \"should_trigger\": true, \"query\": \"a\"}";
    let b = "\r\n\t\t{\"query\": \"b\", \"should_trigger\": false}";
    let (one, both) = (wrap(a), wrap(&format!("{a},{b}")));
    assert_eq!(edited(&one, RequestEdit::Add(request("b", false))), both);
    assert_eq!(edited(&both, RequestEdit::Remove(1)), one);
    assert_eq!(edited(&both, RequestEdit::Remove(0)), wrap(b));
    assert_eq!(edited(&both, RequestEdit::Reword(0, "\"\n".into())), both.replace("\"a\"", r#""\"\n""#));
    assert_eq!(edited(&both, RequestEdit::Merge(vec![request("a", false)])), both.replace("true", "false"));
    let refilled = edited(&edited(&one, RequestEdit::Remove(0)), RequestEdit::Add(request("b", false)));
    assert_eq!(refilled, wrap(&b.replace("\t\t", "\t  ")));
    assert_eq!(edited("", RequestEdit::Add(request("b", false))), write_requests(&[request("b", false)]));
    assert!(RequestEdit::Add(request("b", false)).in_file(Some(&File::new("[{"))).is_err());
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    let many = write_requests(&vec![request("a", true); 501]);
    for (text, cause) in [
        ("[\n{\"query\": \"a\",}]", "before a closing bracket, on line 2"),
        ("", "not valid JSON"),
        (&"[".repeat(100_000), "not valid JSON"),
        (r#"{"query": "a"}"#, "not a list of requests"),
        (r#"{"yes": [], "no": []}"#, "not a list of requests"),
        (r#"["a"]"#, r#"request 1 has no "query""#),
        (r#"[{"query": "a", "should_trigger": true}, {"query": 7}]"#, r#"request 2 has no "query""#),
        (r#"[{"query": "a", "should_trigger": "yes"}]"#, r#"request 1 has no "should_trigger""#),
        (&many, "limit of 500"),
    ] {
        let error = read_requests(&File::new(text)).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert!(read_requests(&File::new([0xFF, 0, 1])).unwrap_err().to_string().contains("not a text file"));
}
