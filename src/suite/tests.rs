use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::yaml::Yaml;
use super::*;

fn yaml(text: &str) -> Yaml {
    let (file, text) = ("f".to_owned(), text.to_owned());
    Yaml { file, text }
}

#[test]
fn outcomes_are_numbers_strings_or_lists() {
    let seed: SeedFile = yaml("outcomes: [7, 바위, [2, 3, 5], 1 1]").parse().unwrap();
    assert_eq!(seed.outcomes, ["7", "바위", "2 3 5", "1 1"]);
}

#[test]
fn the_fingerprint_follows_what_is_judged_and_not_what_it_is_worth() {
    let fingerprint = |change: fn(&mut SuiteConfig, &mut Case)| {
        let (mut suite, mut case) = (Suite::default(), Case::default());
        change(&mut suite.config, &mut case);
        suite.fingerprint(&case)
    };
    let plain = fingerprint(|_, _| {});
    assert_eq!(plain, fingerprint(|config, _| config.title.push('x')));
    assert_eq!(plain, fingerprint(|_, case| case.spec.points = Some(2.0)));
    assert_ne!(plain, fingerprint(|config, _| config.limits.files += 1));
    assert_ne!(plain, fingerprint(|config, _| config.dialogue = true));
    assert_ne!(plain, fingerprint(|_, case| case.input.push('\n')));
    assert_ne!(plain, fingerprint(|_, case| case.seed.seed = 1));
    assert_ne!(
        plain,
        fingerprint(|_, case| case.expected = Some(Expected::default()))
    );
}

#[test]
fn a_long_file_of_rows_is_read_to_its_last_fault() {
    let rows: String = (0..30_000).map(|row| format!("{row},1,2\n")).collect();
    let rows = Rows::parse("f".into(), &format!("name,input,expected\n{rows}0,1,2")).unwrap();
    let error = rows.cases(&SuiteConfig::default()).unwrap_err();
    assert_eq!(error.to_string(), "f:30002: name: line 2 has the same name");
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_yaml_is_read_or_refused_by_name(
        text in r"(outcomes: |seed: |compare: |format: |- |&a |\*a|[\[\]{},:\n 1]|.){0,20}"
    ) {
        let file = yaml(&text);
        let errors = [
            file.parse::<SeedFile>().err(),
            file.parse::<SuiteConfig>().err(),
            Some(file.error(&["outcomes", "1"], "x")),
        ];
        for error in errors.into_iter().flatten() {
            prop_assert!(error.to_string().starts_with("f:"));
        }
    }

    #[test]
    fn any_rows_survive_being_written_back(text in "([a1,\"\n ]|.){0,30}") {
        let read = |text: &str| {
            let rows = Rows::parse("f".into(), text)?;
            let cases = rows.cases(&SuiteConfig::default())?.into_iter();
            anyhow::Ok((cases.map(|c| (c.name, c.input, c.expected)).collect::<Vec<_>>(), rows))
        };
        if let Ok((cases, rows)) = read(&format!("name,input,expected\n{text}")) {
            let written = String::from_utf8(rows.with_expected(&BTreeMap::new()).unwrap()).unwrap();
            prop_assert_eq!(read(&written).unwrap().0, cases);
        }
    }
}
