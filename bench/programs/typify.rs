// typify's output for a schema, made the way its documentation shows for a build script.

fn typify(schema: &str) -> Option<String> {
    let mut schema: schemars::schema::RootSchema = serde_json::from_str(schema).ok()?;
    schema.schema.metadata().title = Some("Doc".to_owned());
    let mut types = typify::TypeSpace::default();
    types.add_root_schema(schema).ok()?;
    Some(prettyplease::unparse(&syn::parse2(types.to_stream()).ok()?))
}
