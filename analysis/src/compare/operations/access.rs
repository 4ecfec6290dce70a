//! Who may call an operation, and where.
//!
//! Operations mostly inherit both, so the id of a finding here names no operation. Its fingerprint
//! covers those that it is about.

use schemabind_model::graph::Origin;
use schemabind_model::graph::operation::{Credential, Security};

use super::{Operations, paired, pointed_at};
use crate::compare::id::digest;
use crate::compare::unread::Meaning::{Choices, Fixed, Harmless, Offer};
use crate::compare::unread::{Meanings, Owner, UNJUDGED, differences};
use crate::compare::wording::exchanged;
use crate::compare::{Finding, Verdict};
use crate::encoding::Side;

const SCHEME: &Meanings = &[
    ("type", Fixed),
    ("in", Fixed),
    ("name", Fixed),
    ("scheme", Fixed),
    ("openIdConnectUrl", Fixed),
    ("oauth2MetadataUrl", Offer),
    ("flows", Offer),
    ("deprecated", Harmless),
    // Swagger 2.0 has one flow, in the scheme itself.
    ("flow", Fixed),
    ("authorizationUrl", Fixed),
    ("tokenUrl", Fixed),
    ("scopes", Offer),
];

const SERVER: &Meanings = &[("variables/*/enum", Choices)];

impl Operations<'_, '_> {
    /// `caller` is the version whose credentials the other must accept.
    pub(super) fn security(&mut self, caller: Side) {
        let both = self.operations().map(|it| &it.security);
        let [passes, passed] = [caller, caller.other()].map(|it| meets(both[it], both[it.other()]));
        if !(passes && passed) {
            let [old, new] = both.map(described);
            let message = format!("the credentials changed from {old} to {new}");
            let change = format!("security {old} {new}");
            let verdict = Verdict::breaking_if(!passes);
            self.report_shared(
                verdict,
                Side::New,
                &both[Side::New].origin,
                &change,
                message,
            );
        }
        let credentials = both.map(|it| it.alternatives.iter().flatten().collect());
        for pair in paired(credentials, |it: &Credential| it.name.clone()).0 {
            let part = format!("the security scheme `{}`", pair[Side::New].name);
            self.shared_unread(&part, pair.map(|it| it.scheme.as_ref()), SCHEME);
        }
    }

    pub(super) fn servers(&mut self) {
        let lists = self.operations().map(|it| it.servers.iter().collect());
        let (pairs, alone) = paired(lists, |it| it.url.clone());
        for pair in pairs {
            let part = format!("the server `{}`", pair[Side::New].url);
            self.shared_unread(&part, pair.map(|it| Some(&it.origin)), SERVER);
        }
        let side = pointed_at(&alone);
        let Some(first) = alone[side].first() else {
            return;
        };
        let shown = |url: &str| if url.is_empty() { "/" } else { url }.to_owned();
        let urls = (alone.each_ref()).map(|all| all.iter().map(|it| shown(&it.url)).collect());
        let mut message = exchanged("server", &urls);
        let is_default = |side: Side| matches!(alone[side][..], [only] if only.url.is_empty());
        let verdict = if alone[self.source].is_empty() {
            Verdict::Compatible
        } else if Side::BOTH.into_iter().any(is_default) {
            // The default is wherever the description is served, which may well be that URL.
            message += UNJUDGED;
            Verdict::Undecided
        } else {
            Verdict::Breaking
        };
        let change = format!("servers {}", digest(&urls.map(|it| digest(&it))));
        self.report_shared(verdict, side, &first.origin, &change, message);
    }

    fn shared_unread(&mut self, part: &str, origins: [Option<&Origin>; 2], meanings: &Meanings) {
        let mut all = differences(origins.map(|it| it.map_or(&[][..], |it| &it.unread)));
        // The other fields of a scheme follow from its type.
        if all.iter().any(|it| it.name == "type") {
            all.retain(|it| it.name == "type");
        }
        for difference in all {
            let owner = Owner {
                key: "",
                ..self.owner(part)
            };
            if let Some(finding) = difference.finding(owner, meanings, self.source) {
                self.add_shared(finding);
            }
        }
    }

    fn report_shared(
        &mut self,
        verdict: Verdict,
        side: Side,
        at: &Origin,
        change: &str,
        message: String,
    ) {
        let module = self.versions[side].owner;
        self.add_shared(module.finding(verdict, (&at.pointer, at.span), ["", change], message));
    }

    fn add_shared(&mut self, finding: Finding) {
        let operation = self.operations()[Side::New];
        self.plan.report(Finding {
            fingerprint: digest(&[&operation.key]),
            schema: Some(operation.name.clone()),
            ..finding
        });
    }
}

/// Whether all who meet one of the requirements `held` also meet one of those `demanded`.
fn meets(held: &Security, demanded: &Security) -> bool {
    held.alternatives.iter().all(|held| {
        let is_held = |demand: &Credential| held.iter().any(|it| covers(it, demand));
        (demanded.alternatives.iter()).any(|demands| demands.iter().all(is_held))
    })
}

/// The name of a scheme is never sent, so an equal scheme under another name is the same.
fn covers(held: &Credential, demand: &Credential) -> bool {
    let are_equal =
        |(one, other): (&Origin, &Origin)| differences([&one.unread, &other.unread]).is_empty();
    let schemes = held.scheme.as_ref().zip(demand.scheme.as_ref());
    (held.name == demand.name || schemes.is_some_and(are_equal))
        && demand.scopes.iter().all(|it| held.scopes.contains(it))
}

/// Such as "`key` or `oauth: read, write`". Ids hold this, so no order of the file shows in it.
fn described(security: &Security) -> String {
    let joined = |mut parts: Vec<String>, separator: &str| {
        parts.sort_unstable();
        parts.join(separator)
    };
    let credential = |it: &Credential| match &it.scopes[..] {
        [] => format!("`{}`", it.name),
        scopes => format!("`{}: {}`", it.name, joined(scopes.to_vec(), ", ")),
    };
    let alternative = |all: &Vec<Credential>| match &all[..] {
        [] => "none".to_owned(),
        all => joined(all.iter().map(credential).collect(), " and "),
    };
    joined(
        security.alternatives.iter().map(alternative).collect(),
        " or ",
    )
}
