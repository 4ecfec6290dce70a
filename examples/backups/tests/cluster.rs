//! Runs against the API server that `tests/api_server/run` starts, and against no other.

use std::path::PathBuf;
use std::process::Command;

use backups::Outcome;
use backups::backup::{Backup, BackupSpec, BackupStatus, BackupTarget, BackupTier};
use fastrand::Rng;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::Condition;
use kube::api::{DeleteParams, DynamicObject, ObjectMeta, PostParams};
use kube::core::ApiResource;
use kube::{Api, Error};
use schemabind::Contract;
use serde_json::{Value, json};

fn kubeconfig() -> PathBuf {
    let folder = std::env::var_os("API_SERVER_FOLDER");
    PathBuf::from(folder.expect("run this test under tests/api_server/run")).join("kubeconfig")
}

#[test]
fn the_program_creates_reads_and_updates() -> Outcome {
    let output = Command::new(env!("CARGO_BIN_EXE_backups"))
        .arg(kubeconfig())
        .output()?;
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8(output.stderr)?
    );
    let printed = String::from_utf8(output.stdout)?;
    let [created, refused, updated] = printed.lines().collect::<Vec<_>>()[..] else {
        panic!("{printed}")
    };
    assert_eq!(
        created,
        r#"created: {"volume":"data","every":"24h","tier":"Hot"}"#
    );
    assert!(
        refused.starts_with("refused: /spec/volume") && refused.contains("is immutable"),
        "{refused}"
    );
    assert_eq!(
        updated,
        r#"updated: {"volume":"data","every":"24h","tier":"Cold"}"#
    );
    Ok(())
}

/// A spec that may be invalid, and the same as JSON, since an invalid one cannot be written.
fn random_spec(rng: &mut Rng) -> (BackupSpec, Value) {
    let mut spec = BackupSpec::new(if rng.u8(..8) == 0 { "logs" } else { "data" });
    spec.every = rng
        .choice([None, Some("1h"), Some("2 days")])
        .flatten()
        .map(Into::into);
    spec.tier = rng
        .choice([None, Some(BackupTier::Hot), Some(BackupTier::Cold)])
        .flatten();
    spec.key_name = (rng.u8(..4) > 0).then(|| "key".into());
    let mut targets = Vec::new();
    for _ in 0..rng.usize(..3) {
        let mut target = BackupTarget::new(rng.choice(["a", "b", "c"]).unwrap());
        target.copies = rng.choice([None, Some(2), Some(4), Some(6)]).flatten();
        targets.push(target);
    }
    let written: Vec<_> = targets
        .iter()
        .map(|it| json!({"name": it.name, "copies": it.copies}))
        .collect();
    spec.targets = Some(targets);
    // The server drops the nulls.
    let json = json!({"volume": spec.volume, "every": spec.every, "tier": spec.tier, "keyName": spec.key_name, "targets": written});
    (spec, json)
}

/// `None` if the server finds the object invalid.
fn accepted(answer: kube::Result<DynamicObject>) -> Outcome<Option<DynamicObject>> {
    match answer {
        Err(Error::Api(status)) if status.code == 422 => Ok(None),
        answer => Ok(Some(answer?)),
    }
}

#[tokio::test]
async fn the_server_and_the_types_agree_on_random_creations_and_updates() -> Outcome {
    let typed = backups::install(&kubeconfig()).await?;
    let resource = ApiResource::erase::<Backup>(&());
    let untyped = Api::<DynamicObject>::default_namespaced_with(typed.into_client(), &resource);
    let dry_run = PostParams {
        dry_run: true,
        ..PostParams::default()
    };
    let backup = |spec| {
        Backup::new(
            ObjectMeta {
                name: Some("random".into()),
                ..ObjectMeta::default()
            },
            spec,
        )
    };

    let mut rng = Rng::with_seed(1);
    let mut updates = [0, 0];
    for _ in 0..60 {
        let (old, old_json) = random_spec(&mut rng);
        let old = backup(old);
        let object = DynamicObject::new("random", &resource).data(json!({"spec": old_json}));
        let stored = accepted(untyped.create(&PostParams::default(), &object).await)?;
        assert_eq!(
            old.validate().is_ok(),
            stored.is_some(),
            "creating {old_json}"
        );
        let Some(mut stored) = stored else { continue };

        for _ in 0..10 {
            let (new, new_json) = random_spec(&mut rng);
            stored.data = json!({"spec": new_json});
            let is_accepted =
                accepted(untyped.replace("random", &dry_run, &stored).await)?.is_some();
            let ours = backup(new).validate_update(&old);
            assert_eq!(
                ours.is_ok(),
                is_accepted,
                "from {old_json} to {new_json}: {ours:?}"
            );
            updates[usize::from(is_accepted)] += 1;
        }
        untyped.delete("random", &DeleteParams::default()).await?;
    }
    assert!(updates.iter().all(|count| *count > 50), "{updates:?}");
    Ok(())
}

#[test]
fn a_condition_is_the_one_of_k8s_openapi() -> Outcome {
    let text = r#"{"conditions":[{"lastTransitionTime":"2024-01-01T00:00:00Z","message":"","reason":"Done","status":"True","type":"Ready"}]}"#;
    let status = BackupStatus::from_json(text)?;
    let conditions: &[Condition] = status.conditions.as_deref().unwrap_or_default();
    assert_eq!(conditions[0].type_, "Ready");
    assert_eq!(status.to_json()?, text);
    Ok(())
}
