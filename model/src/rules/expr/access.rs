//! Fields, `has` and indexing.

use super::types::{Type, TypeSet};
use super::variables::type_named;
use super::{Checked, Checker, Conventions, Token, Typed};
use crate::report::closest;
use crate::rules::functions::Builtin;
use crate::rules::path::member;
use crate::rules::program::{Constant, Expr, ExprKind, Repr};
use crate::rules::syntax::{Syntax, SyntaxKind};
use crate::rules::view::Inside;

/// How Kubernetes spells the characters that a name in CEL cannot have.
const ESCAPES: [(&str, &str); 4] = [
    ("__underscores__", "__"),
    ("__dash__", "-"),
    ("__dot__", "."),
    ("__slash__", "/"),
];

/// A field that is about to be selected.
struct Field {
    holder: Typed,
    /// Its key in the document.
    key: String,
    ty: Type,
}

impl Checker<'_, '_, '_> {
    /// `object.name`, or `object.?name`. Once a chain is optional, it stays so.
    pub(super) fn select(
        &mut self,
        object: &Syntax,
        name: &str,
        optionally: bool,
        token: &Token,
    ) -> Checked {
        let spelled = format!("{object}.{name}");
        if let Some((start, _)) = spelled.split_once('.')
            && !self.is_bound(start)
            && let Some(named) = type_named(&spelled, token)
        {
            return Ok(named);
        }
        let field = self.field(object, name, token)?;
        if optionally {
            self.tested_fields.push(spelled);
        } else if self
            .reader
            .views
            .is_optional(field.holder.ty.view, &field.key)
            && field.holder.ty.types != TypeSet::OPTIONAL
        {
            let has_default = self.reader.views.declared(field.ty.view).has_default;
            // A CRD's author may mean a missing field to refuse, as it does on the server.
            if has_default || self.conventions == Conventions::Rules {
                self.optional_fields
                    .push((spelled, token.clone(), has_default));
            }
        }
        Ok(self.selected(field, optionally, token))
    }

    pub(super) fn has(&mut self, argument: &Syntax, token: &Token) -> Checked {
        let SyntaxKind::Select(object, name) = &argument.kind else {
            let error = self.error(
                &argument.token,
                "`has` needs a field, as in `has(self.name)`",
            );
            return Err(error.help("`'key' in self` tests for a key that is not a plain name"));
        };
        self.tested_fields.push(argument.to_string());
        let field = self.field(object, name, &argument.token)?;
        let test = match self.member_node(&field) {
            Some(node) => Expr::new(ExprKind::Exists(node.into()), Repr::Bool),
            None => Expr::call(
                Builtin::has_field,
                [self.fields_of(&field), Expr::string(&field.key)],
            ),
        };
        Ok(Typed::bool(test, token))
    }

    /// `object[index]`, or `object[?index]`.
    pub(super) fn index(
        &mut self,
        object: &Syntax,
        index: &Syntax,
        optionally: bool,
        token: &Token,
    ) -> Checked {
        let holder = self.holder(object)?;
        let inner = self.unwrapped(&holder);
        self.expect(&inner, TypeSet::LIST | TypeSet::MAP, "indexing")?;
        let (types, user) = match inner.ty.types & (TypeSet::LIST | TypeSet::MAP) {
            TypeSet::LIST => (TypeSet::INT, "indexing a list"),
            TypeSet::MAP => (inner.ty.keys, "indexing a map"),
            _ => (TypeSet::INT | inner.ty.keys, "indexing"),
        };
        let key = self.operand(index, types, user)?;
        let ty = match (&index.kind, key.ty.types & types) {
            (SyntaxKind::Constant(Constant::String(name)), _) => {
                let ty = self.keyed(&inner.ty, name, &index.token)?;
                return Ok(self.selected(
                    Field {
                        holder,
                        key: name.clone(),
                        ty,
                    },
                    optionally,
                    token,
                ));
            }
            (SyntaxKind::Constant(Constant::Int(position)), _)
                if inner.ty.types.meets(TypeSet::LIST) =>
            {
                if *position < 0 && !optionally {
                    self.object_to(self.error(&index.token, "an index cannot be negative"))?;
                }
                let position = usize::try_from(*position).unwrap_or(usize::MAX);
                inner.ty.inside(&Inside::Item(position), self.reader.views)
            }
            (_, TypeSet::STRING) => inner.ty.inside(&Inside::Members, self.reader.views),
            _ => inner.ty.children(self.reader.views),
        };
        if optionally || holder.ty.types == TypeSet::OPTIONAL {
            let found = Expr::call(Builtin::index_optionally, [holder.expr, key.expr]);
            return Ok(Typed::new(
                found,
                Type::holding(TypeSet::OPTIONAL, ty),
                token,
            ));
        }
        Ok(Typed::new(
            Expr::call(Builtin::index, [holder.expr, key.expr]),
            ty,
            token,
        ))
    }

    /// The same value, with the type of what it holds if it is an optional.
    fn unwrapped(&mut self, value: &Typed) -> Typed {
        if value.ty.types != TypeSet::OPTIONAL {
            return value.clone();
        }
        let held = Typed {
            ty: value.ty.items(self.reader.views),
            ..value.clone()
        };
        self.as_seen(held)
    }

    fn field(&mut self, object: &Syntax, name: &str, token: &Token) -> Checked<Field> {
        let holder = self.holder(object)?;
        let holder_type = self.unwrapped(&holder).ty;
        if !holder_type.types.meets(TypeSet::MAP) {
            let error = self.error(
                token,
                format!("{} has no field `{name}`", holder_type.types.described()),
            );
            return Err(match name {
                "length" | "len" | "size" | "count" => error.help("did you mean `size()`?"),
                _ => error,
            });
        }
        // Only the names of properties are escaped, and not the keys of a map.
        let declared = self.reader.views.declared(holder_type.view);
        let key = Some(unescaped(name)).filter(|key| declared.names.contains(key));
        let is_literal = self.conventions == Conventions::Rules && declared.names.contains(name);
        let key = key
            .filter(|_| !is_literal)
            .unwrap_or_else(|| name.to_owned());
        self.check_declared(&holder_type, &key, token)?;
        let ty = holder_type.inside(&Inside::Member(key.clone()), self.reader.views);
        Ok(Field { holder, key, ty })
    }

    fn check_declared(&mut self, holder: &Type, name: &str, token: &Token) -> Checked<()> {
        if !holder.computed.meets(TypeSet::MAP) {
            let span = self.span(token);
            member(self.reader.views, holder.view, name, span)?;
        }
        Ok(())
    }

    /// The type under a quoted key. An open object need not declare it, unless it looks like a slip.
    pub(super) fn keyed(&mut self, holder: &Type, name: &str, token: &Token) -> Checked<Type> {
        let ty = holder.inside(&Inside::Member(name.to_owned()), self.reader.views);
        let declared = self.reader.views.declared(holder.view);
        if ty.types == TypeSet::NONE
            || closest(name, declared.names.iter().map(String::as_str)).is_some()
        {
            self.check_declared(holder, name, token)?;
        }
        Ok(ty)
    }

    fn selected(&mut self, field: Field, optionally: bool, token: &Token) -> Typed {
        let optionally = optionally || field.holder.ty.types == TypeSet::OPTIONAL;
        let key = Expr::string(&field.key);
        let expr = match self.member_node(&field) {
            Some(node) if optionally => node.apply(Builtin::if_present),
            Some(node) => Expr::call(Builtin::require, [node, key]),
            None if optionally => {
                Expr::call(Builtin::index_optionally, [self.fields_of(&field), key])
            }
            None => Expr::call(Builtin::field, [self.fields_of(&field), key]),
        };
        let ty = if optionally {
            Type::holding(TypeSet::OPTIONAL, field.ty)
        } else {
            field.ty
        };
        Typed::new(expr, ty, token)
    }

    /// The node of a field, which may be absent, if its holder is a node.
    fn member_node(&mut self, field: &Field) -> Option<Expr> {
        if field.holder.expr.repr != Repr::Node {
            return None;
        }
        let node = Expr::new(
            ExprKind::Member(field.holder.expr.clone().into(), field.key.clone()),
            Repr::Node,
        );
        Some(if self.is_absent_if_null(field) {
            node.apply(Builtin::unless_null)
        } else {
            node
        })
    }

    /// The holder of a field, as a map in which the field can be looked up.
    fn fields_of(&mut self, field: &Field) -> Expr {
        let holder = field.holder.expr.clone();
        if self.is_absent_if_null(field) {
            holder.apply(Builtin::without_nulls)
        } else {
            holder
        }
    }

    fn is_absent_if_null(&mut self, field: &Field) -> bool {
        let holder = self.unwrapped(&field.holder).ty.view;
        self.conventions == Conventions::Server
            && field.ty.types.meets(TypeSet::NULL)
            && self
                .reader
                .views
                .declared(holder)
                .names
                .contains(&field.key)
    }

    /// A rule that reads an optional field without a test refuses each document that lacks it.
    pub(super) fn warn_of_optional_fields(&mut self) {
        for (field, token, has_default) in std::mem::take(&mut self.optional_fields) {
            if !self.tested_fields.contains(&field) {
                let name = field.rsplit('.').next().unwrap_or_default();
                let message = if has_default {
                    format!(
                        "`{name}` may be absent, and a rule sees its default only under `defaults = \"fill\"`"
                    )
                } else {
                    format!("`{name}` may be absent, and the rule then refuses the document")
                };
                let help = "test for it with `has(…)`, or write `.?` before its name and `.orValue(…)` after it";
                self.warn(self.error(&token, message).help(help));
                self.tested_fields.push(field);
            }
        }
    }
}

/// The property that Kubernetes would spell as `name`. A keyword stands between double underscores.
fn unescaped(name: &str) -> String {
    let mut key = String::new();
    let mut rest = name;
    while let Some(c) = rest.chars().next() {
        let escape = ESCAPES.iter().find(|(escape, _)| rest.starts_with(escape));
        let (spelled, meant) = escape
            .copied()
            .unwrap_or((&rest[..c.len_utf8()], &rest[..c.len_utf8()]));
        key += meant;
        rest = &rest[spelled.len()..];
    }
    let keyword = name
        .strip_prefix("__")
        .and_then(|name| name.strip_suffix("__"));
    keyword
        .filter(|_| key == name)
        .map_or(key.clone(), str::to_owned)
}
