//! manual.csv and other markers' sheets: a row per student, and a column for each manual line that
//! carries points. The sheets are joined cell by cell.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;

use anyhow::{Result, bail};

use super::cells::{Roll, nearest, points_within, same_files, short, stated_hash, students};
use super::override_rows::without_guard;
use super::pins::{Key, Memory, Pin};
use super::sheets::{MANUAL, manual_with_entries};
use super::{ruling, some_ids};
use crate::class::folder::write_atomically;
use crate::class::report::Report;
use crate::evidence::{Cause, Finding, RuleId};
use crate::grade::digest::Digest;
use crate::results::{Grade, RuleStatus};
use crate::suite::{Rule, RuleKind};
use crate::table::{Row, Table, no_formula};
use crate::text::say;

const COMMENTS: [&str; 3] = ["comment", "comments", "feedback"];
const SOURCE_HASH: &str = "source_hash";

pub struct Manual<'a> {
    lines: Vec<&'a Rule>,
    /// By student.
    cells: BTreeMap<String, Vec<Cell<'a>>>,
}

struct Cell<'a> {
    /// `FILE:LINE`
    place: String,
    mark: Mark<'a>,
    pin: Pin,
}

#[derive(Clone, serde::Serialize)]
enum Mark<'a> {
    Points(&'a RuleId, f64),
    Comment(String),
}

/// Where a sheet has what.
struct Columns<'a> {
    id: usize,
    lines: Vec<(usize, &'a Rule)>,
    comment: Option<usize>,
    hash: Option<usize>,
}

impl<'a> Manual<'a> {
    pub fn new(
        tables: &[Table],
        report: &Report,
        rubric: &'a [Rule],
        class: &Roll,
    ) -> Result<Self> {
        let has_points = |rule: &&Rule| rule.kind == RuleKind::Manual && rule.points > 0.0;
        let mut manual = Self {
            lines: rubric.iter().filter(has_points).collect(),
            cells: BTreeMap::new(),
        };
        let memory = Memory::exact(&report.pins);
        for table in tables {
            let columns = manual.columns(table, rubric)?;
            for row in &table.rows {
                let marks = columns.marks(table, row)?;
                if marks.is_empty() {
                    continue;
                }
                let stated = columns.hash.map(|at| stated_hash(table, row, at, true));
                let stated = stated.transpose()?.flatten();
                for id in students(table, row, columns.id, class)? {
                    for mark in marks.iter().cloned() {
                        let seen = || report.previous.hashes(Some(&id), None);
                        let pin = match &stated {
                            Some(hash) => Pin::stated(&id, hash),
                            None => memory.pin(&mark.key(&id)?, Some(&id), seen),
                        };
                        let place = format!("{}:{}", table.file(), row.line);
                        manual.join(&id, Cell { place, mark, pin })?;
                    }
                }
            }
        }
        Ok(manual)
    }

