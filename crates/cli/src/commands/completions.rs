use anyhow::Result;
use clap::{Args, Command};
use clap_complete::Shell;

use crate::terminal::print_exactly;

/// Print the script that completes commands and options in a shell
#[derive(Args)]
#[command(after_help = "\
Examples:
  source <(skillpeek completions bash)      In ~/.bashrc; the same with zsh in ~/.zshrc
  skillpeek completions fish > ~/.config/fish/completions/skillpeek.fish")]
pub struct Options {
    shell: Shell,
}

pub fn run(options: &Options, mut command: Command) -> Result<()> {
    let (name, mut script) = (command.get_name().to_owned(), Vec::new());
    clap_complete::generate(options.shell, &mut command, name, &mut script);
    print_exactly(&script)
}
