//! Sets of kinds of value, one bit for each kind.

/// `null`.
pub const NULL: u8 = 1;
/// `true` and `false`.
pub const BOOLEAN: u8 = 2;
/// Numbers written like `2`.
pub const PLAIN_INTEGER: u8 = 4;
/// Numbers written like `2.0`.
pub const WHOLE_FLOAT: u8 = 8;
/// Numbers that are not whole.
pub const FRACTION: u8 = 16;
/// Strings.
pub const STRING: u8 = 32;
/// Arrays.
pub const ARRAY: u8 = 64;
/// Objects.
pub const OBJECT: u8 = 128;
/// Whole numbers, however written.
pub const INTEGER: u8 = PLAIN_INTEGER | WHOLE_FLOAT;
/// All numbers.
pub const NUMBER: u8 = INTEGER | FRACTION;
