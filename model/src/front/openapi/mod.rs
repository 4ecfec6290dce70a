//! The front end for API descriptions: Swagger 2.0 and OpenAPI 3.0 to 3.2.
//!
//! It works in three steps, between which the resolver reads the schemas that it has asked for.
//!
//! | Step | Modules | Job |
//! |---|---|---|
//! | [`expand_tables`], [`outline`] | `tables`, `outline` | Find where a description's schemas stand. |
//! | [`read`] | `description`, `components`, `operations`, `parameters`, `query`, `styles`, `bodies`, `security` | Makes nodes for components and operations, and names them. `slips` warns of what it has to leave out. |
//! | [`Discriminators`], [`lower_values`] | `discriminator`, `values` | Restate what OpenAPI adds to a schema in the keywords of 2020-12. |

mod bodies;
mod components;
mod description;
mod discriminator;
mod object;
mod operations;
mod outline;
mod parameters;
mod query;
mod security;
mod slips;
mod styles;
mod tables;
mod values;

pub(crate) use description::read;
pub(crate) use discriminator::Discriminators;
pub(crate) use outline::outline;
pub(crate) use tables::expand_tables;
pub(crate) use values::lower_values;
