//! The state of one walk through a description: what `only` chooses, and which names are taken.

use super::object::Object;
use super::outline::{schemas_pointer, version};
use super::slips::{self, Sort};
use crate::dialect::OpenApiVersion;
use crate::front::{Found, Resolver};
use crate::graph::{DocumentId, Field, NodeId, Operation, Place};
use crate::input::is_pointer;
use crate::maps::{HashMap, HashSet, IndexSet};
use crate::report::{Diagnostic, Span};

/// A description that is being read. The sibling modules read one sort of object each.
pub(super) struct Description<'d> {
    pub resolver: &'d mut dyn Resolver,
    /// The description's own file.
    pub document: DocumentId,
    pub root: Object,
    pub is_swagger: bool,
    /// See [`Input::all_parameters`](crate::input::Input::all_parameters).
    pub all_parameters: bool,
    /// See [`Reading::operations`](crate::input::Reading::operations).
    pub types_operations: bool,
    only: &'d [&'d str],
    /// The pointers of `only` that have named something.
    matched: HashSet<String>,
    /// The ids and tags that have been seen, if `only` has any.
    operation_names: IndexSet<String>,
    /// The [folded](fold) names of the components, which the types of operations must not take.
    taken: HashSet<String>,
    /// The name of each component that is no schema of the description's own file.
    pub names: HashMap<Place, String>,
    pub definitions: IndexSet<NodeId>,
    pub operations: Vec<Operation>,
    /// The path items being read, of which a callback may refer to one.
    pub active: Vec<Place>,
    /// The objects that operations have used.
    pub used: HashSet<Place>,
    /// The parts of the operation at hand for which the model has no place.
    pub left_out: Vec<Field>,
}

/// Makes nodes for what `only` names in a description, or for all of it if that is empty.
pub(crate) fn read(
    resolver: &mut dyn Resolver,
    document: DocumentId,
    only: &[&str],
    all_parameters: bool,
    types_operations: bool,
) -> Found {
    let Some(root) = Object::at(resolver, Place::root(document)) else {
        return Found::default();
    };
    let Some(Ok(version)) = version(&root.json) else {
        return Found::default();
    };
    let mut description = Description {
        resolver,
        document,
        is_swagger: version == OpenApiVersion::V2,
        root: root.clone(),
        all_parameters,
        types_operations,
        only,
        matched: HashSet::default(),
        operation_names: IndexSet::default(),
        taken: HashSet::default(),
        names: HashMap::default(),
        definitions: IndexSet::default(),
        operations: Vec::new(),
        active: Vec::new(),
        used: HashSet::default(),
        left_out: Vec::new(),
    };
    let sort = if description.is_swagger {
        Sort::SwaggerRoot
    } else {
        Sort::Root
    };
    description.warn_of_slips(&root, sort);
    // Components come first, since they keep their names and the types of operations give way.
    description.schemas(schemas_pointer(version));
    description.bodies_and_parameters(&root);
    description.used.clear();
    description.paths_and_webhooks(&root);
    Found {
        api: Some(description.api(only.is_empty())),
        definitions: description.definitions.into_iter().collect(),
        operations: description.operations,
        matched: description.matched,
        operation_names: description.operation_names.into_iter().collect(),
    }
}

/// A name without its letter case and symbols. Two that fold to the same would give one type name.
pub(super) fn fold(name: &str) -> String {
    name.chars()
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

impl Description<'_> {
    /// Whether `only` names `place` or something around it. Such a pointer has then had its use.
    pub fn choose(&mut self, place: &Place) -> bool {
        let mut is_chosen = self.only.is_empty();
        for &pointer in self.only {
            if place.document == self.document && place.is_within(pointer) {
                self.matched.insert(pointer.to_owned());
                is_chosen = true;
            }
        }
        is_chosen
    }

    /// Whether `only` has operation ids or tags, which may name an operation anywhere.
    pub fn chooses_by_name(&self) -> bool {
        self.only.iter().any(|it| !is_pointer(it))
    }

    /// Whether `only` names `operation` by its id or by one of its tags. A fault in it is not reported here.
    pub fn choose_by_name(&mut self, operation: &Object) -> bool {
        let resolved = self
            .chooses_by_name()
            .then(|| operation.resolved(self.resolver));
        let Some(Ok(Object { json, .. })) = resolved else {
            return false;
        };
        let tags = json.get("tags").into_iter().flat_map(|tags| tags.items());
        let tags = tags.filter_map(|tag| Some(format!("tag:{}", tag.as_str()?)));
        let mut is_chosen = false;
        for name in tags.chain(json.text("operationId").map(str::to_owned)) {
            if self.only.contains(&name.as_str()) {
                self.matched.insert(name.clone());
                is_chosen = true;
            }
            self.operation_names.insert(name);
        }
        is_chosen
    }

    /// Whether `only` names something under `place`.
    pub fn holds_chosen(&self, place: &Place) -> bool {
        let whole = Place::root(self.document);
        let is_under =
            |pointer: &&str| is_pointer(pointer) && whole.join(pointer).is_within(&place.pointer);
        place.document == self.document && self.only.iter().any(is_under)
    }

    /// Notes that a component has `name`.
    pub fn take_name(&mut self, name: &str) {
        self.taken.insert(fold(name));
    }

    /// `name`, or with `suffix` if a component has it already.
    pub fn free_name(&self, name: String, suffix: &str) -> String {
        if self.taken.contains(&fold(&name)) {
            format!("{name} {suffix}")
        } else {
            name
        }
    }

    /// What `object` stands for. A reference that leads nowhere is reported, and so is each slip in the result.
    pub fn resolve(&mut self, object: &Object, sort: Sort) -> Option<Object> {
        let resolved = object.resolved(self.resolver);
        let resolved = resolved.map_err(|error| self.resolver.report(error)).ok()?;
        self.warn_of_slips(&resolved, sort);
        self.used.insert(resolved.place.clone());
        Some(resolved)
    }

    /// The same, where a fault is no error.
    pub fn target(&mut self, object: &Object) -> Option<Object> {
        let resolved = object.resolved(self.resolver).ok()?;
        self.used.insert(resolved.place.clone());
        Some(resolved)
    }

    pub fn warn_of_slips(&mut self, object: &Object, sort: Sort) {
        for warning in slips::warnings(&object.json, sort) {
            self.resolver.report(warning);
        }
    }

    /// Whether the schemas of all parameters, headers and bodies are read.
    pub fn reads_all(&self) -> bool {
        self.all_parameters || self.types_operations
    }

    /// Warns of a mistake that matters only where operations get types.
    pub fn warn_if_typed(&mut self, span: Span, message: String) {
        if self.types_operations {
            self.resolver.report(Diagnostic::warning(span, message));
        }
    }

    /// The node of a schema, which is given `name` unless it has one.
    pub fn named(&mut self, schema: &Object, name: String) -> NodeId {
        let id = schema.node(self.resolver);
        let annotations = &mut self.resolver.nodes()[id.0].annotations;
        annotations.name.get_or_insert(name);
        id
    }
}
