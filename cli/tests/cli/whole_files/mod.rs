//! `schemabind diff` on descriptions and CRDs that use every field of their specifications.

mod edits;
mod random;

const OPENAPI: &str = include_str!("openapi.yaml");
const SWAGGER: &str = include_str!("swagger.yaml");
const CRD: &str = include_str!("crd.yaml");
