// Writes the cells' labels, all at one size, and shortens those that do not fit.

const SMALLEST_FONT = 7;
const fontOf = (size) => `${size}px system-ui, sans-serif`;

/** Returns a note if any label is not shown whole, and otherwise "". */
function drawLabels(pen) {
  const HIDDEN = "Labels are hidden at this size. Point at a cell to read it.";
  const tiles = [...record.labels.keys()].filter((tile) => record.walls[tile] < 100 && hasText(tile));
  if (tiles.length === 0) return "";
  // A label keeps clear of the route's outline, which would hide a minus sign.
  const [largest, room] = [beadRadius() * 1.5, beadRadius() * 1.8];
  if (largest < SMALLEST_FONT) return HIDDEN;

  // Long labels shrink the font only so far, since the short ones must stay easy to read.
  const labels = [...new Set(tiles.map(labelOf))];
  pen.font = fontOf(largest);
  const widest = labels.reduce((most, label) => Math.max(most, pen.measureText(label).width), room);
  const size = Math.max((0.95 * largest * room) / widest, largest / 3, SMALLEST_FONT);
  Object.assign(pen, { font: fontOf(size), fillStyle: css(colors.ink, 0.9), textAlign: "center", textBaseline: "middle" });

  const fitted = new Map(labels.map((label) => [label, shorten(label, (text) => pen.measureText(text).width <= room)]));
  if (labels.some((label) => fitted.get(label) === null)) return HIDDEN;
  for (const tile of tiles) {
    const [x, y] = center(tile);
    pen.fillText(fitted.get(labelOf(tile)), x, y + size * 0.06);
  }
  return labels.some((label) => fitted.get(label) !== label) ? "Long labels end in “…”. Point at a cell to read more." : "";
}

/** The label, or as many of its symbols as fit before an ellipsis, or null if not one does. */
function shorten(label, fits) {
  if (fits(label)) return label;
  const cuts = Array.from(new Intl.Segmenter().segment(label), ({ index }) => index).slice(1);
  return cuts.map((cut) => `${label.slice(0, cut)}…`).findLast(fits) ?? null;
}
