//! From the `cel` crate's syntax tree to ours.

use cel::common::ast::{self, EntryExpr, IdedExpr, LiteralValue, SourceInfo, operators};

use super::Token;
use crate::rules::program::Constant;
use crate::rules::syntax::{Syntax, SyntaxKind};

/// Why a text is not an expression.
pub(super) struct SyntaxError {
    pub token: Token,
    pub message: String,
    pub help: Option<&'static str>,
}

const OPERATORS: [(&str, &str); 20] = [
    (operators::CONDITIONAL, "?:"),
    (operators::LOGICAL_AND, "&&"),
    (operators::LOGICAL_OR, "||"),
    (operators::LOGICAL_NOT, "!"),
    (operators::NEGATE, "-"),
    (operators::ADD, "+"),
    (operators::SUBSTRACT, "-"),
    (operators::MULTIPLY, "*"),
    (operators::DIVIDE, "/"),
    (operators::MODULO, "%"),
    (operators::EQUALS, "=="),
    (operators::NOT_EQUALS, "!="),
    (operators::LESS, "<"),
    (operators::LESS_EQUALS, "<="),
    (operators::GREATER, ">"),
    (operators::GREATER_EQUALS, ">="),
    (operators::INDEX, "[]"),
    (operators::OPT_INDEX, "[?]"),
    (operators::OPT_SELECT, ".?"),
    (operators::IN, "in"),
];

pub(super) fn parse(text: &str, max_depth: u16) -> Result<Syntax, SyntaxError> {
    // An empty environment has no macros, so they stay calls.
    let parser = cel::Env::default()
        .parser()
        .enable_optional_syntax(true)
        .enable_ident_escape_syntax(true);
    match parser
        .max_recursion_depth(max_depth)
        .error_recovery_limit(1)
        .parse_with_source_info(text)
    {
        Ok((tree, places)) => Converter { text, places }.convert(&tree),
        Err(failure) => Err(syntax_error(text, &failure.errors, max_depth)),
    }
}

fn syntax_error(text: &str, errors: &[cel::ParseError], max_depth: u16) -> SyntaxError {
    let error_at = |token, message| SyntaxError {
        token,
        message,
        help: None,
    };
    if errors
        .iter()
        .any(|error| error.msg.to_lowercase().contains("recursion"))
    {
        return error_at(
            0..text.len(),
            format!("the expression is nested more than {max_depth} levels deep"),
        );
    }
    let telling =
        |error: &&cel::ParseError| error.pos.0 > 0 && !error.msg.contains("recovery attempt");
    let Some(error) = errors.iter().find(telling) else {
        return error_at(0..text.len(), "this is not a CEL expression".to_owned());
    };
    // The parser counts lines and characters from 1.
    let line = error.pos.0 as usize - 1;
    let column = error.pos.1.max(1) as usize - 1;
    let line_start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
    let found = text[line_start..].char_indices().nth(column);
    let token = found.map_or(text.len()..text.len(), |(at, c)| {
        line_start + at..line_start + at + c.len_utf8()
    });
    let cause = match (error.msg.starts_with("Syntax error"), found) {
        (true, None) => "it ends too early".to_owned(),
        (true, Some((_, '\'' | '"'))) if error.msg.contains("token recognition") => {
            "this string is not closed, or has an unknown escape".to_owned()
        }
        (true, Some((_, c))) => format!("`{c}` is not expected here"),
        (false, _) => error.msg.clone(),
    };
    error_at(token, format!("this is not a CEL expression: {cause}"))
}

struct Converter<'t> {
    text: &'t str,
    places: SourceInfo,
}

impl Converter<'_> {
    fn convert(&self, tree: &IdedExpr) -> Result<Syntax, SyntaxError> {
        let found = self
            .places
            .offset_for(tree.id)
            .map(|(first, last)| first as usize..last as usize + 1);
        let mut token = found
            .filter(|token| self.text.get(token.clone()).is_some())
            .unwrap_or(0..self.text.len());
        let kind = match &tree.expr {
            ast::Expr::Literal(literal) => SyntaxKind::Constant(constant(literal)),
            ast::Expr::Ident(name) => SyntaxKind::Name(name.clone()),
            ast::Expr::List(list) => {
                let item = |(position, item)| {
                    self.convert_part(item, list.optional_indices.contains(&position))
                };
                SyntaxKind::List(
                    list.elements
                        .iter()
                        .enumerate()
                        .map(item)
                        .collect::<Result<_, _>>()?,
                )
            }
            ast::Expr::Map(map) => {
                let entries = map.entries.iter().filter_map(|entry| match &entry.expr {
                    EntryExpr::MapEntry(entry) => Some(entry),
                    EntryExpr::StructField(_) => None,
                });
                SyntaxKind::Map(
                    entries
                        .map(|entry| {
                            Ok((
                                self.convert(&entry.key)?,
                                self.convert_part(&entry.value, entry.optional)?,
                            ))
                        })
                        .collect::<Result<_, _>>()?,
                )
            }
            // The parser marks the dot of a selection and the bracket of a call; we want the names.
            ast::Expr::Select(select) => {
                if let Some(gap) = self.text[token.end..].find(&select.field) {
                    token = token.end + gap..token.end + gap + select.field.len();
                }
                SyntaxKind::Select(
                    Box::new(self.convert(&select.operand)?),
                    select.field.clone(),
                )
            }
            ast::Expr::Call(call) => {
                let arguments =
                    self.convert_all(call.target.as_deref().into_iter().chain(&call.args))?;
                if let Some((_, symbol)) =
                    OPERATORS.iter().find(|(name, _)| *name == call.func_name)
                {
                    SyntaxKind::Operator(symbol, arguments)
                } else {
                    if let Some(start) = self.text[..token.start].rfind(&call.func_name) {
                        token = start..start + call.func_name.len();
                    }
                    SyntaxKind::Call {
                        name: call.func_name.clone(),
                        method: call.target.is_some(),
                        arguments,
                    }
                }
            }
            _ => {
                return Err(SyntaxError {
                    token,
                    message: "rules cannot build messages".to_owned(),
                    help: None,
                });
            }
        };
        Ok(Syntax { kind, token })
    }

    /// An item or the value of an entry, which may be marked with `?`.
    fn convert_part(&self, tree: &IdedExpr, is_optional: bool) -> Result<Syntax, SyntaxError> {
        let part = self.convert(tree)?;
        if !is_optional {
            return Ok(part);
        }
        Ok(Syntax {
            token: part.token.clone(),
            kind: SyntaxKind::IfPresent(part.into()),
        })
    }

    fn convert_all<'e>(
        &self,
        trees: impl IntoIterator<Item = &'e IdedExpr>,
    ) -> Result<Vec<Syntax>, SyntaxError> {
        trees.into_iter().map(|tree| self.convert(tree)).collect()
    }
}

fn constant(literal: &LiteralValue) -> Constant {
    match literal {
        LiteralValue::Null => Constant::Null,
        LiteralValue::Boolean(value) => Constant::Bool(**value),
        LiteralValue::Int(int) => Constant::Int(**int),
        LiteralValue::UInt(uint) => Constant::Uint(**uint),
        LiteralValue::Double(double) => Constant::Double(**double),
        LiteralValue::String(text) => Constant::String(text.inner().to_owned()),
        LiteralValue::Bytes(bytes) => Constant::Bytes(bytes.inner().to_vec()),
    }
}
