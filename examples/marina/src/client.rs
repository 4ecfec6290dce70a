//! A client that goes on working when the service learns new hulls and properties.

use schemabind::Contract;

use crate::schemas::tolerant::{
    Boat, ChangeBoatRequest, ListBoatsQuery, ListBoatsResponse, Problem,
};

/// Why a call got no answer that the description knows.
pub type Failure = Box<dyn std::error::Error + Send + Sync>;

/// A client of one marina.
pub struct Client {
    agent: ureq::Agent,
    base: String,
}

impl Client {
    /// A client of the service at `base`, such as `http://127.0.0.1:3000`.
    pub fn new(base: impl Into<String>) -> Self {
        // A 422 has a body that is worth reading.
        let config = ureq::Agent::config_builder()
            .http_status_as_error(false)
            .proxy(None);
        Self {
            agent: config.build().into(),
            base: base.into(),
        }
    }

    /// The boats that `query` asks for.
    pub fn list_boats(&self, query: &ListBoatsQuery) -> Result<Vec<Boat>, Failure> {
        let url = format!(
            "{}/boats?{}",
            self.base,
            serde_urlencoded::to_string(query)?
        );
        let mut response = self.agent.get(url).call()?;
        let body = response.body_mut().read_to_string()?;
        match response.status().as_u16() {
            200 => Ok(ListBoatsResponse::from_json(body)?.boats),
            status => Err(format!("{status}: {body}").into()),
        }
    }

    /// The boat after the change, or what the service says against it.
    pub fn change_boat(
        &self,
        id: u32,
        change: &ChangeBoatRequest,
    ) -> Result<Result<Boat, Problem>, Failure> {
        let request = self.agent.patch(format!("{}/boats/{id}", self.base));
        let mut response = request
            .content_type("application/merge-patch+json")
            .send(change.to_json()?)?;
        let body = response.body_mut().read_to_string()?;
        match response.status().as_u16() {
            200 => Ok(Ok(Boat::from_json(body)?)),
            422 => Ok(Err(Problem::from_json(body)?)),
            status => Err(format!("{status}: {body}").into()),
        }
    }
}
