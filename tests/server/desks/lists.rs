//! The lists on a desk.

use super::*;

pub fn a_stale_copy_never_overwrites_or_deletes_a_list(school: &School) {
    let [secret, other] = [(); 2].map(|()| school.desk());
    let list = |word: &str| json!({ "rows": [word, "\u{0}<é>"] });
    let save = |version: u32, word| {
        school
            .send(
                &format!("PUT /desk/lists/a?version={version}"),
                &secret,
                "",
                &list(word),
            )
            .1
    };
    assert_eq!(
        [save(0, "owl"), save(1, "cat")],
        [json!({ "version": 1 }), json!({ "version": 2 })]
    );
    // A save whose answer was lost can be made again.
    assert_eq!(
        [save(1, "cat"), save(1, "dog")],
        [json!({ "version": 2 }), json!({ "code": "stale" })]
    );
    assert_eq!(
        school.refusal("DELETE /desk/lists/a?version=1", &secret, Value::Null),
        "stale"
    );
    school.call("DELETE /desk/lists/a?version=2", &other, Value::Null);

    let all = |secret| school.call("GET /desk/lists", secret, Value::Null);
    assert_eq!(
        [all(&secret), all(&other)],
        [
            json!([{ "id": "a", "version": 2, "list": list("cat") }]),
            json!([])
        ]
    );
    school.call("DELETE /desk/lists/a?version=2", &secret, Value::Null);
    assert_eq!(all(&secret), json!([]));
}

#[test]
fn a_desk_holds_2000_lists_and_24_mb_of_them() {
    let state = State::new();
    let school = School::on(state.path().to_str().unwrap(), 1, &["--max-per-ip", "0"]);
    let secret = school.desk();
    let save = |id: &str, bytes| {
        let list = json!({ "text": "x".repeat(bytes) });
        let (status, answer) = school.send(
            &format!("PUT /desk/lists/{id}?version=0"),
            &secret,
            "",
            &list,
        );
        json!([status, answer["code"]])
    };
    assert_eq!(save("huge", 1 << 20), json!([413, null]));
    state.alter("UPDATE desks SET bytes = 24 * 1024 * 1024 - 100");
    assert_eq!(
        [save("a", 100), save("a", 10)],
        [json!([409, "desk_full"]), json!([200, null])]
    );
    state.alter(
        "WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i < 1998)
         INSERT INTO lists SELECT id, i, 1, 2, '{}' FROM n, desks",
    );
    assert_eq!(
        [save("b", 1), save("c", 1)],
        [json!([200, null]), json!([409, "desk_full"])]
    );
}
