//! The Mukjjippa referee.

use super::harness::*;

#[test]
fn the_reference_reproduces_its_suite() {
    assert_reference_reproduces_its_suite("mukjjippa");
}

#[test]
fn the_examples_are_correct() {
    assert_examples_are_correct("mukjjippa", 3);
}

#[test]
fn each_fault_costs_its_own_rule() {
    assert_each_fault_costs_its_own_rule("mukjjippa", 12);
}

#[test]
fn three_faults_get_three_findings() {
    let class = tempfile::tempdir().unwrap();
    let names = [
        "stair-count.takes-31",
        "attacker.never-changes",
        "far-end.overshoots",
    ];
    let patches = names.map(|name| fault("mukjjippa", name));
    write_variant("mukjjippa", &patches, &class.path().join("three"));
    let grades = grade("mukjjippa", class.path(), &[]);
    assert_eq!(
        broken_rules(&grades[0]),
        ["attacker", "far-end", "stair-count"].into()
    );
    assert_eq!(grades[0]["needs_review"], false);
}