    /// A marker may have only some of the lines. But where one is missing, numbers under an unknown
    /// heading may be its points, which would silently count for nothing.
    fn columns(&self, table: &Table, rubric: &[Rule]) -> Result<Columns<'a>> {
        let find = |rule: &&'a Rule| Some((table.column(&[rule.id.as_str()])?, *rule));
        let lines: Vec<_> = self.lines.iter().filter_map(find).collect();
        let is_line = |at: usize| {
            rubric
                .iter()
                .any(|it| table.column(&[it.id.as_str()]) == Some(at))
        };
        let mut comments = COMMENTS
            .iter()
            .filter_map(|heading| table.column(&[heading]));
        let columns = Columns {
            id: table.require(&["id"])?,
            comment: comments.find(|&at| !is_line(at)),
            hash: table.column(&[SOURCE_HASH]),
            lines,
        };
        for (_, rule) in &columns.lines {
            table.require(&[rule.id.as_str()])?;
        }
        let known = [
            Some(columns.id),
            columns.comment,
            columns.hash,
            table.column(&["name"]),
        ];
        let is_unknown = |&at: &usize| !known.contains(&Some(at)) && !is_line(at);
        let unknown = (0..table.header.cells.len()).filter(is_unknown);
        for at in unknown.filter(|_| columns.lines.len() < self.lines.len()) {
            let has_number = |row: &&Row| matches!(table.number(row, at), Ok(Some(_)));
            if let Some(row) = table.rows.iter().find(has_number) {
                let lines = self.lines.iter().map(|rule| rule.id.as_str());
                let hint = nearest(&table.header.text(at), lines);
                return Err(table.error(
                    row,
                    at,
                    format!("is under no manual line of the rubric{hint}"),
                ));
            }
        }
        Ok(columns)
    }

    fn join(&mut self, id: &str, new: Cell<'a>) -> Result<()> {
        let cells = self.cells.entry(id.to_owned()).or_default();
        for old in cells.iter() {
            let hashes = old.pin.hash_of(id).zip(new.pin.hash_of(id));
            if let (Mark::Points(line, one), Mark::Points(same, other)) = (&old.mark, &new.mark)
                && line == same
                && one != other
                && hashes.is_none_or(|(a, b)| same_files(a, b))
            {
                bail!(
                    "{} and {} conflict: they give {id} {one} and {other} points for {line}; keep one, or make them agree",
                    old.place,
                    new.place
                );
            }
        }
        cells.push(new);
        Ok(())
    }

    /// Returns the lines that were filled in.
    pub fn fill_in(&self, grade: &mut Grade) -> Vec<&'a RuleId> {
        let hash = grade.source_hash.clone().unwrap_or_default();
        let (mut filled, mut outdated) = (Vec::new(), Vec::new());
        for Cell { mark, pin, .. } in self.cells.get(&grade.id).into_iter().flatten() {
            let made_for = pin.hash_for(grade, true).unwrap_or_default();
            pin.record(grade, &made_for);
            match mark {
                Mark::Comment(text) if hash.starts_with(&made_for) => {
                    grade.give_reason(ruling::comment(text))
                }
                Mark::Comment(_) => {}
                Mark::Points(rule, _) if !hash.starts_with(&made_for) => outdated.push(rule),
                Mark::Points(rule, points) => {
                    let lines = grade.rules.iter_mut().filter(|line| line.rule == **rule);
                    lines.for_each(|line| {
                        (line.status, line.points) = (RuleStatus::Manual, *points)
                    });
                    filled.push(*rule);
                }
            }
        }
        if outdated.iter().any(|rule| !filled.contains(rule)) {
            let message = say!(
                "the submission changed after the manual points were given, so they are open again",
                "채점자가 직접 점수를 매긴 뒤 제출물이 바뀌어 다시 채점합니다"
            );
            (grade.findings).push(Finding::review(Cause::CHANGED_SINCE_MARKING, message));
        }
        filled
    }

    /// Lays out a row for everyone, as long as nothing has been entered. Says what is left to mark.
    pub fn prepare(&self, dir: &Path, grades: &[Grade]) -> Result<Vec<String>> {
        let path = dir.join(MANUAL);
        // Looked at afresh: the grader may have saved it while the class was being graded.
        if !self.lines.is_empty() && matches!(manual_with_entries(dir), Ok(None)) {
            write_atomically(&path, |out| self.write_blank(out, grades))?;
        }
        let mut notices: Vec<_> = grades
            .iter()
            .filter_map(|it| self.about_outdated(it))
            .collect();
        let open = grades.iter().filter(|grade| !grade.unmarked.is_empty());
        let open: Vec<_> = open.map(|grade| &*grade.id).collect();
        if !open.is_empty() {
            notices.push(format!(
                "{}: grades are not final until the manual points are filled in, for {} of the class: {}",
                path.display(),
                open.len(),
                some_ids(&open)
            ));
        }
        Ok(notices)
    }

    fn about_outdated(&self, grade: &Grade) -> Option<String> {
        let (id, hash) = (&grade.id, grade.source_hash.as_deref()?);
        let is_left_out = |cell: &&Cell| {
            let is_outdated = cell.pin.hash_of(id).is_some_and(|it| !hash.starts_with(it));
            match cell.mark {
                Mark::Points(rule, _) => is_outdated && grade.unmarked.contains(rule),
                Mark::Comment(_) => is_outdated,
            }
        };
        let Cell { place, mark, .. } = self.cells.get(id)?.iter().find(is_left_out)?;
        let what = match mark {
            Mark::Points(rule, _) => format!("the mark for {rule}"),
            Mark::Comment(_) => "the comment".to_owned(),
        };
        Some(format!(
            "{place}: {what} is not applied to {id}, whose submission has changed since; change it, or if the row still holds, put {} in a column {SOURCE_HASH}",
            short(hash)
        ))
    }

    fn write_blank(&self, out: &mut impl Write, grades: &[Grade]) -> Result<()> {
        let is_ascii = grades.iter().all(|g| g.id.is_ascii() && g.name.is_ascii())
            && self.lines.iter().all(|rule| rule.id.as_str().is_ascii());
        if !is_ascii {
            // Excel reads UTF-8 only after a byte order mark.
            out.write_all("\u{feff}".as_bytes())?;
        }
        let mut table = csv::Writer::from_writer(out);
        let lines = self.lines.iter().map(|rule| rule.id.as_str());
        table.write_record(["id", "name"].into_iter().chain(lines))?;
        for grade in grades.iter().filter(|grade| !grade.absent) {
            table.write_field(&*no_formula(&grade.id))?;
            table.write_field(&*no_formula(&grade.name))?;
            table.write_record(self.lines.iter().map(|_| ""))?;
        }
        Ok(table.flush()?)
    }
}

impl<'a> Columns<'a> {
    fn marks(&self, table: &Table, row: &Row) -> Result<Vec<Mark<'a>>> {
        let mut marks = Vec::new();
        for &(column, rule) in &self.lines {
            let points = points_within(table, row, column, rule.points)?;
            marks.extend(points.map(|points| Mark::Points(&rule.id, points)));
        }
        let comment = self.comment.map(|column| without_guard(row.text(column)));
        marks.extend(comment.filter(|text| !text.is_empty()).map(Mark::Comment));
        Ok(marks)
    }
}

impl Mark<'_> {
    fn key(&self, id: &str) -> Result<Key> {
        Ok(Key {
            whole: Digest::default().json(&(id, self))?.finish(),
            gist: "mark".to_owned(),
        })
    }
}
