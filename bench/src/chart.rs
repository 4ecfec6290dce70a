//! The first column of a table as a bar chart.

use crate::table::{Table, figure};

const LABELS_WIDTH: f64 = 460.0;
const BARS_WIDTH: f64 = 300.0;
const ROW_HEIGHT: usize = 24;

/// An SVG image with a bar for each row, and a line where schemabind and its peer are even.
pub fn svg(table: &Table) -> String {
    let column = table.columns.first().map_or("", String::as_str);
    let bars: Vec<_> = table
        .rows
        .iter()
        .filter_map(|row| Some((row, row.mean(column)?)))
        .collect();
    let scale = BARS_WIDTH / bars.iter().map(|(_, mean)| *mean).fold(1.0, f64::max);
    let width = LABELS_WIDTH + BARS_WIDTH + 60.0;
    let height = ROW_HEIGHT * (bars.len() + 2);
    let even = LABELS_WIDTH + scale;
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' font-family='sans-serif' font-size='13'>\n\
         <rect width='100%' height='100%' fill='white'/>\n\
         <text x='10' y='18' font-weight='bold'>The peer's cost divided by schemabind's. Past the line, schemabind wins.</text>\n"
    );
    for ((row, mean), top) in bars.into_iter().zip((ROW_HEIGHT + 8..).step_by(ROW_HEIGHT)) {
        let label = format!("{} vs {}", row.ours, row.peer).replace('`', "");
        let baseline = top + 13;
        let length = mean * scale;
        let colour = if mean < 1.0 { "#c44" } else { "#27a" };
        svg += &format!(
            "<text x='{}' y='{baseline}' text-anchor='end'>{label}</text>\
             <rect x='{LABELS_WIDTH}' y='{top}' width='{length:.1}' height='17' fill='{colour}'/>\
             <text x='{:.1}' y='{baseline}'>{}</text>\n",
            LABELS_WIDTH - 8.0,
            (LABELS_WIDTH + length).max(even) + 6.0,
            figure(mean)
        );
    }
    svg + &format!(
        "<line x1='{even:.1}' x2='{even:.1}' y1='{ROW_HEIGHT}' y2='{height}' stroke='black' stroke-dasharray='3'/>\n</svg>\n"
    )
}
