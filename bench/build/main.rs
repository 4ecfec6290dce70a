//! Generates the code under test and its peers.

#[cfg(feature = "peers")]
mod cases;
#[cfg(feature = "peers")]
mod derives;
#[cfg(any(feature = "peers", feature = "kubernetes"))]
mod inputs;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

fn main() -> Outcome {
    println!("cargo::rerun-if-changed=build");
    #[cfg(feature = "peers")]
    {
        schemabind_codegen::build();
        cases::generate_all()?;
    }
    #[cfg(feature = "kubernetes")]
    {
        let folder = inputs::from_root(inputs::variable("BENCH_RESOURCE", "bench/resource"))?;
        inputs::generate(&folder.join("schema.yaml"), "resource.rs")?;
        println!("cargo::rustc-env=RESOURCE_FOLDER={}", folder.display());
    }
    Ok(())
}
