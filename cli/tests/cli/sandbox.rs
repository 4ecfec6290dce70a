//! Runs the command in a folder of its own.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

pub struct Sandbox(tempfile::TempDir);

/// What a run printed, and its exit code.
#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap());
        files
            .iter()
            .for_each(|(name, text)| sandbox.write(name, text));
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Runs `git` with the words of `arguments`.
    pub fn git(&self, arguments: &str) -> Run {
        let identity = [
            "user.name=test",
            "user.email=test@example.com",
            "commit.gpgsign=false",
        ];
        let mut command = Command::new("git");
        command.args(identity.iter().flat_map(|setting| ["-c", setting]));
        self.execute(command, "", arguments)
    }

    /// Commits every file, in a repository that is made if there is none.
    pub fn commit(&self) {
        for step in [
            "init --initial-branch main",
            "add --all",
            "commit --message change",
        ] {
            self.git(step).exits(0);
        }
    }

    /// Runs `schemabind` with the words of `arguments`.
    pub fn run(&self, arguments: &str) -> Run {
        self.run_in("", arguments)
    }

    pub fn run_in(&self, folder: &str, arguments: &str) -> Run {
        self.execute(
            Command::new(env!("CARGO_BIN_EXE_schemabind")),
            folder,
            arguments,
        )
    }

    /// Runs `schemabind` with `input` on its standard input.
    pub fn pipe(&self, input: &str, arguments: &str) -> Run {
        self.write("piped", input);
        let mut command = Command::new(env!("CARGO_BIN_EXE_schemabind"));
        command.stdin(fs::File::open(self.path("piped")).unwrap());
        self.execute(command, "", arguments)
    }

    fn execute(&self, mut command: Command, folder: &str, arguments: &str) -> Run {
        let output = command
            .args(arguments.split_whitespace())
            .current_dir(self.path(folder))
            .env_remove("CLICOLOR_FORCE")
            .output()
            .unwrap();
        Run {
            code: output.status.code().expect("a signal ended the command"),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Run {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that neither output holds `text`.
    #[track_caller]
    pub fn omits(self, text: &str) -> Self {
        let all = format!("{}{}", self.stdout, self.stderr);
        assert!(!all.contains(text), "{text:?} is in:\n{all}");
        self
    }

    /// Asserts that one of the two outputs holds `text`.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        let all = format!("{}{}", self.stdout, self.stderr);
        assert!(all.contains(text), "{text:?} is not in:\n{all}");
        self
    }
}
