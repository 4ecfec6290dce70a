//! `schemabind diff --against`

use std::fs;

use crate::diff::{OLD, SHORTER};
use crate::sandbox::Sandbox;

const SETTINGS: &str = "[schemas.user]\npath = 'user.json'\n";

/// A repository whose crate stands in a subfolder and refers to a file outside that.
fn committed_project() -> Sandbox {
    committed(&[
        (
            "app/schemabind.toml",
            "[schemas.team]\npath = \"team.schema.json\"\n",
        ),
        (
            "app/team.schema.json",
            r#"{"type": "array", "items": {"$ref": "../common/user.json"}}"#,
        ),
        ("common/user.json", OLD),
    ])
}

fn committed(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::with(files);
    sandbox.commit();
    sandbox
}

fn two_crates() -> Sandbox {
    committed(&[
        ("a/schemabind.toml", SETTINGS),
        ("a/user.json", OLD),
        ("b/schemabind.toml", SETTINGS),
        ("b/user.json", SHORTER),
    ])
}

#[test]
fn against_a_revision_it_sees_referenced_files_rules_and_settings() {
    let sandbox = committed_project();
    let diff = || sandbox.run_in("app", "diff --against HEAD");
    diff().exits(0).says("No findings.");
    sandbox.write("common/user.json", SHORTER);
    diff()
        .exits(1)
        .says("user.json:2")
        .says(r#"witness: [{"name":"aaaa"}]"#);
    sandbox.write("common/user.json", OLD);
    sandbox.write(
        "app/team.rules.json",
        r##"{"rules": {"#": [{"id": "once", "unique": {}}]}}"##,
    );
    diff()
        .exits(1)
        .says("the rule `once` was added")
        .says("witness: [{},{}]");
    sandbox.commit();
    sandbox.write(
        "app/schemabind.toml",
        "[schemas.team]\npath = \"team.schema.json\"\nname = \"Crew\"\n",
    );
    sandbox
        .run_in("app", "diff --against HEAD --axis api")
        .exits(0)
        .says("`Team` was removed");
    sandbox
        .run("diff --against HEAD~1 --config app/schemabind.toml")
        .exits(1);
    sandbox
        .run_in("app", "diff --against nowhere")
        .exits(2)
        .says("no revision `nowhere`");
}

#[test]
fn a_removed_schema_breaks_and_an_added_one_does_not() {
    let sandbox = committed_project();
    let alone = sandbox.read("app/schemabind.toml");
    sandbox.write(
        "app/schemabind.toml",
        &format!("{alone}[schemas.user]\npath = \"../common/user.json\"\n"),
    );
    sandbox.run_in("app", "diff --against HEAD").exits(0);
    sandbox.commit();
    sandbox.write("app/schemabind.toml", &alone);
    sandbox
        .run_in("app", "diff --against HEAD")
        .exits(1)
        .says("only the old version has the schema `user`");
}

#[test]
fn an_accepted_finding_passes_and_the_next_edit_does_not() {
    let sandbox = committed_project();
    sandbox.write("common/user.json", SHORTER);
    sandbox
        .run_in("app", "diff --against HEAD --accept agreed")
        .exits(0);
    assert!(
        sandbox
            .read("app/schemabind-accepted.json")
            .contains("`maxLength` 3")
    );
    sandbox
        .run_in("app", "diff --against HEAD")
        .exits(0)
        .says("accepted: agreed");
    sandbox.write("common/user.json", &SHORTER.replace('3', "2"));
    sandbox.run_in("app", "diff --against HEAD").exits(1);
}

#[test]
fn it_follows_a_moved_crate_and_not_its_neighbour() {
    let sandbox = two_crates();
    fs::create_dir(sandbox.path("crates")).unwrap();
    for name in ["a", "b"] {
        fs::rename(sandbox.path(name), sandbox.path(&format!("crates/{name}"))).unwrap();
    }
    sandbox
        .run("diff --against HEAD")
        .exits(0)
        .says("No findings.");
    sandbox.write("crates/a/user.json", SHORTER);
    sandbox
        .run_in("crates/a", "diff --against HEAD")
        .exits(1)
        .says("maxLength");
}

#[test]
fn at_the_top_it_covers_every_project_and_misses_a_deleted_one() {
    let sandbox = two_crates();
    sandbox.write("a/user.json", SHORTER);
    sandbox
        .run("diff --against HEAD")
        .exits(1)
        .says("a/user.json:2");
    sandbox.run("diff --against HEAD --accept agreed").exits(0);
    assert!(sandbox.path("a/schemabind-accepted.json").exists());
    fs::remove_dir_all(sandbox.path("b")).unwrap();
    sandbox
        .run("diff --against HEAD")
        .exits(1)
        .says("only the old version has the schema `user`");
    sandbox.run_in("a", "diff --against HEAD").exits(0);
}

#[test]
fn a_new_project_alone_compares_nothing() {
    let sandbox = two_crates();
    sandbox.write("c/schemabind.toml", SETTINGS);
    sandbox.write("c/user.json", OLD);
    sandbox
        .run("diff --against HEAD")
        .exits(0)
        .says("c/schemabind.toml, which is new");
    sandbox
        .run_in("c", "diff --against HEAD")
        .exits(2)
        .says("nothing was compared");
    sandbox
        .run("diff c/user.json --against HEAD")
        .exits(2)
        .says("nothing was compared");
}

#[test]
fn it_compares_with_the_merge_base() {
    let sandbox = committed(&[("schemabind.toml", SETTINGS), ("user.json", SHORTER)]);
    sandbox.git("branch topic").exits(0);
    sandbox.write("user.json", OLD);
    sandbox.commit();
    sandbox.git("checkout topic").exits(0);
    sandbox
        .run("diff --against main")
        .exits(0)
        .says("No findings.");
}

#[test]
fn it_takes_a_single_file_even_after_a_move() {
    let sandbox = committed(&[
        ("api/list.json", r#"{"items": {"$ref": "user.json"}}"#),
        ("api/user.json", OLD),
    ]);
    sandbox.run("diff api/list.json --against HEAD").exits(0);
    fs::rename(sandbox.path("api"), sandbox.path("v1")).unwrap();
    sandbox.write("v1/user.json", SHORTER);
    sandbox
        .run("diff v1/list.json --against HEAD")
        .exits(1)
        .says(r#"[{"name":"aaaa"}]"#);
    sandbox
        .run("diff v1/user.json --against HEAD --at /properties/name")
        .exits(1)
        .says(r#"witness: "aaaa""#);
}

#[test]
fn a_missing_blob_or_schema_is_an_error() {
    let rules = r##"{"rules": {"#": [{"id": "same", "maxBytes": {"at": "/name", "limit": 9}}]}}"##;
    for lost in ["user.json", "user.rules.json", "schemabind.toml"] {
        let sandbox = committed(&[
            ("schemabind.toml", SETTINGS),
            ("user.json", OLD),
            ("user.rules.json", rules),
        ]);
        let id = sandbox.git(&format!("rev-parse HEAD:{lost}")).stdout;
        fs::remove_file(sandbox.path(&format!(".git/objects/{}/{}", &id[..2], id[2..].trim())))
            .unwrap();
        sandbox
            .run("diff --against HEAD")
            .exits(2)
            .says("git lacks its content");
    }
    let sandbox = two_crates();
    fs::remove_file(sandbox.path("a/user.json")).unwrap();
    sandbox
        .run("diff --against HEAD")
        .exits(2)
        .says("a/user.json");
}

#[cfg(unix)]
#[test]
fn links_are_read_as_the_commit_had_them() {
    let settings = SETTINGS.replace("user.json", "current/user.json");
    let sandbox = Sandbox::with(&[
        ("schemabind.toml", &settings),
        ("v1/user.json", OLD),
        ("v2/user.json", SHORTER),
    ]);
    std::os::unix::fs::symlink("v1", sandbox.path("current")).unwrap();
    sandbox.commit();
    fs::remove_file(sandbox.path("current")).unwrap();
    std::os::unix::fs::symlink("v2", sandbox.path("current")).unwrap();
    sandbox
        .run("diff --against HEAD")
        .exits(1)
        .says("maxLength");
}

#[cfg(unix)]
#[test]
fn it_works_in_a_hook_in_a_linked_worktree() {
    use std::os::unix::fs::PermissionsExt;

    let sandbox = two_crates();
    let command = env!("CARGO_BIN_EXE_schemabind");
    let hook = ".git/hooks/pre-commit";
    sandbox.write(
        hook,
        &format!("#!/bin/sh\ncd a && exec '{command}' diff --against HEAD\n"),
    );
    fs::set_permissions(sandbox.path(hook), fs::Permissions::from_mode(0o755)).unwrap();
    sandbox.git("worktree add linked").exits(0);
    sandbox.write("linked/a/user.json", SHORTER);
    sandbox
        .git("-C linked commit --all --message tighten")
        .exits(1)
        .says("maxLength");
}

#[test]
fn a_folder_of_schemas_is_listed_as_the_commit_had_it() {
    let sandbox = committed(&[
        ("schemabind.toml", "[schemas.all]\npath = 'api'\n"),
        ("api/a.json", OLD),
        ("api/more/b.json", OLD),
    ]);
    sandbox
        .run("diff --against HEAD --fail-on api")
        .exits(0)
        .says("No findings.");
    sandbox.write("api/more/b.json", SHORTER);
    sandbox
        .run("diff --against HEAD")
        .exits(1)
        .says("api/more/b.json:2");
    fs::remove_file(sandbox.path("api/more/b.json")).unwrap();
    sandbox
        .run("diff --against HEAD")
        .exits(1)
        .says("only the old version has the schema `all::more::b`");
}

#[test]
fn a_run_on_one_schema_does_not_call_the_accepted_findings_of_another_stale() {
    let settings = format!("{SETTINGS}[schemas.other]\npath = 'other.json'\n");
    let sandbox = committed(&[
        ("schemabind.toml", &settings),
        ("user.json", OLD),
        ("other.json", OLD),
    ]);
    sandbox.write("user.json", SHORTER);
    sandbox.run("diff --against HEAD --accept agreed").exits(0);
    sandbox
        .run("diff other.json --against HEAD")
        .exits(0)
        .omits("stale");
    sandbox.write("user.json", OLD);
    sandbox.run("diff --against HEAD").exits(0).says("stale");
}
