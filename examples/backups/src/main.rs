//! Creates a backup, reads it, updates it and deletes it again.

use std::path::PathBuf;

use backups::Outcome;
use backups::backup::{Backup, BackupSpec, BackupTier};
use kube::api::{DeleteParams, ObjectMeta, PostParams};
use schemabind::Contract;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Outcome {
    let kubeconfig = std::env::args_os()
        .nth(1)
        .ok_or("usage: backups KUBECONFIG")?;
    let api = backups::install(&PathBuf::from(kubeconfig)).await?;

    let metadata = ObjectMeta {
        name: Some("nightly".into()),
        ..ObjectMeta::default()
    };
    let backup = Backup::new(metadata, BackupSpec::new("data"));
    api.create(&PostParams::default(), &backup).await?;

    let stored = api.get("nightly").await?;
    println!("created: {}", stored.spec.to_json()?);

    // The server would refuse this change. The type knows that without asking it.
    let mut moved = stored.clone();
    moved.spec.volume = "logs".into();
    if let Err(error) = moved.validate_update(&stored) {
        println!("refused: {error}");
    }

    let mut archived = stored.clone();
    archived.spec.tier = Some(BackupTier::Cold);
    archived.validate_update(&stored)?;
    let updated = api
        .replace("nightly", &PostParams::default(), &archived)
        .await?;
    println!("updated: {}", updated.spec.to_json()?);

    api.delete("nightly", &DeleteParams::default()).await?;
    Ok(())
}
