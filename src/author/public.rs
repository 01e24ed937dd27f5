//! A suite's copy for students: only what a visible case needs is taken, so nothing else can leak.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Result, ensure};
use serde_yaml::Value;

use super::scaffold::write_new;
use super::undo::Undo;
use crate::assignment::Assignment;
use crate::evidence::RuleId;
use crate::grade::rules_of;
use crate::meaning::Solution;
use crate::suite::{
    Case, FILES, Files, Home, Language, PROVIDED, RECORDED, ROWS_FILE, Rows, SUITE_FILE, Suite,
    scalar,
};
use crate::text::decode_saved;

/// The settings of a package that its samples are judged by.
const OF_A_PACKAGE: [&str; 4] = [
    "problem.yaml",
    "data/sample",
    "data/testdata.yaml",
    "data/test_group.yaml",
];

/// Writes the copy, and returns what the teacher should know about it.
pub fn export_public(suite: &Suite, out: &Path) -> Result<Vec<String>> {
    let copy = PublicCopy::of(suite);
    ensure!(
        !copy.visible.is_empty(),
        "{}: every case is hidden, so students would have nothing to run",
        suite.origin
    );
    let is_empty = out
        .read_dir()
        .map_or(!out.exists(), |mut all| all.next().is_none());
    ensure!(
        is_empty,
        "{}: it is not an empty folder; choose another, or delete it",
        out.display()
    );
    let files = copy.files()?;
    let undo = Undo::of(files.keys().map(|name| out.join(name)));
    write_new(out, &files)?;
    Assignment::load(out)?;
    undo.keep();
    Ok(copy.notes())
}

struct PublicCopy<'a> {
    suite: &'a Suite,
    visible: Vec<&'a Case>,
    hidden: Vec<&'a Case>,
    /// The rules that only hidden cases put to the test.
    untested: BTreeSet<RuleId>,
}

impl<'a> PublicCopy<'a> {
    fn of(suite: &'a Suite) -> Self {
        let (hidden, visible): (Vec<_>, Vec<_>) =
            suite.cases.iter().partition(|case| case.spec.hidden);
        let rules = |cases: &[&Case]| {
            cases
                .iter()
                .flat_map(|case| rules_of(case))
                .collect::<BTreeSet<_>>()
        };
        Self {
            suite,
            untested: &rules(&hidden) - &rules(&visible),
            visible,
            hidden,
        }
    }

