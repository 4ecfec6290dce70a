//! The resource `Backup`, with types that are generated from its definition.

#![cfg(feature = "cluster")]

use std::path::Path;
use std::time::Duration;

use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use kube::api::{ListParams, Patch, PatchParams};
use kube::config::{KubeConfigOptions, Kubeconfig};
use kube::{Api, Client, Config};
use schemabind::Contract;

include!(concat!(env!("OUT_DIR"), "/schemabind/mod.rs"));

pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// Installs the definition in the cluster that `kubeconfig` names, and waits until it is served.
pub async fn install(kubeconfig: &Path) -> Outcome<Api<backup::Backup>> {
    let kubeconfig = Kubeconfig::read_from(kubeconfig)?;
    let config = Config::from_custom_kubeconfig(kubeconfig, &KubeConfigOptions::default()).await?;
    let client = Client::try_from(config)?;

    let definition = Patch::Apply(schemabind::Value::from_yaml(include_str!(
        "../backup.crd.yaml"
    ))?);
    let definitions = Api::<CustomResourceDefinition>::all(client.clone());
    definitions
        .patch(
            "backups.example.com",
            &PatchParams::apply("backups"),
            &definition,
        )
        .await?;

    let backups = Api::default_namespaced(client);
    for _ in 0..100 {
        if backups.list(&ListParams::default()).await.is_ok() {
            return Ok(backups);
        }
        tokio::time::sleep(Duration::from_millis(100)).await;
    }
    Err("the server does not serve backups".into())
}
