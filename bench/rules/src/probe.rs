//! Reaches the tape that a rule runs on, so that the rule can be timed apart from reading.

use std::cell::Cell;
use std::hint::black_box;

use schemabind::Contract;
use schemabind::private::{Binding, Builder, Node, Occasion, Wire};
use serde_json::Value;

use crate::{Subject, nanoseconds};

thread_local! {
    static SUBJECT: Cell<Option<Subject>> = const { Cell::new(None) };
    static MEASURED: Cell<Option<f64>> = const { Cell::new(None) };
}

/// A `T` with one more rule, [`measure`].
struct Probe<T>(T);

impl<T: Wire> Wire for Probe<T> {
    fn begin(node: Node) -> Self {
        Self(node.read())
    }

    fn write(&self, out: &mut Builder) {
        self.0.write(out);
    }
}

impl<T: Contract> Contract for Probe<T> {
    type Context = T::Context;
    const BINDING: Binding = Binding {
        check: |root| (T::BINDING.check)(root) && root.rules(measure),
        ..T::BINDING
    };
}

fn measure<'a>(root: Node<'a>, occasion: Occasion<'a>) {
    let subject = SUBJECT.take().unwrap();
    let steps = subject.pointer().split('/').skip(1);
    let place = steps.fold(root, |node, step| {
        node.children()
            .find(|child| step == "0" || child.key() == step)
            .unwrap()
    });
    let occasion = Occasion {
        warnings: subject.warning,
        ..occasion
    };
    MEASURED.set(Some(nanoseconds(|| {
        black_box(subject.rule)(place, occasion)
    })));
}

/// The nanoseconds that the subject's rule takes on a document, which must pass it.
pub fn time<T: Contract>(subject: Subject, document: &Value, context: &Value) -> f64 {
    SUBJECT.set(Some(subject));
    let probe = Probe(T::from_value(document).unwrap());
    probe
        .validate_in(&T::Context::from_value(context).unwrap())
        .unwrap();
    MEASURED.take().unwrap()
}
