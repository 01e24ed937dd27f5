//! Reading an ICPC/Kattis problem package, in the legacy or the 2025-09 format.
//!
//! Whatever would change a verdict and is not supported is refused by name.

mod limits;

use anyhow::{Result, bail, ensure};
use serde_yaml::Value;

use super::tree::{Tree, join};
use super::yaml::{Yaml, scalar};
use super::{Case, Comparison, Home, Method, SuiteConfig, pairs, read_program};

pub const PROBLEM_FILE: &str = "problem.yaml";
const VERSIONS: [&str; 5] = [
    "legacy",
    "legacy-icpc",
    "2023-07",
    "2023-07-draft",
    "2025-09",
];
/// Keys that have no part in a verdict.
const DESCRIPTIVE: [&str; 20] = [
    "name",
    "uuid",
    "version",
    "author",
    "credits",
    "source",
    "source_url",
    "license",
    "rights_owner",
    "keywords",
    "embargo_until",
    "allow_file_writing",
    "input_validator_flags",
    "input_validator_args",
    "input_visualizer_args",
    "output_visualizer_args",
    "full_feedback",
    "description",
    "hint",
    "on_reject",
];
const UNSUPPORTED_FOLDERS: [(&str, &str); 4] = [
    ("include", "included code"),
    ("graders", "a custom grader"),
    ("static_validator", "a static validator"),
    ("static_validators", "a static validator"),
];

/// The package's cases. Its settings go into `config`, where a suite.yaml has not set them.
pub fn load(tree: &Tree, config: &mut SuiteConfig, suite_file: &Yaml) -> Result<Vec<Case>> {
    for (folder, feature) in UNSUPPORTED_FOLDERS {
        ensure!(
            !tree.has(folder),
            "{}: {feature} is not supported",
            tree.show(folder)
        );
    }
    let mut package = Package {
        tree,
        validator: validator(tree)?,
        cases: Vec::new(),
    };
    let flags = package.read_problem(config)?;
    config.limits = limits::under(&config.limits, suite_file)?;
    config.exit_zero = true;
    if config.solution.is_none() && tree.has("submissions/accepted") {
        let accepted = tree.list("submissions/accepted")?.into_iter();
        config.solution = accepted
            .map(|e| e.path)
            .find(|path| read_program(tree, path).is_ok());
    }
    ensure!(
        tree.has("data"),
        "{}: the package has no data folder",
        tree.show("")
    );
    let args = package.read_group_file("data", &Flags::default())?;
    for group in ["data/sample", "data/secret"]
        .into_iter()
        .filter(|g| tree.has(g))
    {
        package.read_group(group, &flags, &args)?;
    }
    if config.compare.is_some() {
        package
            .cases
            .iter_mut()
            .for_each(|case| case.spec.compare = None);
    }
    Ok(package.cases)
}

fn validator(tree: &Tree) -> Result<Option<String>> {
    for folder in ["output_validator", "output_validators"]
        .into_iter()
        .filter(|f| tree.has(f))
    {
        let entries = tree.list(folder)?;
        let path = match &entries[..] {
            [] => continue,
            [only] if only.is_dir || folder == "output_validators" => &only.path,
            _ if folder == "output_validator" => folder,
            _ => bail!(
                "{}: more than one output validator is not supported",
                tree.show(folder)
            ),
        };
        for script in ["build", "run"].map(|name| join(path, name)) {
            let shown = tree.show(&script);
            ensure!(
                !tree.has(&script),
                "{shown}: a validator's build or run script is not supported"
            );
        }
        return Ok(Some(path.to_owned()));
    }
    Ok(None)
}

/// The validator's arguments.
type Flags = Vec<String>;

struct Package<'a> {
    tree: &'a Tree,
    validator: Option<String>,
    cases: Vec<Case>,
}

