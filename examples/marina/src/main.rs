//! Serves a marina with two boats on this machine. Its argument is the port, which is 3000 by default.

use marina::schemas::api::{Boat, Hull};
use marina::service::{Marina, router};

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let marina = Marina::default();
    marina.add(Boat::new("Tern".parse()?, Hull::Wood));
    marina.add(Boat::new("Skua".parse()?, Hull::Steel));
    let port = std::env::args()
        .nth(1)
        .map_or(Ok(3000), |port| port.parse())?;
    let listener = tokio::net::TcpListener::bind(("127.0.0.1", port)).await?;
    println!("listening on http://{}", listener.local_addr()?);
    Ok(axum::serve(listener, router().with_state(marina)).await?)
}
