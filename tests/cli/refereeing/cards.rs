//! The card game's referee.

use super::harness::*;

#[test]
fn the_reference_reproduces_its_suite() {
    assert_reference_reproduces_its_suite("cards");
}

#[test]
fn each_fault_costs_its_own_rule() {
    assert_each_fault_costs_its_own_rule("cards", 12);
}
