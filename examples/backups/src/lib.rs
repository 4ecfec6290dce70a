//! A controller for the resource `Backup`, with types that are generated from its definition.

#![cfg(feature = "cluster")]

use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{Condition, Time};
use k8s_openapi::jiff::Timestamp;
use k8s_openapi::serde_json::json;
use kube::api::{Patch, PatchParams};
use kube::runtime::controller::{Action, Controller};
use kube::runtime::wait::{await_condition, conditions};
use kube::runtime::watcher;
use kube::{Api, Client, CustomResourceExt, Resource, ResourceExt};

use backup::{Backup, BackupStatus, BackupTier};

include!(concat!(env!("OUT_DIR"), "/schemabind/mod.rs"));

pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// The name under which the server records the fields that this program owns.
const MANAGER: &str = "backups";

/// Applies a definition of backups, and waits until it is served.
pub async fn install(client: &Client, definition: CustomResourceDefinition) -> Outcome {
    let definitions = Api::<CustomResourceDefinition>::all(client.clone());
    let name = Backup::crd_name();
    let apply = PatchParams::apply(MANAGER).force();
    definitions
        .patch(name, &apply, &Patch::Apply(definition))
        .await?;
    let served = await_condition(definitions, name, conditions::is_crd_established());
    tokio::time::timeout(Duration::from_secs(30), served).await??;
    Ok(())
}

/// Watches all backups, and keeps the condition `Ready` of each up to date. It never returns.
pub async fn run(client: Client) {
    let retry = |_, _: &kube::Error, _| Action::requeue(Duration::from_secs(5));
    Controller::new(Api::all(client.clone()), watcher::Config::default())
        .run(reconcile, retry, Arc::new(client))
        .for_each(async |outcome| {
            if let Err(error) = outcome {
                eprintln!("{error:?}");
            }
        })
        .await;
}

async fn reconcile(backup: Arc<Backup>, client: Arc<Client>) -> kube::Result<Action> {
    let status = BackupStatus {
        conditions: Some(vec![readiness(&backup)]),
        ..BackupStatus::default()
    };
    let patch = json!({
        "apiVersion": Backup::api_version(&()),
        "kind": Backup::kind(&()),
        "status": status,
    });
    let namespace = backup.namespace().unwrap_or_default();
    let apply = PatchParams::apply(MANAGER).force();
    Api::<Backup>::namespaced(Client::clone(&client), &namespace)
        .patch_status(&backup.name_any(), &apply, &Patch::Apply(patch))
        .await?;
    Ok(Action::await_change())
}

fn readiness(backup: &Backup) -> Condition {
    let (status, reason, message) = match &*backup.spec.tier_or_default() {
        // The server keeps what an earlier definition allowed, so the type has a place for it.
        BackupTier::Other(tier) => ("False", "UnknownTier", format!("there is no tier {tier}")),
        tier => {
            let every = backup.spec.every_or_default();
            ("True", "Scheduled", format!("a {tier} copy every {every}"))
        }
    };
    // A new time on each pass would change the object, and so cause another pass.
    let conditions = backup.status.iter().flat_map(|it| &it.conditions).flatten();
    let mut same = conditions.filter(|it| it.type_ == "Ready" && it.status == status);
    let since = same.next().map(|it| it.last_transition_time.clone());
    Condition {
        type_: "Ready".into(),
        status: status.into(),
        reason: reason.into(),
        message,
        observed_generation: backup.metadata.generation,
        last_transition_time: since.unwrap_or_else(|| Time(Timestamp::now())),
    }
}
