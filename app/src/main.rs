use std::process::ExitCode;

fn main() -> ExitCode {
    borscope::command_line::main()
}
