//! The five reference games. They use no files, processes, clock or global state.
//!
//! The `judge` command is the supported interface. These modules are public only because
//! its binary and tests need them, and may change in any release.
#![forbid(unsafe_code)]

#[doc(hidden)]
pub mod bingo;
#[doc(hidden)]
pub mod bowling;
#[doc(hidden)]
pub mod cards;
#[doc(hidden)]
pub mod game;
#[doc(hidden)]
pub mod luck;
#[doc(hidden)]
pub mod mukjjippa;
#[doc(hidden)]
pub mod playthrough;
#[doc(hidden)]
pub mod remark;
#[doc(hidden)]
pub mod side;
#[cfg(test)]
mod testing;
#[doc(hidden)]
pub mod yacht;
