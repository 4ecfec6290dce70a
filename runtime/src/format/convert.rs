//! Conversions of formatted text to the types of other crates.

/// Reads a text as the type of another crate. Each method needs the feature named after that crate.
///
/// Generated types keep text as it was written. The methods are those of `str`, so every string
/// field and newtype has them. Each fails with the other crate's error.
pub trait Convert: AsRef<str> {
    /// Reads a `uuid`.
    #[cfg(feature = "uuid")]
    fn to_uuid(&self) -> Result<uuid::Uuid, uuid::Error> {
        self.as_ref().parse()
    }

    /// Reads a `uri` or an `iri` as a browser would.
    #[cfg(feature = "url")]
    fn to_url(&self) -> Result<url::Url, url::ParseError> {
        self.as_ref().parse()
    }

    /// Reads a `date-time`.
    #[cfg(feature = "jiff")]
    fn to_timestamp(&self) -> Result<jiff::Timestamp, jiff::Error> {
        self.as_ref().parse()
    }

    /// Reads a `date`.
    #[cfg(feature = "jiff")]
    fn to_date(&self) -> Result<jiff::civil::Date, jiff::Error> {
        self.as_ref().parse()
    }

    /// Reads a `duration`.
    #[cfg(feature = "jiff")]
    fn to_span(&self) -> Result<jiff::Span, jiff::Error> {
        self.as_ref().parse()
    }

    /// Reads a `date-time`, keeping its offset.
    #[cfg(feature = "chrono")]
    fn to_date_time(&self) -> chrono::ParseResult<chrono::DateTime<chrono::FixedOffset>> {
        chrono::DateTime::parse_from_rfc3339(self.as_ref())
    }

    /// Reads a `date`.
    #[cfg(feature = "chrono")]
    fn to_naive_date(&self) -> chrono::ParseResult<chrono::NaiveDate> {
        self.as_ref().parse()
    }
}

impl Convert for str {}
