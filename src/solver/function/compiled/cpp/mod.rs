//! Compiling C++, with GCC or Clang.

use std::path::{Path, PathBuf};
use std::process::Command;

use super::compiler::{Built, GLUE, Job, first_installed};
use super::sources::{is_header, is_same};
use crate::error::InFile;

const FLAGS: [&str; 8] = [
    "-O2",
    "-ffunction-sections",
    "-w",
    "-fpermissive",
    // The glue may call a private method, and fill a private field.
    "-fno-access-control",
    // An index outside a vector then ends the program, where it would give answers by chance.
    "-D_GLIBCXX_ASSERTIONS",
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST",
    "-Dmain=mazebench_unused_main",
];

/// So what only `main` calls need not be there.
const UNUSED_IS_DROPPED: &str =
    if cfg!(target_os = "macos") { "-Wl,-dead_strip" } else { "-Wl,--gc-sections" };

pub(super) fn compile(job: &Job) -> Built {
    let Some(compiler) = first_installed(&["c++", "g++", "clang++"], "--version") else {
        return Err(job.lacks("a C++ compiler, g++ or clang++"));
    };
    let scratch = &job.scratch;
    let copies = job.copy_files(|file| file.text.clone())?;
    scratch.write("mazebench.h", include_str!("mazebench.h"))?;
    // Only GCC has a header of this name, which many files include.
    scratch.write("fallback/bits/stdc++.h", include_str!("usual_headers.h"))?;
    scratch.write("using.h", "using namespace std;\n")?;
    // Visual Studio has every file include one of these, and they are seldom handed in.
    for name in ["pch.h", "stdafx.h"] {
        scratch.write(Path::new("fallback").join(name), "")?;
    }
    let folder = std::path::absolute(&job.files[0].path).in_file(&job.files[0].path)?.with_file_name("");
    let command = || {
        let mut command = Command::new(compiler);
        command.env("TMPDIR", &scratch.path);
        command.args(FLAGS).args([standard(job), "-idirafter", "fallback"]);
        command.arg("-iquote").arg(copies[0].with_file_name("")).arg("-iquote").arg(&folder);
        command.args(["-c", "-include", "mazebench.h"]);
        if job.adds_imports {
            command.args(["-include", "fallback/bits/stdc++.h"]);
        }
        if job.adds_imports && job.files.iter().all(|file| !file.text.contains("#include <")) {
            command.args(["-include", "using.h"]);
        }
        command
    };

    // The user's file comes before the glue. The driver is compiled apart, where no macro of the user's can reach it.
    let glue = scratch.write(format!("{GLUE}.cpp"), job.glue)?;
    job.run(command().arg("-include").arg(&copies[0]).arg(glue).args(["-o", "0.o"]))?;
    let mut link = Command::new(compiler);
    link.env("TMPDIR", &scratch.path);
    for place in compiled_apart(job) {
        job.run(command().arg(&copies[place]).arg("-o").arg(format!("{place}.o")))?;
        link.arg(format!("{place}.o"));
    }
    let driver = scratch.write("driver.cpp", include_str!("driver.cpp"))?;
    let program = scratch.path.join("solver").with_extension(std::env::consts::EXE_EXTENSION);
    job.run(link.args(["0.o", "-w", "-std=gnu++17", UNUSED_IS_DROPPED]).arg(driver).arg("-o").arg(&program))?;
    Ok(vec![program.into()])
}

/// C++20 is slower to compile and takes more names for itself, so a file gets it only if it shows a need.
fn standard(job: &Job) -> &'static str {
    let signs = ["<=>", "ranges", "<span>", "<numbers>", "<format>", ".contains(", "concept "];
    let needs_20 = job.files.iter().any(|file| signs.iter().any(|sign| file.text.contains(sign)));
    if needs_20 { "-std=gnu++2a" } else { "-std=gnu++17" }
}

/// The places of the neighbours that no `#include` brings in.
fn compiled_apart(job: &Job) -> Vec<usize> {
    let included: Vec<PathBuf> = job.files.iter().flat_map(|file| file.includes()).collect();
    let is_apart = |path: &Path| !is_header(path) && !included.iter().any(|other| is_same(other, path));
    (1..job.files.len()).filter(|&place| is_apart(&job.files[place].path)).collect()
}
