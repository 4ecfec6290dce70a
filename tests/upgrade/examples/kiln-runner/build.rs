fn main() {
    schemabind_codegen::build();
}
