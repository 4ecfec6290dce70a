//! Document generation, agreement tests and comparison for JSON Schemas.
