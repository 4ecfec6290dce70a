//! From the `cel` crate's syntax tree to ours.

use cel::common::ast::{self, EntryExpr, IdedExpr, LiteralValue, SourceInfo, operators};

use super::syntax::{Expr, Kind, Mark, Refusal};

const MAX_DEPTH: u16 = 48;

const OPERATORS: [(&str, &str); 18] = [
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
    (operators::IN, "in"),
];

pub(super) fn parse(text: &str) -> Result<Expr, Refusal> {
    // An empty environment has no macros, so they stay calls.
    let parser = cel::Env::default()
        .parser()
        .enable_optional_syntax(false)
        .enable_ident_escape_syntax(true);
    match parser
        .max_recursion_depth(MAX_DEPTH)
        .error_recovery_limit(1)
        .parse_with_source_info(text)
    {
        Ok((tree, places)) => Converter { text, places }.convert(&tree),
        Err(failure) => Err(syntax_error(text, &failure.errors)),
    }
}

fn syntax_error(text: &str, errors: &[cel::ParseError]) -> Refusal {
    let refusal = |mark, message| Refusal {
        mark,
        message,
        help: None,
    };
    if errors
        .iter()
        .any(|error| error.msg.to_lowercase().contains("recursion"))
    {
        return refusal(
            0..text.len(),
            format!("the expression is nested more than {MAX_DEPTH} levels deep"),
        );
    }
    let telling =
        |error: &&cel::ParseError| error.pos.0 > 0 && !error.msg.contains("recovery attempt");
    let Some(error) = errors.iter().find(telling) else {
        return refusal(0..text.len(), "this is not a CEL expression".to_owned());
    };
    let (line, column) = (error.pos.0 as usize - 1, error.pos.1.max(1) as usize - 1);
    let line_start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
    let found = text[line_start..].char_indices().nth(column);
    let mark = found.map_or(text.len()..text.len(), |(at, c)| {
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
    refusal(mark, format!("this is not a CEL expression: {cause}"))
}

struct Converter<'t> {
    text: &'t str,
    places: SourceInfo,
}

impl Converter<'_> {
    fn convert(&self, tree: &IdedExpr) -> Result<Expr, Refusal> {
        let token = self
            .places
            .offset_for(tree.id)
            .map(|(first, last)| first as usize..last as usize + 1);
        let mut mark: Mark = token
            .filter(|mark| self.text.get(mark.clone()).is_some())
            .unwrap_or(0..self.text.len());
        let refuse = |message: &str, help| {
            Err(Refusal {
                mark: mark.clone(),
                message: message.to_owned(),
                help,
            })
        };
        let kind = match &tree.expr {
            ast::Expr::Literal(LiteralValue::Null) => Kind::Null,
            ast::Expr::Literal(LiteralValue::Boolean(value)) => Kind::Bool(**value),
            ast::Expr::Literal(LiteralValue::Int(int)) => Kind::Int(**int),
            ast::Expr::Literal(LiteralValue::Double(double)) => Kind::Double(**double),
            ast::Expr::Literal(LiteralValue::String(text)) => Kind::String(text.inner().to_owned()),
            ast::Expr::Literal(LiteralValue::UInt(_)) => {
                return refuse(
                    "rules have no `uint`",
                    Some("drop the `u`: every integer of a document is an `int`"),
                );
            }
            ast::Expr::Literal(LiteralValue::Bytes(_)) => {
                return refuse("rules have no `bytes`", None);
            }
            ast::Expr::Ident(name) => Kind::Name(name.clone()),
            ast::Expr::List(list) => Kind::List(self.convert_all(&list.elements)?),
            ast::Expr::Map(map) => {
                let entries = map.entries.iter().filter_map(|entry| match &entry.expr {
                    EntryExpr::MapEntry(entry) => Some(entry),
                    EntryExpr::StructField(_) => None,
                });
                Kind::Map(
                    entries
                        .map(|entry| Ok((self.convert(&entry.key)?, self.convert(&entry.value)?)))
                        .collect::<Result<_, _>>()?,
                )
            }
            // The parser marks the dot of a selection and the bracket of a call; we want the names.
            ast::Expr::Select(select) => {
                if let Some(gap) = self.text[mark.end..].find(&select.field) {
                    mark = mark.end + gap..mark.end + gap + select.field.len();
                }
                Kind::Select(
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
                    Kind::Operator(symbol, arguments)
                } else {
                    if let Some(start) = self.text[..mark.start].rfind(&call.func_name) {
                        mark = start..start + call.func_name.len();
                    }
                    Kind::Call {
                        name: call.func_name.clone(),
                        method: call.target.is_some(),
                        arguments,
                    }
                }
            }
            _ => return refuse("rules cannot build messages", None),
        };
        Ok(Expr { kind, mark })
    }

    fn convert_all<'e>(
        &self,
        trees: impl IntoIterator<Item = &'e IdedExpr>,
    ) -> Result<Vec<Expr>, Refusal> {
        trees.into_iter().map(|tree| self.convert(tree)).collect()
    }
}
