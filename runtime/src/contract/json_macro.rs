//! `json!`.

/// Makes a [`Value`](crate::Value) from JSON with Rust expressions in it, as `serde_json::json!` does.
///
/// A key is a string literal, a variable or an expression in parentheses. A value is anything
/// that serde can write; one that [`to_value`](crate::to_value) refuses is a panic.
///
/// ```
/// let sku = "tea";
/// let order = schemabind::json!({"items": [{"sku": sku, "quantity": 1 + 1}], "note": null});
/// assert_eq!(order.to_string(), r#"{"items":[{"sku":"tea","quantity":2}],"note":null}"#);
/// ```
#[macro_export]
macro_rules! json {
    (null) => { $crate::Value::Null };
    ([$($items:tt)*]) => { $crate::Value::Array($crate::__json_items!([] $($items)*)) };
    ({$($entries:tt)*}) => { $crate::Value::Object($crate::__json_entries!([] $($entries)*)) };
    ($other:expr) => { $crate::to_value(&$other).expect("the value has no JSON form") };
}

/// Moves one item at a time into the brackets. An item of one token may be JSON; a longer one is Rust.
#[doc(hidden)]
#[macro_export]
macro_rules! __json_items {
    ([$($done:expr,)*]) => { ::std::vec![$($done),*] };
    ([$($done:expr,)*] $item:tt $(, $($rest:tt)*)?) => {
        $crate::__json_items!([$($done,)* $crate::json!($item),] $($($rest)*)?)
    };
    ([$($done:expr,)*] $item:expr $(, $($rest:tt)*)?) => {
        $crate::__json_items!([$($done,)* $crate::json!($item),] $($($rest)*)?)
    };
}

/// The same, for the entries of an object.
#[doc(hidden)]
#[macro_export]
macro_rules! __json_entries {
    ([$($done:expr,)*]) => { $crate::Map::<$crate::Value>::from([$($done),*] as [($crate::Text, $crate::Value); _]) };
    ([$($done:expr,)*] $key:tt : $value:tt $(, $($rest:tt)*)?) => {
        $crate::__json_entries!([$($done,)* ($crate::Text::new(&$key), $crate::json!($value)),] $($($rest)*)?)
    };
    ([$($done:expr,)*] $key:tt : $value:expr $(, $($rest:tt)*)?) => {
        $crate::__json_entries!([$($done,)* ($crate::Text::new(&$key), $crate::json!($value)),] $($($rest)*)?)
    };
}
