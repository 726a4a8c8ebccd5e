//! The bar chart of speed ratios.

use itertools::Itertools;

const LABELS: f64 = 290.0;
const BARS: f64 = 400.0;
const ROW: usize = 24;

pub(crate) fn draw(bars: &[(String, f64)]) -> String {
    let scale = BARS / bars.iter().map(|&(_, ratio)| ratio).fold(1.0, f64::max);
    let sorted = bars.iter().sorted_by(|a, b| b.1.total_cmp(&a.1));
    let mut rows = sorted.enumerate().map(|(place, (name, ratio))| {
        let (top, width) = (44 + place * ROW, ratio * scale);
        let (line, left, right) = (top + 13, LABELS - 8.0, LABELS + width + 6.0);
        let fill = if name.ends_with("hashed") { "#9ccbea" } else { "#2b7bb9" };
        format!(
            r#"<text x="{left}" y="{line}" text-anchor="end">{name}</text><rect x="{LABELS}" y="{top}" width="{width:.1}" height="17" fill="{fill}"/><text x="{right:.1}" y="{line}">{ratio:.1}×</text>"#
        )
    });
    let (height, even) = (54 + bars.len() * ROW, LABELS + scale);
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="760" height="{height}" font-family="sans-serif" font-size="13" fill="#1f2933">
<rect width="760" height="{height}" fill="#fff"/>
<text x="16" y="26" font-size="15" font-weight="bold">Generic solvers: speed relative to the pathfinding crate (dashed: 1×)</text>
{}
<path d="M{even:.1} 38V{}" stroke="#1f2933" stroke-dasharray="3"/>
</svg>
"##,
        rows.join("\n"),
        height - 8
    )
}
