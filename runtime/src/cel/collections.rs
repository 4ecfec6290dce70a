//! Lists and maps, whether they are computed or stand in a document.

use std::cell::OnceCell;
use std::rc::Rc;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use super::budget::{self, Held};
use super::{Dynamic, Eval, EvalError};
use crate::tape::{Children, kind};

/// Up to this many items, a scan beats a hash table.
const FEW: usize = 16;

/// Kubernetes' types of list. That of the left operand decides what `==` and `+` do.
#[derive(Clone)]
pub(super) enum ListType<'a> {
    /// An ordinary list, whose order counts.
    Atomic,
    /// The items differ as a whole.
    Set,
    /// The items are objects that differ in the members with these names.
    Map(Rc<List<'a>>),
}

/// A computed list.
pub struct List<'a> {
    pub(super) items: Vec<Dynamic<'a>>,
    pub(super) list_type: ListType<'a>,
    /// The position of the first item of each value. The first search in a long list makes it.
    index: OnceCell<(HashTable<usize>, RandomState)>,
    _held: Held,
}

/// A computed map. Its keys are distinct, and `values[i]` stands under the key at `i`.
pub struct Map<'a> {
    keys: Rc<List<'a>>,
    values: Rc<List<'a>>,
}

impl<'a> List<'a> {
    pub(super) fn new(items: impl IntoIterator<Item = Dynamic<'a>>) -> Rc<Self> {
        Self::of_type(items, ListType::Atomic)
    }

    /// It ends early if the budget does.
    pub(super) fn of_type(
        items: impl IntoIterator<Item = Dynamic<'a>>,
        list_type: ListType<'a>,
    ) -> Rc<Self> {
        let mut held = Held::default();
        let is_paid = |item: &Dynamic| item.visit().and(held.add(item.held_bytes())).is_ok();
        let items = items.into_iter().take_while(is_paid).collect();
        // Even an empty list takes room. An overrun is noted, and fails the next step.
        _ = held.add(size_of::<Self>());
        Rc::new(Self {
            items,
            list_type,
            index: OnceCell::new(),
            _held: held,
        })
    }

    /// The position of the first item that equals `wanted`.
    pub(super) fn position(&self, wanted: &Dynamic) -> Option<usize> {
        if self.items.len() <= FEW {
            return self.items.iter().position(|item| item.equals(wanted));
        }
        let (table, hasher) = self.index.get_or_init(|| self.build_index());
        table
            .find(wanted.digest(hasher), |known| {
                self.items[*known].equals(wanted)
            })
            .copied()
    }

    fn build_index(&self) -> (HashTable<usize>, RandomState) {
        let hasher = RandomState::default();
        let digest = |position: &usize| self.items[*position].digest(&hasher);
        let mut table = HashTable::with_capacity(self.items.len());
        // NaN equals nothing, so it is never found, and many of them would share one bucket.
        for (position, item) in self
            .items
            .iter()
            .enumerate()
            .filter(|(_, item)| item.equals(item))
        {
            let is_it = |known: &usize| self.items[*known].equals(item);
            table
                .entry(digest(&position), is_it, digest)
                .or_insert(position);
        }
        (table, hasher)
    }
}

/// The items of a list, or the keys or the values of a map.
pub(super) enum Elements<'a> {
    Values(Children<'a>),
    Keys(Children<'a>),
    Computed(Rc<List<'a>>, usize),
}

impl<'a> Iterator for Elements<'a> {
    type Item = Dynamic<'a>;

    fn next(&mut self) -> Option<Dynamic<'a>> {
        let element = match self {
            Self::Values(children) => children.next().map(Dynamic::Node),
            Self::Keys(members) => members.next().map(|member| Dynamic::Str(member.key())),
            Self::Computed(list, next) => {
                list.items.get(std::mem::replace(next, *next + 1)).cloned()
            }
        };
        element.filter(|element| element.visit().is_ok())
    }
}

impl<'a> FromIterator<Dynamic<'a>> for Dynamic<'a> {
    fn from_iter<I: IntoIterator<Item = Self>>(items: I) -> Self {
        Self::List(List::new(items))
    }
}

impl<'a> Dynamic<'a> {
    /// The list of `items`.
    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        items.into_iter().collect()
    }

    /// The map of `entries`, unless a key is repeated.
    pub fn map(entries: impl IntoIterator<Item = (Self, Self)>) -> Eval<Self> {
        let (keys, values): (Vec<_>, Vec<_>) = entries.into_iter().unzip();
        let keys = List::new(keys);
        let mut numbered = keys.items.iter().enumerate();
        if numbered.any(|(position, key)| keys.position(key) != Some(position)) {
            return Err(EvalError::Other("a map has a key twice"));
        }
        Ok(Self::Map(Rc::new(Map {
            keys,
            values: List::new(values),
        })))
    }

    pub(super) fn is_list(&self) -> bool {
        matches!(self, Self::List(_)) || matches!(self, Self::Node(node) if node.has(kind::ARRAY))
    }

    pub(super) fn is_map(&self) -> bool {
        matches!(self, Self::Map(_)) || matches!(self, Self::Node(node) if node.has(kind::OBJECT))
    }

    pub(super) fn list_type(&self) -> ListType<'a> {
        match self {
            Self::List(list) => list.list_type.clone(),
            _ => ListType::Atomic,
        }
    }

    pub(super) fn is_unordered(&self) -> bool {
        !matches!(self.list_type(), ListType::Atomic)
    }

    /// The number of its items or entries, if it is a list or a map.
    pub(super) fn count(&self) -> Option<usize> {
        match self {
            Self::List(list) => Some(list.items.len()),
            Self::Map(map) => Some(map.keys.items.len()),
            Self::Node(node) if node.has(kind::ARRAY | kind::OBJECT) => Some(node.len()),
            _ => None,
        }
    }

    /// The items of a list.
    pub(super) fn items(&self) -> Eval<Elements<'a>> {
        match self {
            Self::List(list) => Ok(Elements::Computed(list.clone(), 0)),
            _ => self.node_or("a list")?.to_items().map(Elements::Values),
        }
    }

    /// A list that can be searched in constant time.
    pub(super) fn to_list(&self) -> Eval<Rc<List<'a>>> {
        match self {
            Self::List(list) => Ok(list.clone()),
            _ => Ok(List::new(self.items()?)),
        }
    }

    /// The keys and the values of a map.
    pub(super) fn keys_and_values(&self) -> Eval<(Elements<'a>, Elements<'a>)> {
        if let Self::Map(map) = self {
            return Ok((
                Elements::Computed(map.keys.clone(), 0),
                Elements::Computed(map.values.clone(), 0),
            ));
        }
        let members = self.node_or("a map")?.to_members()?;
        Ok((Elements::Keys(members.clone()), Elements::Values(members)))
    }

    /// The value under `key`, if this is a map that has one.
    pub(super) fn get(&self, key: &Dynamic) -> Option<Self> {
        if let Self::Map(map) = self {
            return map.values.items.get(map.keys.position(key)?).cloned();
        }
        let key = key.to_str().ok()?;
        let object = self.to_node().ok()?;
        budget::spend_on_search(object);
        let mut members = object.members();
        members.find(|member| member.key() == key).map(Self::Node)
    }

    /// The item of a list at `position`, if it has one.
    pub(super) fn item(&self, position: usize) -> Eval<Option<Self>> {
        match self {
            Self::List(list) => Ok(list.items.get(position).cloned()),
            _ => Ok(self.items()?.nth(position)),
        }
    }
}
