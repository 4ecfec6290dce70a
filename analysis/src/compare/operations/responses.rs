//! Pairs the responses of an operation by the statuses that they are for.

use schemabind_model::graph::Operation;
use schemabind_model::graph::operation::{Response, Status};

use super::{Message, Operations, paired, pointed_at};
use crate::compare::Verdict;
use crate::compare::wording::exchanged;
use crate::encoding::Side;

impl<'s> Operations<'_, 's> {
    pub(super) fn responses(&mut self) {
        let operations = self.operations();
        let (source, target) = (self.source, self.source.other());
        let lists = operations.map(|it| it.responses.iter().collect());
        let (pairs, alone) = paired(lists, |it: &Response| it.status);
        for pair in pairs {
            self.response(pair, true);
        }
        // The statuses of the source that its users can no longer count on.
        let mut lost = alone[source].clone();
        for side in Side::BOTH {
            for &one in &alone[side] {
                // `default` stands for the errors, unless it is all that the users know.
                let may_be_default = !is_2xx(one.status)
                    || side == target && is_success(operations[source], Status::Default);
                let mut others = operations[side.other()].responses.iter();
                let range = others.find(|it| covers(it.status, one.status));
                if let Some(range) =
                    range.filter(|it| may_be_default || it.status != Status::Default)
                {
                    let pair = side.pair(one, range);
                    let is_replaced = alone[side.other()]
                        .iter()
                        .any(|it| it.status == range.status);
                    self.response(pair, is_replaced);
                    lost.retain(|it| it.status != pair[source].status);
                }
            }
        }
        // The answer to a webhook comes from the users, so they may send any of its statuses.
        let users_answer = self.message(Default::default(), false).sender == source;
        lost.retain(|it| users_answer || is_success(operations[source], it.status));
        let is_like_lost = |it: &&Response| {
            let is_good = is_success(operations[target], it.status);
            (lost.iter()).any(|lost| is_success(operations[source], lost.status) == is_good)
        };
        let mut rest = alone;
        let mut successors = Vec::from_iter(rest[target].extract_if(.., |it| is_like_lost(it)));
        rest[source].retain(|it| lost.iter().all(|lost| lost.status != it.status));
        for response in &lost {
            let mut exchange = [Vec::new(), Vec::new()];
            exchange[source].push(*response);
            exchange[target] = std::mem::take(&mut successors);
            let change = format!("has `response {}`", response.status);
            self.statuses(Verdict::Breaking, source, &exchange, &change);
        }
        self.statuses(Verdict::Compatible, pointed_at(&rest), &rest, "statuses");
    }

    /// Reports the responses that are `alone` in each version, at the first in the version `side`.
    fn statuses(
        &mut self,
        verdict: Verdict,
        side: Side,
        alone: &[Vec<&Response>; 2],
        change: &str,
    ) {
        let names = (alone.each_ref()).map(|all| all.iter().map(|it| shown(it.status)).collect());
        if let Some(origin) = alone[side].first().and_then(|it| it.body.origin.as_ref()) {
            self.report(verdict, side, origin, change, exchanged("status", &names));
        }
    }

    /// Unless it `is_relied_on`, one of the two only may take the place of the other.
    fn response(&mut self, pair: [&'s Response; 2], is_relied_on: bool) {
        let mut message = self.message(pair.map(|it| format!("response {}", it.status)), false);
        message.carrier.is_relied_on = is_relied_on;
        let part = format!("the response `{}`", shown(pair[Side::New].status));
        self.body(&message, &part, pair.map(|it| &it.body));
        self.headers(&message, &part, pair);
    }

    fn headers(&mut self, message: &Message, owner: &str, pair: [&'s Response; 2]) {
        let (pairs, alone) = paired(pair.map(|it| it.headers.iter().collect()), |it| it.key());
        for pair in pairs {
            let part = format!("the header `{}` of {owner}", pair[Side::New].name);
            self.required(
                message,
                &part,
                pair.map(|it| it.required),
                &pair[Side::New].origin,
            );
            self.parameter(message, &part, pair);
            let names = message.names.each_ref().map(|it| format!("{it} header"));
            self.value(message, &part, names, pair);
        }
        if !message.carrier.is_relied_on {
            return;
        }
        for exchange in super::parameters::exchanges(alone) {
            let (verdict, side, first) = self.weigh(message, &exchange);
            let names = exchange
                .each_ref()
                .map(|all| all.iter().map(|it| it.key()).collect());
            let sentence = format!("in {owner}, {}", exchanged("header", &names));
            let change = format!(
                "{} headers {}",
                message.names[side],
                names.concat().join(" ")
            );
            self.report(verdict, side, &first.origin, &change, sentence);
        }
    }
}

fn shown(status: Status) -> String {
    status.to_string().replace("xx", "XX")
}

/// Whether `range` stands for `status` among others.
fn covers(range: Status, status: Status) -> bool {
    match (range, status) {
        (Status::Class(class), Status::Code(code)) => code / 100 == class,
        _ => range == Status::Default,
    }
}

fn is_2xx(status: Status) -> bool {
    matches!(status, Status::Code(200..300) | Status::Class(2))
}

/// An operation without a 2xx succeeds in another way, such as a redirection.
fn is_success(operation: &Operation, status: Status) -> bool {
    let is_error = matches!(status, Status::Code(400..) | Status::Class(4..));
    is_2xx(status) || !is_error && !operation.responses.iter().any(|it| is_2xx(it.status))
}
