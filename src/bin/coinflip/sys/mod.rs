//! Arguments, read, write and exit, from `std` or straight from Linux. `choose.rs` decides.

#[cfg(bare)]
#[allow(unsafe_code)]
mod bare;
#[cfg(not(bare))]
#[path = "../../shared/hosted/mod.rs"]
mod hosted;

#[cfg(bare)]
pub use bare::*;
#[cfg(not(bare))]
pub use hosted::*;

#[cfg(not(bare))]
pub fn main() -> std::process::ExitCode {
    let arguments: Vec<std::ffi::OsString> = std::env::args_os().skip(1).collect();
    crate::run(arguments.iter().map(|text| text.as_encoded_bytes())).into()
}
