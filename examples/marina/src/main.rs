//! Serves a marina with two boats on this machine.

use marina::schemas::api::{Boat, Hull};

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let boats = vec![
        Boat::new(1, "Tern".parse()?, Hull::Wood),
        Boat::new(2, "Skua".parse()?, Hull::Steel),
    ];
    let listener = tokio::net::TcpListener::bind("127.0.0.1:3000").await?;
    println!("listening on http://{}", listener.local_addr()?);
    Ok(axum::serve(listener, marina::service::router(boats)).await?)
}
