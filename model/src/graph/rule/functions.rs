//! The one table of what expressions can call.
//!
//! A row names an operation in the runtime's `rules::op`, with the representations that it takes
//! and gives. The emitter prints calls of it, and the interpreter expands the table to such calls,
//! so rustc checks each row against the runtime. After that come the signatures under which CEL
//! knows the operation. One without any is called by the checker itself.
//!
//! In a signature, `<type>.name(…)` is a method. Besides the names of types, these words occur:
//!
//! | Word | Meaning |
//! |---|---|
//! | `any` | Any argument |
//! | `dyn` | An argument that may have several types, or a result that may have any |
//! | `set` | A list whose items the function compares |
//! | `self` | The type of the first argument |
//! | `item` | The type of what the arguments hold |
//! | `nested` | The type of what those items hold in turn, or of the items that hold nothing |

use super::program::Repr;

/// Calls the macro `$user` with the rows of the table.
#[macro_export]
macro_rules! with_operations {
    ($user:ident) => {
        $user! {
            require(Node, Name) -> Node [];
            unless_null(Node) -> Node [];
            without_nulls(Dynamic) -> Dynamic [];
            field(Dynamic, Name) -> Dynamic [];
            has_field(Dynamic, Str) -> Bool [];
            index(Dynamic, Dynamic) -> Dynamic [];
            index_optionally(Dynamic, Dynamic) -> Dynamic [];
            indexed(Dynamic) -> Dynamic [];
            length(Str) -> Int [];
            node_size(Node) -> Int [];
            size(Dynamic) -> Int ["size(string|bytes|list|map) -> int", "<string|bytes|list|map>.size() -> int"];

            equal(Dynamic, Dynamic) -> Bool [];
            same(Node, Node) -> Bool [];
            is_null(Node) -> Bool [];
            less(Dynamic, Dynamic) -> Bool [];
            less_or_equal(Dynamic, Dynamic) -> Bool [];
            greater(Dynamic, Dynamic) -> Bool [];
            greater_or_equal(Dynamic, Dynamic) -> Bool [];
            includes(Dynamic, Dynamic) -> Bool [];
            as_set(Dynamic) -> Dynamic [];
            as_map_list(Dynamic, Dynamic) -> Dynamic [];

            add_ints(Int, Int) -> Int ["+(int, int) -> int"];
            add_doubles(Double, Double) -> Double ["+(double, double) -> double"];
            add(Dynamic, Dynamic) -> Dynamic [
                "+(uint, uint) -> uint",
                "+(string, string) -> string",
                "+(bytes, bytes) -> bytes",
                "+(list, list) -> list<item>",
                "+(duration, duration) -> duration",
                "+(timestamp, duration) -> timestamp",
                "+(duration, timestamp) -> timestamp",
                "+(dyn, dyn) -> dyn"
            ];
            subtract_ints(Int, Int) -> Int ["-(int, int) -> int"];
            subtract_doubles(Double, Double) -> Double ["-(double, double) -> double"];
            subtract(Dynamic, Dynamic) -> Dynamic [
                "-(uint, uint) -> uint",
                "-(duration, duration) -> duration",
                "-(timestamp, timestamp) -> duration",
                "-(timestamp, duration) -> timestamp",
                "-(dyn, dyn) -> dyn"
            ];
            multiply_ints(Int, Int) -> Int ["*(int, int) -> int"];
            multiply_doubles(Double, Double) -> Double ["*(double, double) -> double"];
            multiply(Dynamic, Dynamic) -> Dynamic ["*(uint, uint) -> uint", "*(dyn, dyn) -> dyn"];
            divide_ints(Int, Int) -> Int ["/(int, int) -> int"];
            divide_doubles(Double, Double) -> Double ["/(double, double) -> double"];
            divide(Dynamic, Dynamic) -> Dynamic ["/(uint, uint) -> uint", "/(dyn, dyn) -> dyn"];
            remainder_ints(Int, Int) -> Int ["%(int, int) -> int"];
            remainder(Dynamic, Dynamic) -> Dynamic ["%(uint, uint) -> uint"];
            negate_int(Int) -> Int ["-(int) -> int"];
            negate_double(Double) -> Double ["-(double) -> double"];
            negate(Dynamic) -> Dynamic ["-(dyn) -> dyn"];

            rounded(Dynamic) -> Dynamic [];
            int(Dynamic) -> Int ["int(int|uint|double|string|timestamp|duration) -> int"];
            uint(Dynamic) -> Dynamic ["uint(int|uint|double|string) -> uint"];
            double(Dynamic) -> Double ["double(int|uint|double|string) -> double"];
            boolean(Dynamic) -> Bool ["bool(bool|string) -> bool"];
            bytes(Dynamic) -> Dynamic ["bytes(bytes|string) -> bytes"];
            string(Dynamic) -> Text ["string(bool|int|uint|double|string|bytes|timestamp|duration|ip|cidr) -> string"];
            go_string(Dynamic) -> Text [];
            named_type(Name) -> Dynamic [];
            type_of(Dynamic) -> Dynamic ["type(any) -> type"];

            some(Dynamic) -> Dynamic ["optional.of(any) -> optional<self>"];
            some_unless_zero(Dynamic) -> Dynamic ["optional.ofNonZeroValue(any) -> optional<self>"];
            none() -> Dynamic ["optional.none() -> optional<item>"];
            if_present(Node) -> Dynamic [];
            has_value(Dynamic) -> Bool ["<optional>.hasValue() -> bool"];
            value(Dynamic) -> Dynamic ["<optional>.value() -> item"];
            nested(Dynamic) -> Dynamic [];
            present_items(Dynamic) -> Dynamic [
                "optional.unwrap(list<optional>) -> list<nested>",
                "<list<optional>>.unwrapOpt() -> list<nested>"
            ];
            present_entries(Dynamic) -> Dynamic [];

            starts_with(Str, Str) -> Bool ["<string>.startsWith(string) -> bool"];
            ends_with(Str, Str) -> Bool ["<string>.endsWith(string) -> bool"];
            contains(Str, Str) -> Bool ["<string>.contains(string) -> bool"];
            lower_ascii(Str) -> Text ["<string>.lowerAscii() -> string"];
            upper_ascii(Str) -> Text ["<string>.upperAscii() -> string"];
            trim(Str) -> Text ["<string>.trim() -> string"];
            char_at(Str, Int) -> Text ["<string>.charAt(int) -> string"];
            substring_from(Str, Int) -> Text ["<string>.substring(int) -> string"];
            substring(Str, Int, Int) -> Text ["<string>.substring(int, int) -> string"];
            index_of_text(Str, Str) -> Int ["<string>.indexOf(string) -> int"];
            index_of_text_from(Str, Str, Int) -> Int ["<string>.indexOf(string, int) -> int"];
            last_index_of_text(Str, Str) -> Int ["<string>.lastIndexOf(string) -> int"];
            last_index_of_text_from(Str, Str, Int) -> Int ["<string>.lastIndexOf(string, int) -> int"];
            replace(Str, Str, Str) -> Text ["<string>.replace(string, string) -> string"];
            replace_some(Str, Str, Str, Int) -> Text ["<string>.replace(string, string, int) -> string"];
            split(Str, Str) -> Dynamic ["<string>.split(string) -> list<string>"];
            split_some(Str, Str, Int) -> Dynamic ["<string>.split(string, int) -> list<string>"];
            join(Dynamic) -> Text ["<list<string>>.join() -> string"];
            join_with(Dynamic, Str) -> Text ["<list<string>>.join(string) -> string"];
            quote(Str) -> Text ["strings.quote(string) -> string"];
            format(Str, Dynamic) -> Text ["<string>.format(list) -> string"];
            go_format(Str, Dynamic) -> Text [];

            matches(Str, Str) -> Bool ["<string>.matches(string) -> bool", "matches(string, string) -> bool"];
            find(Str, Str) -> Text ["<string>.find(string) -> string"];
            find_all(Str, Str) -> Dynamic ["<string>.findAll(string) -> list<string>"];
            find_some(Str, Str, Int) -> Dynamic ["<string>.findAll(string, int) -> list<string>"];

            sum_ints(Dynamic) -> Int [];
            sum_doubles(Dynamic) -> Double [];
            sum(Dynamic, Dynamic) -> Dynamic [];
            is_sorted(Dynamic) -> Bool ["<set>.isSorted() -> bool"];
            min(Dynamic) -> Dynamic ["<set>.min() -> item"];
            max(Dynamic) -> Dynamic ["<set>.max() -> item"];
            index_of(Dynamic, Dynamic) -> Int ["<set>.indexOf(any) -> int"];
            last_index_of(Dynamic, Dynamic) -> Int ["<set>.lastIndexOf(any) -> int"];
            first(Dynamic) -> Dynamic ["<list>.first() -> optional<item>"];
            last(Dynamic) -> Dynamic ["<list>.last() -> optional<item>"];
            slice(Dynamic, Int, Int) -> Dynamic ["<list>.slice(int, int) -> list<item>"];
            reverse(Dynamic) -> Dynamic ["<list>.reverse() -> list<item>", "<string>.reverse() -> string"];
            distinct(Dynamic) -> Dynamic ["<set>.distinct() -> list<item>"];
            flatten(Dynamic) -> Dynamic ["<list>.flatten() -> list<nested>"];
            flatten_to(Dynamic, Int) -> Dynamic ["<list>.flatten(int) -> list<dyn>"];
            range(Int) -> Dynamic ["lists.range(int) -> list<int>"];
            sort(Dynamic) -> Dynamic ["<set>.sort() -> list<item>"];
            sort_pairs(Dynamic) -> Dynamic [];
            map_of_pairs(Dynamic) -> Dynamic [];
            merge_maps(Dynamic) -> Dynamic [];
            sets_contains(Dynamic, Dynamic) -> Bool ["sets.contains(set, set) -> bool"];
            sets_equivalent(Dynamic, Dynamic) -> Bool ["sets.equivalent(set, set) -> bool"];
            sets_intersects(Dynamic, Dynamic) -> Bool ["sets.intersects(set, set) -> bool"];

            timestamp(Dynamic) -> Dynamic ["timestamp(int|string|timestamp) -> timestamp"];
            go_timestamp(Dynamic) -> Dynamic [];
            duration(Dynamic) -> Dynamic ["duration(string|duration) -> duration"];
            read_date_time(Dynamic) -> Dynamic [];
            read_date(Dynamic) -> Dynamic [];
            read_duration(Dynamic) -> Dynamic [];
            read_kubernetes_date_time(Dynamic) -> Dynamic [];
            read_kubernetes_duration(Dynamic) -> Dynamic [];
            read_base64(Dynamic) -> Dynamic [];
            try_date_time(Dynamic) -> Dynamic [];
            try_duration(Dynamic) -> Dynamic [];
            at_offset(Dynamic, Str) -> Dynamic [];
            in_zone(Dynamic, Str) -> Dynamic [];
            year(Dynamic) -> Int ["<timestamp>.getFullYear() -> int"];
            month(Dynamic) -> Int ["<timestamp>.getMonth() -> int"];
            date(Dynamic) -> Int ["<timestamp>.getDate() -> int"];
            day_of_month(Dynamic) -> Int ["<timestamp>.getDayOfMonth() -> int"];
            day_of_week(Dynamic) -> Int ["<timestamp>.getDayOfWeek() -> int"];
            day_of_year(Dynamic) -> Int ["<timestamp>.getDayOfYear() -> int"];
            hours(Dynamic) -> Int ["<timestamp|duration>.getHours() -> int"];
            minutes(Dynamic) -> Int ["<timestamp|duration>.getMinutes() -> int"];
            seconds(Dynamic) -> Int ["<timestamp|duration>.getSeconds() -> int"];
            milliseconds(Dynamic) -> Int ["<timestamp|duration>.getMilliseconds() -> int"];

            url(Str) -> Dynamic ["url(string) -> url"];
            is_url(Str) -> Bool ["isURL(string) -> bool"];
            url_scheme(Dynamic) -> Text ["<url>.getScheme() -> string"];
            url_host(Dynamic) -> Text ["<url>.getHost() -> string"];
            url_hostname(Dynamic) -> Text ["<url>.getHostname() -> string"];
            url_port(Dynamic) -> Text ["<url>.getPort() -> string"];
            url_escaped_path(Dynamic) -> Text ["<url>.getEscapedPath() -> string"];
            url_query(Dynamic) -> Dynamic ["<url>.getQuery() -> map<list<string>>"];

            ip(Str) -> Dynamic ["ip(string) -> ip"];
            is_ip(Str) -> Bool ["isIP(string) -> bool"];
            ip_is_canonical(Str) -> Bool ["ip.isCanonical(string) -> bool"];
            ip_family(Dynamic) -> Int ["<ip>.family() -> int"];
            ip_is_unspecified(Dynamic) -> Bool ["<ip>.isUnspecified() -> bool"];
            ip_is_loopback(Dynamic) -> Bool ["<ip>.isLoopback() -> bool"];
            ip_is_link_local_multicast(Dynamic) -> Bool ["<ip>.isLinkLocalMulticast() -> bool"];
            ip_is_link_local_unicast(Dynamic) -> Bool ["<ip>.isLinkLocalUnicast() -> bool"];
            ip_is_global_unicast(Dynamic) -> Bool ["<ip>.isGlobalUnicast() -> bool"];
            cidr(Str) -> Dynamic ["cidr(string) -> cidr"];
            is_cidr(Str) -> Bool ["isCIDR(string) -> bool"];
            cidr_contains_ip(Dynamic, Dynamic) -> Bool ["<cidr>.containsIP(ip|string) -> bool"];
            cidr_contains_cidr(Dynamic, Dynamic) -> Bool ["<cidr>.containsCIDR(cidr|string) -> bool"];
            cidr_ip(Dynamic) -> Dynamic ["<cidr>.ip() -> ip"];
            cidr_masked(Dynamic) -> Dynamic ["<cidr>.masked() -> cidr"];
            cidr_prefix_length(Dynamic) -> Int ["<cidr>.prefixLength() -> int"];

            quantity(Str) -> Dynamic ["quantity(string) -> quantity"];
            is_quantity(Str) -> Bool ["isQuantity(string) -> bool"];
            quantity_sign(Dynamic) -> Int ["<quantity>.sign() -> int", "sign(quantity) -> int"];
            quantity_is_integer(Dynamic) -> Bool ["<quantity>.isInteger() -> bool"];
            quantity_as_integer(Dynamic) -> Int ["<quantity>.asInteger() -> int"];
            quantity_as_float(Dynamic) -> Double ["<quantity>.asApproximateFloat() -> double"];
            quantity_add(Dynamic, Dynamic) -> Dynamic ["<quantity>.add(quantity|int) -> quantity"];
            quantity_subtract(Dynamic, Dynamic) -> Dynamic ["<quantity>.sub(quantity|int) -> quantity"];
            quantity_compare(Dynamic, Dynamic) -> Int ["<quantity>.compareTo(quantity) -> int"];
            quantity_is_less(Dynamic, Dynamic) -> Bool ["<quantity>.isLessThan(quantity) -> bool"];
            quantity_is_greater(Dynamic, Dynamic) -> Bool ["<quantity>.isGreaterThan(quantity) -> bool"];

            semver(Str) -> Dynamic ["semver(string) -> semver"];
            semver_with(Str, Bool) -> Dynamic ["semver(string, bool) -> semver"];
            is_semver(Str) -> Bool ["isSemver(string) -> bool"];
            is_semver_with(Str, Bool) -> Bool ["isSemver(string, bool) -> bool"];
            semver_major(Dynamic) -> Int ["<semver>.major() -> int"];
            semver_minor(Dynamic) -> Int ["<semver>.minor() -> int"];
            semver_patch(Dynamic) -> Int ["<semver>.patch() -> int"];
            semver_compare(Dynamic, Dynamic) -> Int ["<semver>.compareTo(semver) -> int"];
            semver_is_less(Dynamic, Dynamic) -> Bool ["<semver>.isLessThan(semver) -> bool"];
            semver_is_greater(Dynamic, Dynamic) -> Bool ["<semver>.isGreaterThan(semver) -> bool"];

            named_format(Str) -> Dynamic ["format.named(string) -> optional<format>"];
            validate(Dynamic, Str) -> Dynamic ["<format>.validate(string) -> optional<list<string>>"];
        }
    };
}

macro_rules! declare_operations {
    ($($name:ident($($parameter:ident),*) -> $result:ident [$($signature:literal),*];)*) => {
        /// A function in the runtime's `rules::op`, spelled as it is there. Each may fail.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        #[allow(non_camel_case_types, missing_docs)]
        pub enum Builtin {
            $($name),*
        }

        /// The name, parameters and result of each operation, in the order of the variants.
        const ROWS: &[(&str, &[Repr], Repr)] = &[$((stringify!($name), &[$(Repr::$parameter),*], Repr::$result)),*];

        /// Every signature, with its operation.
        pub(crate) const SIGNATURES: &[(Builtin, &str)] = &[$($((Builtin::$name, $signature),)*)*];
    };
}

with_operations!(declare_operations);

impl Builtin {
    /// Its name in the runtime.
    pub fn name(self) -> &'static str {
        ROWS[self as usize].0
    }

    /// What it takes. A [`Repr::Dynamic`] is passed by reference.
    pub fn parameters(self) -> &'static [Repr] {
        ROWS[self as usize].1
    }

    /// What it gives.
    pub fn result(self) -> Repr {
        ROWS[self as usize].2
    }
}
