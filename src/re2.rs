//! The syntax check behind the rule `pattern-compiles`.

/// Checks that `pattern` is RE2 syntax, as Go's `regexp` package reads it.
///
/// It builds no matcher. Go's limits on the size and depth of a compiled pattern are not checked:
/// the 1,024 bytes that the contract allows cannot reach them. Unicode classes go by their exact
/// names, as in RE2 itself: `\p{Lu}` or `\p{Greek}`, but not `\p{lu}`.
///
/// ```
/// use schemabind_contracts::re2::compiles;
///
/// assert!(compiles(r"(?i)\Qa+b\E\d{1,1000}").is_ok());
/// assert!(compiles("(?=a)").is_err());
/// ```
///
/// # Errors
///
/// Names the first fault and the character at which its construct begins.
pub fn compiles(pattern: &str) -> Result<(), String> {
    schemabind_core::re2::translate(pattern).map(drop)
}
