//! Finds out which of the user's types read exact digits from text.
//!
//! serde has no decimals. A type such as `rust_decimal::Decimal` asks for "any value" and takes
//! either a double or a numeral in a string. But `serde_json::Value` asks the same, and would keep
//! that string as a string. So each visitor type is probed once: it gets the digits only if it
//! refuses a word and takes a numeral. A probe uses up the visitor, so the conversion starts again.

use std::any::TypeId;
use std::cell::{Cell, RefCell};

use serde_core::de::{Error as _, Visitor};

use crate::{Error, Number};

/// What the probes have shown of a visitor type.
#[derive(Clone, Copy)]
enum Finding {
    /// It has refused a word, and is yet to be tried on a numeral.
    RefusesWords,
    TakesDigits,
    NeedsDouble,
}

thread_local! {
    static FINDINGS: RefCell<foldhash::HashMap<TypeId, Finding>> = RefCell::default();
    static PROBES: Cell<usize> = const { Cell::new(0) };
}

/// Runs `convert` until it has made no probe. There are at most two for each visitor type.
#[inline]
pub(super) fn until_settled<T>(convert: impl Fn() -> T) -> T {
    loop {
        let before = PROBES.get();
        let outcome = convert();
        if PROBES.get() == before {
            return outcome;
        }
    }
}

/// Gives `visitor` the digits of `number` if it takes them, and else calls `otherwise`.
pub(super) fn visit_digits<'de, V: Visitor<'de>>(
    number: Number,
    visitor: V,
    otherwise: impl FnOnce(V) -> Result<V::Value, Error>,
) -> Result<V::Value, Error> {
    let visitor_type = typeid::of::<V>();
    let takes = |visitor: V, text| visitor.visit_str::<Error>(text).is_ok();
    let finding = match FINDINGS.with_borrow(|findings| findings.get(&visitor_type).copied()) {
        Some(Finding::TakesDigits) => return visitor.visit_str(&number.to_text()),
        Some(Finding::NeedsDouble) => return otherwise(visitor),
        Some(Finding::RefusesWords) => {
            if takes(visitor, "1") {
                Finding::TakesDigits
            } else {
                Finding::NeedsDouble
            }
        }
        None => {
            if takes(visitor, "word") {
                Finding::NeedsDouble
            } else {
                Finding::RefusesWords
            }
        }
    };
    FINDINGS.with_borrow_mut(|findings| findings.insert(visitor_type, finding));
    PROBES.set(PROBES.get() + 1);
    Err(Error::custom("the visitor was used for a probe"))
}
