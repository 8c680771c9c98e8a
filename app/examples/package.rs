//! Builds the release archive for this system: `cargo run --example package`.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs::File;
use std::path::Path;
use std::process::Command;

use zip::write::SimpleFileOptions;

fn main() -> anyhow::Result<()> {
    let project = Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("the crate is in a workspace");
    let target = project.join(std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()));
    let built = Command::new(env!("CARGO"))
        .args(["build", "--release", "--locked", "--target-dir"])
        .arg(&target)
        .current_dir(project)
        .status()?;
    anyhow::ensure!(built.success(), "the build failed");
    let name = format!("borscope-{}-{OS}-{ARCH}", env!("CARGO_PKG_VERSION"));
    let path = target.join(format!("{name}.zip"));
    let mut archive = zip::ZipWriter::new(File::create(&path)?);
    let mut add = |inside: &str, file: &Path, permissions| {
        archive.start_file(format!("{name}/{inside}"), SimpleFileOptions::default().unix_permissions(permissions))?;
        anyhow::Ok(std::io::copy(&mut File::open(file)?, &mut archive)?)
    };
    add(&format!("borscope{EXE_SUFFIX}"), &target.join(format!("release/borscope{EXE_SUFFIX}")), 0o755)?;
    let parts = ["README.md", "CHANGELOG.md", "LICENSE", "docs", "sample-projects"];
    for entry in parts.into_iter().flat_map(|part| walkdir::WalkDir::new(project.join(part)).sort_by_file_name()) {
        let file = entry?.into_path();
        if file.is_file() {
            add(&file.strip_prefix(project)?.to_string_lossy().replace('\\', "/"), &file, 0o644)?;
        }
    }
    archive.finish()?;
    println!("{}", path.display());
    Ok(())
}
