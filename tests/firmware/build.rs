fn main() {
    // Not `env!`, which would go stale if the folder were moved with its `target/`.
    let folder = std::env::var("CARGO_MANIFEST_DIR").expect("Cargo sets CARGO_MANIFEST_DIR");
    println!("cargo::rerun-if-changed=microbit.ld");
    println!("cargo::rustc-link-search={folder}");
    println!("cargo::rustc-link-arg=-Tmicrobit.ld");

    // `cfg(debug_assertions)` cannot tell a debug build from a release build with that setting on.
    println!("cargo::rustc-check-cfg=cfg(release)");
    if std::env::var("PROFILE").is_ok_and(|profile| profile == "release") {
        println!("cargo::rustc-cfg=release");
    }
}
