use crate::sandbox::Sandbox;

#[test]
fn every_command_has_help_with_examples_and_is_completed() {
    let sandbox = Sandbox::with(&[]);
    let help = sandbox.run("--help").exits(0).stdout;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands: Vec<_> = listed
        .map_while(|line| line.split_whitespace().next())
        .collect();
    assert!(commands.contains(&"completions"), "{help}");
    for command in commands.into_iter().filter(|command| *command != "help") {
        sandbox
            .run(&format!("{command} --help"))
            .exits(0)
            .says("Examples:");
        sandbox.run("completions fish").exits(0).says(command);
    }
}

#[test]
fn a_misspelt_command_cannot_run() {
    Sandbox::with(&[])
        .run("completion bash")
        .exits(2)
        .says("completions");
}
