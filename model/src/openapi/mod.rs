//! The front end for API descriptions: Swagger 2.0 and OpenAPI 3.0 to 3.2.
//!
//! [`outline`] finds where a description's schemas stand, and [`read`] makes nodes for its
//! components and operations. Once all nodes are read, [`Discriminators`] and [`lower_values`]
//! restate what OpenAPI adds to a schema in the keywords of 2020-12.

mod bodies;
mod description;
mod discriminator;
mod hierarchy;
mod outline;
mod parameters;
mod tags;
mod values;

pub(crate) use description::read;
pub(crate) use discriminator::Discriminators;
pub(crate) use outline::outline;
pub(crate) use values::lower_values;
