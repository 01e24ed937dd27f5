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
