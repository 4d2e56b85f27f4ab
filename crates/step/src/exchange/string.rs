//! The escapes in strings.

/// The text between a string's quotes, decoded. A backslash that starts no escape stays, as paths
/// are often written so.
pub(super) fn decode(quoted: &str) -> String {
    let quoted = quoted.replace("''", "'");
    let mut text = String::new();
    let mut rest = quoted.as_str();
    while let Some((plain, escaped)) = rest.split_once('\\') {
        text.push_str(plain);
        let (decoded, after) = escape(escaped).unwrap_or(("\\".into(), escaped));
        text.push_str(&decoded);
        rest = after;
    }
    text + rest
}

/// What follows a backslash, decoded, and the text after that.
fn escape(text: &str) -> Option<(String, &str)> {
    let (kind, rest) = text.split_once('\\')?;
    match kind {
        "" => Some(("\\".into(), rest)),
        "PA" => Some((String::new(), rest)),
        "S" => {
            let (letter, rest) = rest.split_at_checked(1)?;
            Some((char::from(letter.as_bytes()[0] | 128).into(), rest))
        }
        "X" => {
            let (digits, rest) = rest.split_at_checked(2)?;
            Some((char::from(u8::from_str_radix(digits, 16).ok()?).into(), rest))
        }
        "X2" | "X4" => {
            let (digits, rest) = rest.split_once('\\')?;
            let codes = digits.as_bytes().chunks(if kind == "X2" { 4 } else { 8 });
            let codes = codes.map(|code| u32::from_str_radix(str::from_utf8(code).ok()?, 16).ok());
            let codes: Vec<u32> = codes.collect::<Option<_>>()?;
            let decoded = match kind {
                "X2" => {
                    String::from_utf16_lossy(&Vec::from_iter(codes.iter().map(|&it| it as u16)))
                }
                _ => codes.into_iter().filter_map(char::from_u32).collect(),
            };
            Some((decoded, rest.strip_prefix("X0\\")?))
        }
        _ => None,
    }
}
