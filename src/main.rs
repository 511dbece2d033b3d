//! The `mazebench` command.

fn main() -> std::process::ExitCode {
    mazebench::main()
}
