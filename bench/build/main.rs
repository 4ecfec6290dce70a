//! Generates the code under test and its peers.

#[cfg(feature = "peers")]
mod cases;
#[cfg(feature = "peers")]
mod derives;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=build");
    #[cfg(feature = "peers")]
    cases::generate_all()?;
    Ok(())
}
