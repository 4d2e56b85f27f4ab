//! Taking the layout out of a file, which may break a line anywhere, even within a number.

/// The whole statements, one to a line and without their semicolons. Outside strings there are no
/// comments, spaces or small letters.
pub(crate) fn normalize(bytes: &[u8]) -> String {
    let mut text = Vec::with_capacity(bytes.len());
    let mut whole = 0;
    let mut rest = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    loop {
        let plain = rest.iter().position(|byte| {
            !(b'('..=b'_').contains(byte) && *byte != b'#' || b";/".contains(byte)
        });
        let Some((run, [byte, after @ ..])) = plain.map(|length| rest.split_at(length)) else {
            break;
        };
        text.extend_from_slice(run);
        rest = after;
        match byte {
            b';' => {
                text.push(b'\n');
                whole = text.len();
            }
            b'\'' => rest = copy_string(rest, &mut text),
            b'/' if rest.starts_with(b"*") => {
                let end = rest[1..].array_windows().position(|pair| pair == b"*/");
                rest = end.map_or(&[], |end| &rest[end + 3..]);
            }
            ..=b' ' => {}
            other => text.push(other.to_ascii_uppercase()),
        }
    }
    text.truncate(whole);
    String::from_utf8(text).unwrap_or_else(|error| {
        let spell = |chunk: std::str::Utf8Chunk| {
            format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii())
        };
        error.as_bytes().utf8_chunks().map(spell).collect()
    })
}

/// Copies a string whose opening quote has been read, and returns what follows it.
fn copy_string<'a>(mut rest: &'a [u8], text: &mut Vec<u8>) -> &'a [u8] {
    text.push(b'\'');
    while let Some(&byte) = rest.split_off_first() {
        match byte {
            b'\''
                if matches!(
                    rest.trim_ascii_start(),
                    [b',' | b')' | b';', ..] | [b'/', b'*', ..]
                ) =>
            {
                break;
            }
            // Some programs do not double the quote in a name like O'Brien.
            b'\'' => {
                rest = rest.strip_prefix(b"'").unwrap_or(rest);
                text.extend(b"''");
            }
            b'\r' | b'\n' => {}
            other => text.push(other),
        }
    }
    text.push(b'\'');
    rest
}
