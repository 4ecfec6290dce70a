//! The results: what the peer and schemabind cost, with a row for each comparison.

use std::fmt;

/// It prints as Markdown.
#[derive(Default)]
pub struct Table {
    pub(crate) columns: Vec<String>,
    pub(crate) rows: Vec<Row>,
}

/// What was measured on.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    /// The inputs of one column share a cell.
    pub column: &'a str,
    pub name: &'a str,
}

pub(crate) struct Row {
    pub ours: String,
    pub peer: String,
    /// For each input, its column and the peer's cost divided by ours.
    ratios: Vec<(String, f64)>,
}

impl Table {
    /// Adds what `ours` and `peer` cost on one input, each with its label. The costs go to standard error.
    pub fn add(&mut self, input: Input, ours: (&str, f64), peer: (&str, f64)) {
        let ratio = peer.1 / ours.1;
        eprintln!(
            "{:18} {ratio:7.2} = {:12.6} / {:12.6}  {} / {}",
            input.name, peer.1, ours.1, peer.0, ours.0
        );
        if !self.columns.iter().any(|known| known == input.column) {
            self.columns.push(input.column.to_owned());
        }
        let ratio = (input.column.to_owned(), ratio);
        let mut rows = self.rows.iter_mut();
        match rows.find(|row| row.ours == ours.0 && row.peer == peer.0) {
            Some(row) => row.ratios.push(ratio),
            None => self.rows.push(Row {
                ours: ours.0.to_owned(),
                peer: peer.0.to_owned(),
                ratios: vec![ratio],
            }),
        }
    }
}

impl Row {
    fn ratios(&self, column: &str) -> Vec<f64> {
        let own = self.ratios.iter().filter(|(known, _)| known == column);
        own.map(|(_, ratio)| *ratio).collect()
    }

    /// The geometric mean of a column's ratios, if it has any.
    pub fn mean(&self, column: &str) -> Option<f64> {
        let ratios = self.ratios(column);
        let logarithms: f64 = ratios.iter().map(|ratio| ratio.ln()).sum();
        (!ratios.is_empty()).then(|| (logarithms / ratios.len() as f64).exp())
    }

    /// The mean, and the worst of several ratios in brackets.
    fn cell(&self, column: &str) -> String {
        let mean = self.mean(column).map(figure).unwrap_or_default();
        let ratios = self.ratios(column);
        if ratios.len() < 2 {
            return mean;
        }
        let worst = ratios.into_iter().fold(f64::MAX, f64::min);
        format!("{mean} ({})", figure(worst))
    }
}

/// A ratio, without the digits that change from run to run.
pub(crate) fn figure(ratio: f64) -> String {
    let decimals = usize::from(ratio < 9.95) + usize::from(ratio < 0.995);
    format!("{ratio:.decimals$}")
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "| schemabind | Peer | {} |", self.columns.join(" | "))?;
        writeln!(f, "|---|---|{}", "--:|".repeat(self.columns.len()))?;
        for row in &self.rows {
            let cells: Vec<_> = self.columns.iter().map(|it| row.cell(it)).collect();
            writeln!(f, "| {} | {} | {} |", row.ours, row.peer, cells.join(" | "))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_has_the_geometric_mean_and_the_worst_of_its_column() {
        let mut table = Table::default();
        for (column, ours, peer) in [("A", "read", 4.0), ("A", "read", 36.0), ("B", "write", 1.0)] {
            table.add(Input { column, name: "" }, (ours, 2.0), ("peer", peer));
        }
        let expected = "\
| schemabind | Peer | A | B |
|---|---|--:|--:|
| read | peer | 6.0 (2.0) |  |
| write | peer |  | 0.50 |
";
        assert_eq!(table.to_string(), expected);
    }
}
