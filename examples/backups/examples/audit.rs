//! The program on the manual's page about controllers. It changes your current cluster.

use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use kube::api::{Patch, PatchParams};
use kube::runtime::wait::{await_condition, conditions};
use kube::{Api, Client, CustomResourceExt, ResourceExt};
use schemabind::Contract;
use schemas::backup::Backup;

#[tokio::main]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let client = Client::try_default().await?;
    let definitions = Api::<CustomResourceDefinition>::all(client.clone());
    let (name, apply) = (Backup::crd_name(), PatchParams::apply("audit"));
    let definition = Patch::Apply(Backup::crd());
    definitions.patch(name, &apply, &definition).await?;
    await_condition(definitions, name, conditions::is_crd_established()).await?;

    for backup in Api::<Backup>::all(client).list(&Default::default()).await? {
        if let Err(error) = backup.validate() {
            println!("{}: {error}", backup.name_any());
        }
    }
    Ok(())
}

pub mod schemas {
    include!(concat!(env!("OUT_DIR"), "/schemabind/mod.rs"));
}
