//! The table as a bar chart.

use crate::table::Table;

const LABELS: f64 = 400.0;
const BARS: f64 = 300.0;
const ROW: usize = 24;

pub fn svg(table: &Table) -> String {
    let rows: Vec<_> = table
        .rows
        .iter()
        .filter(|row| row.name.contains(" vs "))
        .collect();
    let scale = BARS / rows.iter().map(|row| row.mean()).fold(1.0, f64::max);
    let (width, height, even) = (LABELS + BARS + 60.0, ROW * (rows.len() + 2), LABELS + scale);
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' font-family='sans-serif' font-size='13'>\n\
         <rect width='100%' height='100%' fill='white'/>\n\
         <text x='10' y='18' font-weight='bold'>The peer's cost divided by schemabind's. Past the line, schemabind wins.</text>\n"
    );
    for (row, top) in rows.iter().zip((ROW + 8..).step_by(ROW)) {
        let (name, mean, baseline) = (&row.name, row.mean(), top + 13);
        let (length, colour) = (mean * scale, if mean < 1.0 { "#c44" } else { "#27a" });
        svg += &format!(
            "<text x='{}' y='{baseline}' text-anchor='end'>{name}</text>\
             <rect x='{LABELS}' y='{top}' width='{length:.1}' height='17' fill='{colour}'/>\
             <text x='{:.1}' y='{baseline}'>{mean:.1}</text>\n",
            LABELS - 8.0,
            (LABELS + length).max(even) + 6.0
        );
    }
    svg + &format!(
        "<line x1='{even:.1}' x2='{even:.1}' y1='{ROW}' y2='{height}' stroke='black' stroke-dasharray='3'/>\n</svg>\n"
    )
}
