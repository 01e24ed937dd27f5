//! The shipped suites are embedded, so a new or changed case must rebuild the binary.

fn main() {
    println!("cargo::rerun-if-changed=cases");
}
