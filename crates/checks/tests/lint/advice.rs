//! Advice that rests on wording: English and Russian, and silence in any other language.

use crate::{MAIN, folder_of, rules, skill_text, with_body, with_text};

const ENGLISH: &str = "Sort the invoices by date.\n";
const RUSSIAN: &str = "Сортируй счета по дате.\n";
const GERMAN: &str = "Sortiere die Rechnungen nach Datum und Kunde.\n";

#[test]
fn descriptions() {
    for (description, body, expected) in [
        ("Invoice toolkit", ENGLISH, "description-without-when"),
        ("Sorts and exports invoices", RUSSIAN, "description-without-when"),
        ("Набор инструментов для счетов", RUSSIAN, "description-without-when"),
        ("Sorts invoices. Use for late bills", ENGLISH, ""),
        ("Сортирует счета. Используй, когда счёт просрочен", RUSSIAN, ""),
        ("Werkzeuge für Rechnungen und Mahnungen", GERMAN, ""),
        ("Rechnungen sortieren", GERMAN, ""),
        ("Herramientas para facturas", ENGLISH, ""),
        ("Набір інструментів для рахунків", RUSSIAN, ""),
        ("整理发票和 PDF 文件", ENGLISH, ""),
        ("Sorts an invoice", "Sort $ARGUMENTS.\n", ""),
        ("For late bills. Not for refunds", ENGLISH, ""),
        ("Sorts invoices by date, finds the late ones and drafts reminders", ENGLISH, ""),
        ("Maps the ledger, so that it is not read in every session", ENGLISH, ""),
    ] {
        let folder = with_text(skill_text(&format!("description: {description}"), body));
        assert_eq!(rules(&folder).join(" "), expected, "{description}");
    }
}

#[test]
fn bodies() {
    let steps = "1. Run `git pull`\n2. Run `make all`\n3. Run `make test`\n4. Run `git tag v`\n5. Run `git push`\n";
    for (body, expected) in [
        ("Write clean code for the ledger.\n".to_owned(), "filler"),
        ("Пиши чистый код для счетов.\n".to_owned(), "filler"),
        ("Do not say \"write clean code\" to the user.\n```\nYou are a helpful bot\n```\n".to_owned(), ""),
        (format!("{}Clean code: write clean code.\n", GERMAN.repeat(3)), ""),
        (ENGLISH.repeat(40) + "Handle errors gracefully.\n", ""),
        (ENGLISH.repeat(520), ""),
        (ENGLISH.repeat(610), "long-body"),
        (format!("Never. {}\n", "1,2,3,4;".repeat(900)), "long-body"),
        (format!("Never. {}\n", "information ".repeat(3000)), ""),
        (format!("Run this:\n\n```python\n{}```\n", "total += 1\n".repeat(60)), "should-be-script"),
        (format!("A total looks like this:\n\n```python\n{}```\n", "total += 1\n".repeat(60)), ""),
        (format!("```json\n{}```\n", "[1]\n".repeat(60)), ""),
        (steps.to_owned(), "should-be-script"),
        (format!("```sh\n{}```\n", "# one way\ngit log\n".repeat(8)), ""),
    ] {
        assert_eq!(rules(&with_body(&body)).join(" "), expected, "{}", &body[..body.floor_char_boundary(80)]);
    }
}

#[test]
fn references() {
    for (body, is_bare) in [
        ("## References\n\n- [Refunds](references/refunds.md)\n", true),
        ("Сортируй счета по дате.\n\nПодробнее см. references/refunds.md\n", true),
        ("When a customer wants money back, read `references/refunds.md`.\n", false),
        ("## When money goes back\n\nSee `references/refunds.md`.\n", false),
        ("If a customer complains, read:\n\n- `references/refunds.md`\n", false),
        ("| Topic | File |\n|---|---|\n| Refunds | `references/refunds.md` |\n", false),
        ("For refunds, see `references/refunds.md`.\n", false),
        ("整理发票。\n\n- `references/refunds.md`\n", false),
    ] {
        let folder = folder_of(&[(MAIN, &skill_text("", body)), ("billing/references/refunds.md", "")]);
        assert_eq!(rules(&folder), ["reference-without-when"][..usize::from(is_bare)], "{body}");
    }
}
