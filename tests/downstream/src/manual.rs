//! The manual's Rust examples are doctests, and what else it shows is compared with the real thing.

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/getting-started.md")]
#[doc = include_str!("../../../docs/settings.md")]
#[doc = include_str!("../../../docs/values.md")]
#[doc = include_str!("../../../docs/moving-from-typify.md")]
struct Examples;

#[cfg(test)]
mod tests {
    use schemabind::Contract;
    use schemabind_codegen::Generator;
    use shop::schemas::order::Order;

    use crate::settings_schema::faults;

    const README: &str = include_str!("../../../README.md");

    fn blocks<'p>(page: &'p str, language: &str) -> Vec<&'p str> {
        let blocks = page.split("```").skip(1).step_by(2);
        blocks
            .filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'))
            .collect()
    }

    /// Without comments, attributes, commas and white space.
    fn essence(code: &str) -> String {
        let lines = code
            .lines()
            .map(str::trim)
            .filter(|line| !line.starts_with(['/', '#']));
        lines.collect::<String>().replace([' ', ','], "")
    }

    #[test]
    fn the_readme_shows_a_real_schema_with_its_types_and_its_error() {
        let [schema, document] = blocks(README, "json")[..] else {
            panic!("two JSON blocks")
        };
        assert_eq!(
            schema,
            include_str!("../../../examples/shop/schemas/order.schema.json")
        );
        let error = Order::from_json(document).unwrap_err();
        assert_eq!(blocks(README, "text")[0].trim_end(), error.to_string());

        let shop = Generator::for_project("../../examples/shop/schemabind.toml").unwrap();
        let generated = essence(&shop.generate().unwrap().text());
        for declaration in blocks(README, "rust,ignore")[0].split("\n\n") {
            assert!(generated.contains(&essence(declaration)), "{declaration}");
        }
    }

    #[test]
    fn the_settings_in_the_manual_are_valid() {
        let [first, overrides, tables @ ..] =
            &blocks(include_str!("../../../docs/settings.md"), "toml")[..]
        else {
            panic!("too few TOML blocks")
        };
        for table in [""].iter().chain(tables) {
            assert_eq!(faults(&format!("{first}{table}")), "");
        }
        assert!(include_str!("../schemabind.toml").contains(overrides));
    }
}
