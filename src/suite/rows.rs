//! cases.csv: short cases, one a row.

use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow, bail, ensure};
use csv::StringRecord;

use super::yaml::suggestion;
use super::{Case, Expected, Home, SuiteConfig};
use crate::evidence::RuleId;

pub const ROWS_FILE: &str = "cases.csv";
const COLUMNS: [&str; 7] = [
    "name", "input", "expected", "group", "points", "hidden", "shows",
];

pub struct Rows {
    file: String,
    delimiter: u8,
    columns: Vec<String>,
    /// Each with the line that it starts on.
    rows: Vec<(u64, StringRecord)>,
}

impl Rows {
    pub fn parse(file: String, text: &str) -> Result<Self> {
        let is_filled = |line: &&str| line.contains(char::is_alphanumeric);
        let heading = text.lines().find(is_filled).unwrap_or_default();
        let delimiter = heading.bytes().find(|byte| b",;\t".contains(byte));
        let delimiter = delimiter.unwrap_or(b',');
        let mut reader = csv::ReaderBuilder::new();
        reader
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true);
        let mut rows = Vec::new();
        for record in reader.from_reader(text.as_bytes()).into_records() {
            let record = record.with_context(|| file.clone())?;
            if let Some(at) = record.position()
                && record.iter().any(|cell| !cell.trim().is_empty())
            {
                // A record's position is before the blank lines that lead up to it.
                let rest = text.as_bytes().iter().skip(at.byte() as usize);
                let blank = rest.take_while(|byte| **byte == b'\n').count();
                rows.push((at.line() + blank as u64, record));
            }
        }
        ensure!(!rows.is_empty(), "{file}: the file is empty");
        let (line, heading) = rows.remove(0);
        let columns: Vec<_> = heading.iter().map(|c| c.trim().to_lowercase()).collect();
        for (at, column) in columns.iter().enumerate().filter(|(_, c)| !c.is_empty()) {
            ensure!(
                COLUMNS.contains(&column.as_str()),
                "{file}:{line}: unknown column `{column}`; the first row must name the columns ({}){}",
                COLUMNS.join(", "),
                suggestion(column, COLUMNS)
            );
            let repeated = columns[..at].contains(column);
            ensure!(!repeated, "{file}:{line}: two columns are named `{column}`");
        }
        for needed in &COLUMNS[..3] {
            let found = columns.iter().any(|column| column == needed);
            ensure!(found, "{file}:{line}: the column `{needed}` is missing");
        }
        Ok(Self {
            file,
            delimiter,
            columns,
            rows,
        })
    }

    pub fn cases(&self, config: &SuiteConfig) -> Result<Vec<Case>> {
        let (mut cases, mut lines) = (Vec::new(), BTreeMap::new());
        for (line, row) in &self.rows {
            let fail = |(key, cause)| anyhow!("{}:{line}: {key}: {cause}", self.file);
            let is_unnamed = |at: usize| self.columns.get(at).is_none_or(String::is_empty);
            let mut cells = row.iter().enumerate();
            if let Some((_, stray)) = cells.find(|(at, c)| is_unnamed(*at) && !c.trim().is_empty())
            {
                bail!("{}:{line}: `{stray}` is under no heading", self.file);
            }
            let case = self.case(row).map_err(fail)?;
            case.check_worth(config).map_err(fail)?;
            if let Some(first) = lines.insert(case.name.clone(), line) {
                return Err(fail(("name", format!("line {first} has the same name"))));
            }
            cases.push(case);
        }
        Ok(cases)
    }

    fn cell<'a>(&self, row: &'a StringRecord, column: &str) -> &'a str {
        let at = self.columns.iter().position(|name| name == column);
        at.and_then(|at| row.get(at)).unwrap_or_default()
    }

    fn case(&self, row: &StringRecord) -> Result<Case, (&'static str, String)> {
        let word = |column| Some(self.cell(row, column).trim()).filter(|cell| !cell.is_empty());
        let name = word("name").filter(|name| !name.contains(['/', '\n']));
        let name = name.ok_or((
            "name",
            "a case needs a name of one line, without `/`".to_owned(),
        ))?;
        let expected = word("expected").map(|_| format!("{}\n", self.cell(row, "expected")));
        let mut case = Case {
            name: name.to_owned(),
            input: format!("{}\n", self.cell(row, "input")),
            expected: expected.map(Expected::of_stdout),
            home: Home::Row,
            ..Case::default()
        };
        case.spec.group = word("group").map(RuleId::new);
        case.spec.shows = word("shows").unwrap_or_default().to_owned();
        if let Some(points) = word("points") {
            let no_number = |cause| ("points", format!("`{points}` {cause}"));
            case.spec.points = Some(crate::table::parse_number(points).map_err(no_number)?);
        }
        case.spec.hidden = match word("hidden").map(str::to_lowercase).as_deref() {
            None | Some("false" | "no" | "0") => false,
            Some("true" | "yes" | "1") => true,
            Some(other) => return Err(("hidden", format!("`{other}` is not true or false"))),
        };
        Ok(case)
    }

    /// Without the rows of other cases than these.
    pub fn only(mut self, is_kept: impl Fn(&str) -> bool) -> Self {
        let mut rows = std::mem::take(&mut self.rows);
        rows.retain(|(_, row)| is_kept(self.cell(row, "name").trim()));
        Self { rows, ..self }
    }

    /// The file with these outputs, by case name, in its `expected` column.
    pub fn with_expected(&self, outputs: &BTreeMap<&str, String>) -> Result<Vec<u8>> {
        let mut writer = csv::WriterBuilder::new();
        let mut writer = writer.delimiter(self.delimiter).from_writer(Vec::new());
        writer.write_record(&self.columns)?;
        for (_, row) in &self.rows {
            let output = outputs.get(self.cell(row, "name").trim());
            writer.write_record(self.columns.iter().map(|column| match output {
                Some(output) if column == "expected" => output.strip_suffix('\n').unwrap_or(output),
                _ => self.cell(row, column),
            }))?;
        }
        Ok(writer.into_inner()?)
    }
}
