fn main() {
    // `include_dir!` cannot tell Cargo about the files that it takes in.
    println!("cargo::rerun-if-changed=../sample-projects");
}
