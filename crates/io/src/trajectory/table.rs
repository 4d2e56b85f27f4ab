//! Cutting a table into rows and cells, below whatever title it has.

use csv::{Reader, ReaderBuilder, StringRecord, Trim};

use crate::error::{Locate, malformed};
use crate::{Cause, text};

const SEPARATORS: [u8; 5] = [b',', b';', b'\t', b'|', b' '];
/// The most rows that are searched for the headings.
const MOST_TITLE_ROWS: usize = 200;

/// The rows below the headings.
pub(super) struct Table<'a> {
    text: &'a str,
    separator: u8,
    /// How many rows come before them.
    skipped: usize,
    headings: Row,
}

pub(super) struct Row {
    cells: StringRecord,
}

impl<'a> Table<'a> {
    /// The table whose headings `understand` takes, when it is given them and the next row.
    pub(super) fn find<T>(
        text: &'a str,
        understand: impl Fn(&Row, Option<&Row>) -> Option<T>,
    ) -> Option<(Self, T)> {
        SEPARATORS.into_iter().find_map(|separator| {
            let rows = rows(text, separator).take(MOST_TITLE_ROWS).map_while(Result::ok);
            let mut rows = Vec::from_iter(rows);
            let understood = |at| Some((at, understand(&rows[at], rows.get(at + 1))?));
            let (at, meaning) = (0..rows.len()).find_map(understood)?;
            Some((
                Self { text, separator, skipped: at + 1, headings: rows.swap_remove(at) },
                meaning,
            ))
        })
    }

    /// Visits each row from the `first` that has something in it and is no comment.
    pub(super) fn for_each_row(
        &self,
        first: usize,
        mut visit: impl FnMut(&Row) -> Result<(), Cause>,
    ) -> Result<(), Cause> {
        let width = self.headings.width();
        for row in rows(self.text, self.separator).skip(self.skipped + first) {
            let row = row?;
            // A logger that starts again writes its headings again.
            if row.is_comment() || row.cells == self.headings.cells {
                continue;
            }
            let outcome = match row.cells.len() {
                cells if cells < width || row.width() > width => {
                    Err(malformed!("it has {cells} cells, and there are {width} headings"))
                }
                _ => visit(&row),
            };
            if outcome.is_err() {
                return outcome.at(format_args!("line {}", self.line_of(&row)));
            }
        }
        Ok(())
    }

    #[cold]
    fn line_of(&self, row: &Row) -> usize {
        let bytes = self.text.as_bytes();
        let start = row.cells.position().map_or(0, |position| position.byte() as usize);
        let blank = bytes[start..].iter().take_while(|byte| matches!(byte, b'\r' | b'\n')).count();
        let ends = |byte| memchr::memchr_iter(byte, &bytes[..start + blank]).count();
        1 + ends(b'\n').max(ends(b'\r'))
    }
}

impl Row {
    pub(super) fn cells(&self) -> impl Iterator<Item = &str> {
        (0..self.cells.len()).map(|index| self.cell(index))
    }

    pub(super) fn cell(&self, index: usize) -> &str {
        // After a blank, quotes are left on.
        self.cells.get(index).unwrap_or_default().trim_matches('"')
    }

    /// A cell's number, unless it is empty or says that there is none.
    pub(super) fn number(&self, index: usize) -> Result<Option<f64>, Cause> {
        let cell = self.cell(index);
        if let Ok(number) = fast_float2::parse::<f64, _>(cell)
            && number.is_finite()
        {
            return Ok(Some(number));
        }
        if ["", "nan", "na", "n/a", "#n/a", "null", "none"]
            .iter()
            .any(|it| cell.eq_ignore_ascii_case(it))
        {
            return Ok(None);
        }
        let number = fast_float2::parse::<f64, _>(cell.replace(',', ".").replace('−', "-"));
        let number = number.ok().filter(|number| number.is_finite());
        number
            .map(Some)
            .ok_or_else(|| malformed!("{} is not a number", text::quote(cell.as_bytes())))
    }

    /// A spreadsheet's errors, like `#REF!`, start as comments do.
    fn is_comment(&self) -> bool {
        let first = self.cell(0);
        let is_error = first.ends_with(['!', '?']) && !first.contains(' ') || first == "#N/A";
        first.starts_with('#') && !(is_error && self.width() > 1)
    }

    /// How many cells there are, up to the last that has something in it.
    fn width(&self) -> usize {
        (0..self.cells.len())
            .rfind(|&index| !self.cell(index).is_empty())
            .map_or(0, |last| last + 1)
    }
}

fn rows(text: &str, separator: u8) -> impl Iterator<Item = Result<Row, Cause>> {
    let mut builder = ReaderBuilder::new();
    builder.has_headers(false).flexible(true).trim(Trim::All).delimiter(separator);
    let reader: Reader<_> = builder.from_reader(text.as_bytes());
    let row = move |record: csv::Result<StringRecord>| {
        let mut cells = record.map_err(|error| malformed!("{error}"))?;
        // Blanks line columns up, so any number of them is one separator.
        if separator == b' ' {
            let position = cells.position().cloned();
            let words = Vec::from_iter(cells.iter().filter(|cell| !cell.is_empty()));
            // The mark of a comment belongs to the first heading.
            cells = match &words[..] {
                ["#", first, rest @ ..] => [&*format!("#{first}")].iter().chain(rest).collect(),
                words => words.iter().collect(),
            };
            cells.set_position(position);
        }
        Ok(Row { cells })
    };
    reader.into_records().map(row).filter(|row| !row.as_ref().is_ok_and(|row| row.width() == 0))
}
