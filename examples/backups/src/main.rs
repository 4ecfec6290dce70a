//! Installs the definition of `Backup`, and runs its controller.

use backups::Outcome;
use backups::backup::Backup;
use kube::config::{KubeConfigOptions, Kubeconfig};
use kube::{Client, Config, CustomResourceExt};

#[tokio::main(flavor = "current_thread")]
async fn main() -> Outcome {
    // The cluster must be named, so that an example never changes the one that you work with.
    let path = std::env::args_os().nth(1);
    let kubeconfig = Kubeconfig::read_from(path.ok_or("usage: backups KUBECONFIG")?)?;
    let config = Config::from_custom_kubeconfig(kubeconfig, &KubeConfigOptions::default()).await?;
    let client = Client::try_from(config)?;

    backups::install(&client, Backup::crd()).await?;
    backups::run(client).await;
    Ok(())
}
