fn main() {
    // Not `env!`, which would go stale if the folder were moved with its `target/`.
    let folder = std::env::var("CARGO_MANIFEST_DIR").expect("Cargo sets CARGO_MANIFEST_DIR");
    println!("cargo::rerun-if-changed=microbit.ld");
    println!("cargo::rustc-link-search={folder}");
    println!("cargo::rustc-link-arg=-Tmicrobit.ld");
}