    fn checkers(&self) -> BTreeSet<String> {
        let of_case = |case: &&'a Case| {
            let files = case.expected.iter().flat_map(|it| it.files.keys());
            let outputs = files.map(|name| Some(name.as_str())).chain([None]);
            outputs
                .filter_map(|file| self.suite.comparison(case, file).checker)
                .collect::<Vec<_>>()
        };
        let everywhere = self
            .suite
            .config
            .compare
            .iter()
            .filter_map(|how| how.checker.clone());
        self.visible
            .iter()
            .flat_map(of_case)
            .chain(everywhere)
            .collect()
    }

    fn files(&self) -> Result<Files> {
        let all = self.suite.files()?;
        let mut wanted: Vec<String> = self.checkers().into_iter().collect();
        wanted.extend(
            self.suite
                .is_package
                .then_some(OF_A_PACKAGE)
                .into_iter()
                .flatten()
                .map(String::from),
        );
        let course = [
            (FILES, &self.suite.shared_files),
            (PROVIDED, self.suite.provided.files()),
        ];
        wanted.extend(
            course
                .iter()
                .filter(|(_, files)| !files.is_empty())
                .map(|(name, _)| name.to_string()),
        );
        for case in &self.visible {
            wanted.extend(case.driver.iter().map(|driver| driver.path.clone()));
            match &case.home {
                Home::Folder => wanted.push(case.name.clone()),
                Home::Pair { answer } => {
                    wanted.extend([answer.clone(), format!("{}in", &answer[..answer.len() - 3])])
                }
                Home::Row => {}
            }
        }
        let is_wanted = |name: &String| {
            wanted
                .iter()
                .any(|it| Path::new(name).starts_with(it.trim_start_matches("./")))
        };
        let mut files: Files = all
            .iter()
            .filter(|(name, _)| is_wanted(name))
            .map(|(name, bytes)| (name.clone(), bytes.clone()))
            .collect();
        if let Some(solution) = &self.suite.config.solution {
            let is_taken = files
                .keys()
                .any(|name| Path::new(name).starts_with(solution.trim_start_matches("./")));
            ensure!(
                !is_taken,
                "{solution}: the solution lies among the files that students get; move it"
            );
        }
        if self.visible.iter().any(|case| case.home == Home::Row) {
            let rows = Rows::parse(ROWS_FILE.into(), &decode_saved(&all[ROWS_FILE]))?;
            let rows = rows.only(|name| self.visible.iter().any(|case| case.name == name));
            files.insert(ROWS_FILE.into(), rows.with_expected(&Default::default())?);
        }
        if self
            .visible
            .iter()
            .any(|case| self.suite.is_by_meaning(case))
        {
            let cases = self
                .visible
                .iter()
                .copied()
                .filter(|case| self.suite.is_by_meaning(case));
            let recorded =
                Solution::of(self.suite)?.recorded(self.suite, &Vec::from_iter(cases))?;
            files.insert(RECORDED.into(), recorded.into());
        }
        let settings = all
            .get(SUITE_FILE)
            .map(|it| decode_saved(it))
            .unwrap_or_default();
        files.insert(SUITE_FILE.into(), self.settings(&settings)?.into());
        Ok(files)
    }

    /// Written anew, since a comment may tell anything.
    fn settings(&self, text: &str) -> Result<String> {
        let mut settings = serde_yaml::from_str::<Value>(text)?
            .as_mapping()
            .cloned()
            .unwrap_or_default();
        settings.shift_remove("solution");
        settings.insert("title".into(), self.suite.config.title.clone().into());
        if self.suite.is_package {
            // A package may keep its time limit in a hidden file.
            settings.insert(
                "limits".into(),
                serde_yaml::to_value(&self.suite.config.limits)?,
            );
        }
        let is_tested = |id: &Value| !self.untested.contains(&RuleId::new(scalar(id)));
        if let Some(rubric) = settings.get_mut("rubric").and_then(Value::as_sequence_mut) {
            rubric.retain(|rule| is_tested(&rule["id"]));
            for needs in rubric
                .iter_mut()
                .filter_map(|rule| rule.get_mut("needs")?.as_sequence_mut())
            {
                needs.retain(is_tested);
            }
        }
        if let Some(named) = settings
            .get_mut("compare_files")
            .and_then(Value::as_mapping_mut)
        {
            let expected = || self.visible.iter().flat_map(|case| &case.expected);
            named.retain(|name, _| expected().any(|it| it.files.contains_key(&scalar(name))));
        }
        Ok(serde_yaml::to_string(&settings)?)
    }

    fn notes(&self) -> Vec<String> {
        let (suite, mut notes) = (self.suite, Vec::new());
        let untested = suite
            .config
            .rubric
            .iter()
            .filter(|rule| self.untested.contains(&rule.id));
        let points = untested.fold(0.0, |sum, rule| sum + rule.points);
        if !self.hidden.is_empty() {
            notes.push(format!(
                "It cannot check what the hidden cases do ({} left out). The rules that only they test, worth {points}, are left out too.",
                self.hidden.len()
            ));
        }
        if suite.config.solution.is_some() {
            notes.push("Without the solution it knows only the recorded cases: it cannot check other input or other luck. A program that draws its luck in another way than the solution may get another verdict, or a review.".into());
        }
        let drivers = || self.visible.iter().flat_map(|case| &case.driver);
        if drivers().any(|driver| driver.language == Language::Java) {
            notes.push(
                "Without the solution, a missing Java method fails all the cases of its driver."
                    .into(),
            );
        }
        let shared = drivers().filter(|it| {
            self.hidden
                .iter()
                .any(|case| case.driver.as_ref() == Some(it))
        });
        let readable: BTreeSet<_> = shared
            .map(|it| it.path.clone())
            .chain(self.checkers())
            .collect();
        for path in readable {
            notes.push(format!(
                "Students can read {path}. See that it gives nothing away."
            ));
        }
        notes
    }
}
