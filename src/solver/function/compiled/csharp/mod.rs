//! Compiling C#, with the .NET SDK or else with Mono.

mod access;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;

use super::compiler::{BuildError, Built, GLUE, Job, first_installed};
use crate::error::Error;

const NO_SUCH_LIBRARY: &str = "CS0006";
const USUAL_IMPORTS: &str =
    "using System; using System.Collections.Generic; using System.IO; using System.Linq; ";

pub(super) fn compile(job: &Job) -> Built {
    if let Some(engine) = ["UnityEngine", "Godot"].into_iter().find(|engine| job.files[0].has(engine)) {
        let file = job.files[0].path.display();
        let remedy = "Copy the search into a file that uses only the standard library, and check that";
        return Err(Error::new(format!(
            "{file}: it uses {engine}, which exists only inside its editor. {remedy}"
        ))
        .into());
    }
    let imports = if job.adds_imports { USUAL_IMPORTS } else { "" };
    let mut files = job.copy_files(|file| format!("{imports}{}", access::opened_up(file)))?;
    files.push(job.scratch.write("Mazebench.cs", include_str!("Mazebench.cs"))?);
    files.push(job.scratch.write(format!("{GLUE}.cs"), &format!("{imports}{}", job.glue))?);
    // Mono knows C# only up to version 7.
    match dotnet_version() {
        Some(version) => with_dotnet(job, version),
        None => with_mono(job, &files),
    }
}

/// The major version of the SDK. A runtime alone has none.
fn dotnet_version() -> Option<u32> {
    let output = Command::new("dotnet").arg("--list-sdks").output().ok()?;
    let sdks = String::from_utf8_lossy(&output.stdout);
    sdks.lines().filter_map(|line| line.split('.').next()?.parse().ok()).max().filter(|&major| major >= 5)
}

fn with_dotnet(job: &Job, version: u32) -> Built {
    let project = include_str!("solver.csproj").replace("VERSION", &version.to_string());
    job.scratch.write("solver.csproj", &project)?;
    // No package is needed, so no server is asked for one.
    job.scratch
        .write("nuget.config", "<configuration><packageSources><clear/></packageSources></configuration>")?;
    let mut dotnet = Command::new("dotnet");
    dotnet.args(["build", "--nologo", "-c", "Release", "-o", "out", "-nodeReuse:false", "-noAutoResponse"]);
    // Files of these names in a folder above ours may be anyone's.
    dotnet.args(["-p:ImportDirectoryBuildProps=false", "-p:ImportDirectoryBuildTargets=false"]);
    dotnet.arg("-p:ImportDirectoryPackagesProps=false");
    job.run(dotnet.env("DOTNET_CLI_TELEMETRY_OPTOUT", "1").env("DOTNET_NOLOGO", "1"))?;
    Ok(vec!["dotnet".into(), job.scratch.path.join("out").join("solver.dll").into()])
}

fn with_mono(job: &Job, files: &[PathBuf]) -> Built {
    let Some(mcs) = first_installed(&["mcs", "mcs.bat"], "--version") else {
        return Err(job.lacks("the .NET SDK, or Mono with mcs"));
    };
    let compile_with = |more: &[OsString]| {
        let mut command = Command::new(mcs);
        command.args(["-optimize+", "-debug", "-unsafe", "-warn:0", "-codepage:utf8", "-langversion:latest"]);
        job.run(command.args(["-main:Mazebench", "-out:solver.exe"]).args(files).args(more))
    };
    let is_used = |library: &&str| job.files.iter().any(|file| file.has(library));
    let libraries = ["Drawing", "Numerics"].into_iter().filter(is_used);
    let mut built =
        compile_with(&libraries.map(|name| format!("-r:System.{name}").into()).collect::<Vec<_>>());
    if matches!(&built, Err(BuildError::InFile(error)) if error.message.contains(NO_SUCH_LIBRARY)) {
        built = compile_with(&[job.scratch.write("Point.cs", include_str!("Point.cs"))?.into()]);
    }
    if let Err(BuildError::InFile(error)) = &mut built {
        error.message += " (by Mono, which knows C# only up to version 7; a newer one needs the .NET SDK)";
    }
    built?;
    let program = job.scratch.path.join("solver.exe");
    Ok(vec!["mono".into(), "--debug".into(), "--gc-params=max-heap-size=1g".into(), program.into()])
}