impl Package<'_> {
    fn read_problem(&mut self, config: &mut SuiteConfig) -> Result<Flags> {
        let file = self.tree.yaml(PROBLEM_FILE)?;
        let problem = file.value()?;
        let mut flags = Flags::new();
        let mut limits = limits::defaults();
        if self.tree.has(".timelimit") {
            let text = self.tree.text(".timelimit")?;
            let seconds = text
                .trim()
                .parse()
                .ok()
                .filter(|s| (0.001..=86_400.0).contains(s));
            let Some(seconds) = seconds else {
                bail!("{}: not a number of seconds", self.tree.show(".timelimit"));
            };
            limits.cpu_seconds = seconds;
        }
        for (key, value) in entries(&file, &problem)? {
            let words = words(value);
            let refuse = |what: &str| Err(file.error(&[key], format!("{what} is not supported")));
            let other_than = |known: &[&str]| words.iter().find(|w| !known.contains(&w.as_str()));
            let odd = match key {
                "problem_format_version" => other_than(&VERSIONS),
                "type" => other_than(&["pass-fail"]),
                "validation" => other_than(&["default", "custom"]),
                "languages" => other_than(&["all"]),
                "validator_flags" | "output_validator_args" => {
                    flags = self.flags(&file, key, value)?;
                    None
                }
                "limits" => {
                    limits::read(&file, value, &mut limits)?;
                    None
                }
                _ if DESCRIPTIVE.contains(&key) => None,
                _ => return refuse(&format!("`{key}`")),
            };
            if let Some(word) = odd {
                return refuse(&format!("`{word}`"));
            }
        }
        if problem["validation"] == "custom" && self.validator.is_none() {
            return Err(file.error(&["validation"], "there is no program in output_validators/"));
        }
        if problem["validation"] == "default" {
            self.validator = None;
        }
        config.limits = limits;
        let name = &problem["name"];
        if let (Some(name), "") = (name.as_str().or(name["en"].as_str()), &*config.title) {
            config.title = name.to_owned();
        }
        Ok(flags)
    }

    fn flags(&self, file: &Yaml, key: &str, value: &Value) -> Result<Flags> {
        let flags = words(value);
        self.comparison(&flags)
            .map_err(|cause| file.error(&[key], cause))?;
        Ok(flags)
    }

    /// The arguments that a folder's own settings give, or else the inherited ones.
    fn read_group_file(&self, folder: &str, inherited: &Flags) -> Result<Flags> {
        let own = ["test_group.yaml", "testdata.yaml"].map(|name| join(folder, name));
        match own.iter().find(|path| self.tree.has(path)) {
            Some(path) => self.read_settings(path, inherited),
            None => Ok(inherited.clone()),
        }
    }

    fn read_settings(&self, path: &str, inherited: &Flags) -> Result<Flags> {
        let file = self.tree.yaml(path)?;
        let mut flags = inherited.clone();
        for (key, value) in entries(&file, &file.value()?)? {
            match key {
                "output_validator_flags" | "output_validator_args" => {
                    flags = self.flags(&file, key, value)?;
                }
                _ if DESCRIPTIVE.contains(&key) => {}
                _ => return Err(file.error(&[key], format!("`{key}` is not supported"))),
            }
        }
        Ok(flags)
    }

    fn read_group(&mut self, folder: &str, common: &Flags, inherited: &Flags) -> Result<()> {
        let args = self.read_group_file(folder, inherited)?;
        let mut paths = Vec::new();
        for entry in self.tree.list(folder)? {
            if !entry.is_dir {
                paths.push(entry.path);
            } else if !entry.name.ends_with(".files") {
                self.read_group(&entry.path, common, &args)?;
            }
        }
        for mut case in pairs::load(self.tree, &paths, "data/", false)? {
            let Home::Pair { answer } = &case.home else {
                continue;
            };
            let [settings, files] =
                ["yaml", "files"].map(|end| format!("{}{end}", &answer[..answer.len() - 3]));
            let args = match self.tree.has(&settings) {
                true => self.read_settings(&settings, &args)?,
                false => args.clone(),
            };
            if self.tree.has(&files) {
                case.files = self.tree.read_all(&files)?;
            }
            let how = self.comparison(&[&common[..], &args].concat());
            case.spec.compare = Some(how.map_err(anyhow::Error::msg)?);
            case.spec.hidden = folder.starts_with("data/secret");
            self.cases.push(case);
        }
        Ok(())
    }

    fn comparison(&self, flags: &[String]) -> Result<Comparison, String> {
        if self.validator.is_some() {
            return Ok(Comparison {
                checker: self.validator.clone(),
                args: flags.to_vec(),
                ..Comparison::by(Method::Checker)
            });
        }
        let mut how = Comparison {
            ignore_case: true,
            whole_words: true,
            ..Comparison::default()
        };
        let mut flags = flags.iter();
        while let Some(flag) = flags.next() {
            let tolerance = match flag.as_str() {
                "case_sensitive" => {
                    how.ignore_case = false;
                    continue;
                }
                "space_change_sensitive" => {
                    how.same_spacing = true;
                    continue;
                }
                "float_tolerance" => &mut how.tolerance,
                "float_absolute_tolerance" => &mut how.absolute_tolerance,
                "float_relative_tolerance" => &mut how.relative_tolerance,
                _ => return Err(format!("the validator flag `{flag}` is not supported")),
            };
            let number = flags.next().and_then(|word| word.parse().ok());
            *tolerance = Some(number.ok_or_else(|| format!("`{flag}` needs a number after it"))?);
            how.by = Method::Numbers;
        }
        how.check()?;
        Ok(how)
    }
}

/// The keys of a map that have a value.
fn entries<'a>(file: &Yaml, map: &'a Value) -> Result<Vec<(&'a str, &'a Value)>> {
    ensure!(
        map.is_null() || map.is_mapping(),
        "{}: expected `key: value` lines",
        file.file
    );
    let all = map
        .as_mapping()
        .into_iter()
        .flatten()
        .filter(|(_, value)| !value.is_null());
    Ok(all
        .map(|(key, value)| (key.as_str().unwrap_or("?"), value))
        .collect())
}

/// A string's words, or a list's items.
fn words(value: &Value) -> Vec<String> {
    match value {
        Value::Sequence(items) => items.iter().map(scalar).collect(),
        _ => scalar(value).split_whitespace().map(String::from).collect(),
    }
}
