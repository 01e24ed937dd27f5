//! Reading our YAML files so that every error names the file, the line and the key.

use std::fmt;

use anyhow::{Error, Result, anyhow, ensure};
use serde::de::{self, DeserializeOwned, DeserializeSeed, IgnoredAny, Visitor};
use serde_yaml::Value;

/// The newest version of each of a suite's file formats.
pub const FORMAT: u32 = 1;
pub const MAX_BYTES: usize = 4 << 20;
/// The YAML scanner takes time quadratic in the depth of `[` and `{`.
const MAX_NESTING: usize = 200;

#[derive(Default)]
pub struct Yaml {
    /// The file as a message names it.
    pub file: String,
    pub text: String,
}

impl Yaml {
    /// An empty file gives the default. A newer `format` is refused before its keys are.
    pub fn parse<T: DeserializeOwned + Default>(&self) -> Result<T> {
        let value = self.value()?;
        if value.is_null() {
            return Ok(T::default());
        }
        match value.get("format").and_then(Value::as_u64) {
            Some(0) => Err(self.error(&["format"], "formats start at 1")),
            Some(format) if format > FORMAT.into() => Err(self.error(
                &["format"],
                format!("format {format} needs a newer judge: this one reads format {FORMAT}"),
            )),
            _ => serde_yaml::from_str(&self.text).map_err(|error| self.explain(&error)),
        }
    }

    /// The file without a type. This also refuses a repeated key, which a map would swallow.
    pub fn value(&self) -> Result<Value> {
        let file = &self.file;
        ensure!(
            self.text.len() <= MAX_BYTES,
            "{file}: larger than the limit of {} MiB",
            MAX_BYTES >> 20
        );
        let mut depth = 0_usize;
        for (line, number) in self.text.lines().zip(1..) {
            for byte in line.bytes() {
                match byte {
                    b'[' | b'{' => depth += 1,
                    b']' | b'}' => depth = depth.saturating_sub(1),
                    _ => {}
                }
                ensure!(
                    depth <= MAX_NESTING,
                    "{file}:{number}: brackets nest more than {MAX_NESTING} deep"
                );
            }
        }
        serde_yaml::from_str(&self.text).map_err(|error| self.explain(&error))
    }

    fn explain(&self, error: &serde_yaml::Error) -> Error {
        let (file, cause) = (&self.file, error.to_string());
        let Some(at) = error.location() else {
            return anyhow!("{file}: {cause}");
        };
        let place = format!(" at line {} column {}", at.line(), at.column());
        let line = self.text.lines().nth(at.line() - 1).unwrap_or_default();
        let indent = &line[..line.len() - line.trim_start().len()];
        let hint = if indent.contains(|c| c != ' ') || line.contains('\u{a0}') {
            " (use plain spaces, not tabs or no-break spaces)"
        } else {
            ""
        };
        anyhow!("{file}:{}: {}{hint}", at.line(), cause.replace(&place, ""))
    }

    /// An error at the first of these keys that is set.
    pub fn refuse(&self, keys: &[(&str, bool)], cause: &str) -> Result<()> {
        match keys.iter().find(|(_, is_set)| *is_set) {
            Some((key, _)) => Err(self.error(&[key], cause)),
            None => Ok(()),
        }
    }

    /// Puts a key's place before an error, unless the setting came from no file.
    pub fn blame(&self, path: &[&str], error: Error) -> Error {
        match self.text.is_empty() {
            true => error,
            false => self.error(path, format!("{error:#}")),
        }
    }

    /// An error at a key, given as its path of map keys and list positions.
    pub fn error(&self, path: &[&str], cause: impl fmt::Display) -> Error {
        let mut key = String::new();
        for step in path {
            match step.parse::<usize>() {
                Ok(position) => key.push_str(&format!("[{position}]")),
                Err(_) if key.is_empty() => key.push_str(step),
                Err(_) => key.extend([".", step]),
            }
        }
        let found = Seek(path).deserialize(serde_yaml::Deserializer::from_str(&self.text));
        match found.err().and_then(|error| error.location()) {
            Some(at) => anyhow!("{}:{}: {key}: {cause}", self.file, at.line()),
            None => anyhow!("{}: {key}: {cause}", self.file),
        }
    }
}

/// Follows a path and fails at its end, since only a parser's error tells a line.
struct Seek<'a>(&'a [&'a str]);

impl<'de> DeserializeSeed<'de> for Seek<'_> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Seek<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a map or a list")
    }

    fn visit_map<A: de::MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let [step, rest @ ..] = self.0
            && let Some(key) = map.next_key::<String>()?
        {
            if key == *step {
                return map.next_value_seed(Seek(rest));
            }
            map.next_value::<IgnoredAny>()?;
        }
        Err(de::Error::custom("here"))
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        if let [step, rest @ ..] = self.0 {
            for _ in 0..step.parse().unwrap_or(0) {
                list.next_element::<IgnoredAny>()?;
            }
            list.next_element_seed(Seek(rest))?;
        }
        Err(de::Error::custom("here"))
    }
}

/// A value as text, though YAML may take it for a number.
pub fn scalar(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        other => serde_yaml::to_string(other)
            .unwrap_or_default()
            .trim()
            .to_owned(),
    }
}

/// The one of `known` that `word` is most likely a misspelling of.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = crate::text::shorten(word, 200).to_lowercase();
    let distance = |name: &'a str| (strsim::osa_distance(&word, &name.to_lowercase()), name);
    let (distance, name) = known.into_iter().map(distance).min()?;
    (distance <= 2 && distance < word.chars().count()).then_some(name)
}

/// "; did you mean `x`?", or nothing.
pub fn suggestion<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    nearest(word, known).map_or_else(String::new, |name| format!("; did you mean `{name}`?"))
}
