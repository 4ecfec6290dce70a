//! The results: for each comparison and schema, what the peer and schemabind cost.

use std::fmt;

#[derive(Default)]
pub struct Table {
    pub rows: Vec<Row>,
}

pub struct Row {
    pub name: String,
    /// The schema, the peer's cost and ours.
    costs: Vec<(String, f64, f64)>,
}

impl Table {
    pub fn add(&mut self, row: &str, case: &str, peer: f64, ours: f64) {
        println!(
            "{row:56} {case:18} {peer:12.6} {ours:12.6} {:7.2}",
            peer / ours
        );
        let position = self
            .rows
            .iter()
            .position(|known| known.name == row)
            .unwrap_or_else(|| {
                self.rows.push(Row {
                    name: row.to_owned(),
                    costs: Vec::new(),
                });
                self.rows.len() - 1
            });
        self.rows[position]
            .costs
            .push((case.to_owned(), peer, ours));
    }
}

impl Row {
    /// The geometric mean of the peer's cost over ours.
    pub fn mean(&self) -> f64 {
        (self
            .costs
            .iter()
            .map(|(_, peer, ours)| (peer / ours).ln())
            .sum::<f64>()
            / self.costs.len() as f64)
            .exp()
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(
            f,
            "\n| Comparison | Schemas | Peer's cost / ours | Worst |\n|---|---|---|---|"
        )?;
        for row in &self.rows {
            let ratios = row
                .costs
                .iter()
                .map(|(case, peer, ours)| (peer / ours, case));
            if let Some((worst, case)) = ratios.min_by(|a, b| a.0.total_cmp(&b.0)) {
                writeln!(
                    f,
                    "| {} | {} | {:.2} | {worst:.2} ({case}) |",
                    row.name,
                    row.costs.len(),
                    row.mean()
                )?;
            }
        }
        Ok(())
    }
}
