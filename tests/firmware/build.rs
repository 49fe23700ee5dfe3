fn main() {
    println!("cargo::rerun-if-changed=microbit.ld");
    println!("cargo::rustc-link-search={}", env!("CARGO_MANIFEST_DIR"));
    println!("cargo::rustc-link-arg=-Tmicrobit.ld");
}
