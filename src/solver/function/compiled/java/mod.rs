//! Compiling Java, with the JDK.

use std::ffi::OsString;

use std::process::Command;

use super::compiler::{Built, GLUE, Job, first_installed};
use super::sources::SourceFile;

/// They make javac start sooner, and speak English.
const COMPILER_FLAGS: [&str; 7] = [
    "-J-XX:TieredStopAtLevel=1",
    "-J-XX:+UseSerialGC",
    "-J-Duser.language=en",
    "-nowarn",
    "-proc:none",
    "-encoding",
    "UTF-8",
];
/// Without the last, an exception that is often thrown loses its line.
const RUNTIME_FLAGS: [&str; 4] =
    ["-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xmx1g", "-XX:-OmitStackTraceInFastThrow"];

pub(super) fn compile(job: &Job) -> Built {
    if first_installed(&["javac"], "-version").is_none() {
        return Err(job.lacks("a JDK, with javac and java"));
    }
    let copies = job.copy_files(|file| opened_up(file, job.adds_imports))?;
    let driver = job.scratch.write("Mazebench.java", include_str!("Mazebench.java"))?;
    let imports =
        if job.adds_imports { "import java.util.*; import mazebench." } else { "import mazebench." };
    let glue =
        job.scratch.write(format!("{GLUE}.java"), &job.glue.replacen("import mazebench.", imports, 1))?;
    let package = job.files[0].names_after("package").pop().unwrap_or_default();
    let mut javac = Command::new("javac");
    javac.args(COMPILER_FLAGS).args(["-d", ".", "-cp", "."]);
    job.run(javac.args(copies).arg(driver).arg(glue))?;

    let glue_class = package.iter().map(|name| format!("{name}.")).collect::<String>() + GLUE;
    let mut command: Vec<OsString> = vec!["java".into(), "-Djava.awt.headless=true".into()];
    command.extend(RUNTIME_FLAGS.map(OsString::from));
    command.extend([
        "-cp".into(),
        job.scratch.path.clone().into(),
        "mazebench.Mazebench".into(),
        glue_class.into(),
    ]);
    Ok(command)
}

/// Nothing is private in the copy, so that the glue can call it. Every line keeps its number.
fn opened_up(file: &SourceFile, adds_imports: bool) -> String {
    let mut text = file.text.clone();
    let is_named_rightly =
        file.types().any(|(_, name)| file.path.file_stem().is_some_and(|stem| stem == name));
    for [token, next, third] in file.tokens.array_windows() {
        // The glue may have to give a field a new grid.
        let is_final_container =
            token.text == "final" && ["[", "<"].contains(&&*third.text) && next.text != "class";
        // A public class must have its file's name, which a file that was handed in has often lost.
        let is_misnamed =
            token.text == "public" && !is_named_rightly && ["class", "final"].contains(&&*next.text);
        if token.text == "private" || is_misnamed || is_final_container {
            text.replace_range(token.offset..token.offset + token.text.len(), &" ".repeat(token.text.len()));
        }
    }
    if adds_imports {
        let end_of_package =
            file.tokens.iter().find(|token| token.text == ";").filter(|_| file.has("package"));
        text.insert_str(end_of_package.map_or(0, |token| token.offset + 1), "import java.util.*; ");
    }
    text
}
