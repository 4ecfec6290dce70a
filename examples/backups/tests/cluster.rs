//! Runs against the API server that `tests/api_server/run` starts, and against no other.

use std::path::PathBuf;
use std::process::Stdio;
use std::time::Duration;

use backups::Outcome;
use backups::backup::{Backup, BackupPrepare, BackupStatus};
use fastrand::Rng;
use k8s_openapi::api::core::v1::Container;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::Condition;
use kube::api::{DeleteParams, DynamicObject, ListParams, PostParams};
use kube::config::{KubeConfigOptions, Kubeconfig};
use kube::core::object::{HasSpec, HasStatus};
use kube::runtime::wait::await_condition;
use kube::{Api, Client, Config, CustomResourceExt, Error, ResourceExt};
use schemabind::Contract;
use serde_json::{Value, json};
use tokio::process::Command;
use tokio::sync::{Mutex, MutexGuard};

const DRY_RUN: PostParams = PostParams {
    dry_run: true,
    field_manager: None,
};

/// The server, for one test at a time, since each changes the definition.
struct Cluster {
    kubeconfig: PathBuf,
    client: Client,
    objects: Api<DynamicObject>,
    _turn: MutexGuard<'static, ()>,
}

impl Cluster {
    /// A cluster without backups, whose definition allows any value of the right type.
    async fn loose() -> Outcome<Self> {
        static TURN: Mutex<()> = Mutex::const_new(());
        let folder = std::env::var_os("API_SERVER_FOLDER");
        let kubeconfig = PathBuf::from(folder.expect("run this test under tests/api_server/run"))
            .join("kubeconfig");
        let written = Kubeconfig::read_from(&kubeconfig)?;
        let config = Config::from_custom_kubeconfig(written, &KubeConfigOptions::default()).await?;
        let client = Client::try_from(config)?;
        let cluster = Self {
            _turn: TURN.lock().await,
            objects: Api::default_namespaced_with(client.clone(), &Backup::api_resource()),
            kubeconfig,
            client,
        };
        let mut definition = serde_json::to_value(Backup::crd())?;
        loosen(
            &mut definition["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["spec"],
        );
        backups::install(&cluster.client, serde_json::from_value(definition)?).await?;
        cluster.await_definition(true).await?;
        let (delete, all) = (DeleteParams::default(), ListParams::default());
        cluster.objects.delete_collection(&delete, &all).await?;
        Ok(cluster)
    }

    async fn tighten(&self) -> Outcome {
        backups::install(&self.client, Backup::crd()).await?;
        self.await_definition(false).await
    }

    /// The server takes a moment to judge by a new definition.
    async fn await_definition(&self, is_loose: bool) -> Outcome {
        let probe = object("probe", json!({"volume": "data", "tier": "Archive"}));
        for _ in 0..300 {
            let verdict = accepted(self.objects.create(&DRY_RUN, &probe).await);
            if verdict.is_ok_and(|it| it.is_some() == is_loose) {
                return Ok(());
            }
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
        Err("the server keeps its old definition".into())
    }

    async fn store(&self, name: &str, spec: Value) -> kube::Result<DynamicObject> {
        let object = object(name, spec);
        self.objects.create(&PostParams::default(), &object).await
    }
}

fn loosen(schema: &mut Value) {
    let Some(keywords) = schema.as_object_mut() else {
        return;
    };
    let is_kept = |key: &str| ["type", "properties", "items", "default"].contains(&key);
    keywords.retain(|key, _| is_kept(key));
    keywords.get_mut("items").into_iter().for_each(loosen);
    let properties = keywords
        .get_mut("properties")
        .and_then(Value::as_object_mut);
    properties
        .into_iter()
        .flat_map(|it| it.values_mut())
        .for_each(loosen);
}

fn object(name: &str, spec: Value) -> DynamicObject {
    DynamicObject::new(name, &Backup::api_resource()).data(json!({"spec": spec}))
}

/// `None` if the server finds the object invalid.
fn accepted(answer: kube::Result<DynamicObject>) -> Outcome<Option<DynamicObject>> {
    match answer {
        Err(Error::Api(status)) if status.code == 422 => Ok(None),
        answer => Ok(Some(answer?)),
    }
}

#[tokio::test]
async fn the_controller_serves_a_backup_that_its_definition_now_refuses() -> Outcome {
    let cluster = Cluster::loose().await?;
    let outdated =
        json!({"volume": "logs", "tier": "Archive", "targets": [{"name": "a", "copies": 0}]});
    cluster.store("outdated", outdated).await?;

    let _controller = Command::new(env!("CARGO_BIN_EXE_backups"))
        .arg(&cluster.kubeconfig)
        .stdout(Stdio::null())
        .kill_on_drop(true)
        .spawn()?;
    cluster.await_definition(false).await?;
    cluster.store("nightly", json!({"volume": "data"})).await?;

    let backups = Api::<Backup>::default_namespaced(cluster.client.clone());
    for (name, is_valid, message) in [
        ("outdated", false, "there is no tier Archive"),
        ("nightly", true, "a Hot copy every 24h"),
    ] {
        let has_status = |it: Option<&Backup>| it.is_some_and(|it| it.status().is_some());
        let served = await_condition(backups.clone(), name, has_status);
        let backup = tokio::time::timeout(Duration::from_secs(30), served).await??;
        let backup = backup.ok_or("the backup is gone")?;
        assert_eq!(backup.spec().validate().is_ok(), is_valid);
        let conditions = backup.status.and_then(|it| it.conditions);
        let [ready] = &conditions.unwrap_or_default()[..] else {
            panic!("{name} should have one condition")
        };
        assert_eq!(
            (ready.status == "True", &*ready.message),
            (is_valid, message)
        );
    }
    Ok(())
}

/// For each key of a spec, some values. The first two are valid, and a null stands for none.
fn choices() -> [(&'static str, Value); 8] {
    let target = |name, copies: Option<u8>| json!({"name": name, "copies": copies});
    let [a, b] = [target("a", None), target("b", Some(4))];
    let [none, many] = [target("c", Some(0)), target("a", Some(6))];
    [
        ("volume", json!(["data", "data", "logs", "x".repeat(64)])),
        ("every", json!([null, "2 days", "1h", "often"])),
        ("tier", json!([null, "Cold", "Hot", "Archive"])),
        ("keyName", json!(["key", null, "x".repeat(64)])),
        (
            "exclude",
            json!([null, ["/tmp"], ["tmp"], ["tmp", "/var"], ["/var", "tmp"]]),
        ),
        (
            "days",
            json!([null, [1, 2], [2, 9], [9, 2], [9, 3], [1, 1], [2, 2]]),
        ),
        (
            "retention",
            json!([
                null,
                {"weeks": 4},
                {"weeks": 60},
                {"weeks": 60, "reason": "law"},
                {"count": 0},
                {"count": 0, "reason": "test"},
                {"count": 0, "isLocked": true},
                {"weeks": 60, "count": 0},
                {"weeks": 4, "count": 0}
            ]),
        ),
        (
            "targets",
            json!([
                [],
                [a, b],
                [a, none],
                [none, a],
                [none, b],
                [many],
                [many, b],
                [a, a],
                [b, b]
            ]),
        ),
    ]
}

/// Gives each key a new value with a chance of `changed`, and a valid one with a chance of `valid`.
fn vary(spec: &mut Value, changed: f32, valid: f32, rng: &mut Rng) {
    for (key, values) in choices() {
        let all = values.as_array().map_or(0, Vec::len);
        let count = if rng.f32() < valid { 2 } else { all };
        if rng.f32() < changed {
            spec[key] = values[rng.usize(..count)].clone();
        }
    }
}

fn typed(object: &DynamicObject) -> Outcome<Backup> {
    Ok(Backup::from_json(serde_json::to_string(object)?)?)
}

#[tokio::test]
async fn the_server_and_the_types_agree_on_random_creations_and_updates() -> Outcome {
    let cluster = Cluster::loose().await?;
    let mut rng = Rng::with_seed(1);
    let mut stored = Vec::new();
    for number in 0..60 {
        let mut spec = json!({});
        vary(&mut spec, 1.0, 0.7, &mut rng);
        stored.push(cluster.store(&format!("b{number}"), spec).await?);
    }
    cluster.tighten().await?;

    // How many updates were refused, were valid, and passed only because the fault was there before.
    let mut seen = [0; 3];
    for old in stored {
        let old = cluster.objects.get(&old.name_any()).await?;
        for _ in 0..10 {
            let mut new = old.clone();
            vary(&mut new.data["spec"], 0.2, 0.4, &mut rng);
            let (from, to) = (&old.data["spec"], &new.data["spec"]);

            let fresh = object("fresh", to.clone());
            let is_valid = accepted(cluster.objects.create(&DRY_RUN, &fresh).await)?.is_some();
            assert_eq!(typed(&fresh)?.validate().is_ok(), is_valid, "creating {to}");

            let answer = cluster
                .objects
                .replace(&old.name_any(), &DRY_RUN, &new)
                .await;
            let is_accepted = accepted(answer)?.is_some();
            let ours = typed(&new)?.validate_update(&typed(&old)?);
            assert_eq!(ours.is_ok(), is_accepted, "from {from} to {to}: {ours:?}");
            seen[usize::from(is_accepted) + usize::from(is_accepted && !is_valid)] += 1;
        }
    }
    assert!(seen.iter().all(|count| *count > 50), "{seen:?}");
    Ok(())
}

#[tokio::test]
async fn the_server_and_the_types_agree_on_each_change_of_one_key() -> Outcome {
    let cluster = Cluster::loose().await?;
    let mut stored = Vec::new();
    for (key, values) in choices() {
        let values = values.as_array().cloned().unwrap_or_default();
        for value in &values {
            let mut spec = json!({"volume": "data"});
            spec[key] = value.clone();
            let name = format!("b{}", stored.len());
            stored.push((cluster.store(&name, spec).await?, key, values.clone()));
        }
    }
    cluster.tighten().await?;

    let mut wrong = Vec::new();
    for (old, key, values) in stored {
        for value in values {
            let mut new = old.clone();
            new.data["spec"][key] = value;
            let name = old.name_any();
            let theirs = accepted(cluster.objects.replace(&name, &DRY_RUN, &new).await)?;
            let ours = typed(&new)?.validate_update(&typed(&old)?);
            if ours.is_ok() != theirs.is_some() {
                wrong.push(format!("from {} to {}: {ours:?}", old.data, new.data));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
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

#[test]
fn a_copied_container_becomes_the_one_of_k8s_openapi_and_back() -> Outcome {
    let copied = BackupPrepare::from_json(r#"{"name":"flush","args":["--all"]}"#)?;
    let container: Container = serde_json::from_str(&copied.to_json()?)?;
    assert_eq!(container.args, Some(vec!["--all".to_owned()]));
    assert_eq!(
        BackupPrepare::from_json(serde_json::to_vec(&container)?)?,
        copied
    );
    Ok(())
}
