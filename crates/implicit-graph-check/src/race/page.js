// Fills in the heading, the panels and the table, and lays the panels out. All text from the record
// goes through `textContent`, so none of it is read as markup.

const byId = (id) => document.getElementById(id);
const count = (number) => number.toLocaleString("en");

function fillHeading() {
  const [rows, cols] = record.size;
  const least = record.rows[0].cells[1];
  const facts = [`${count(rows)} × ${count(cols)} cells`];
  if (least !== "-") facts.push(least === "no route" ? least : `least cost ${least}`);
  if (isSampled) facts.push(`sampled: one cell of each ${record.block.join(" × ")} block is shown`);
  if (record.panels.some((panel) => panel.isRouteThinned)) facts.push("long routes are drawn through some of their cells");
  document.title = byId("title").textContent = record.title;
  byId("rules").textContent = record.rules;
  byId("summary").textContent = facts.join(" · ");
  byId("obstacle").textContent = record.obstacle;

  const named = (verdict) => record.rows.filter((row) => row.verdict === verdict).map((row) => row.cells[0]);
  const [right, doubtful, wrong] = ["agrees", "warns", "disagrees"].map(named);
  const [className, textContent] =
    wrong.length > 0 ? ["disagrees", `✗ petgraph disagrees with ${wrong.join(", ")}`]
    : doubtful.length > 0 ? ["warns", `! Warning for ${doubtful.join(", ")}`]
    : right.length > 0 ? ["agrees", "✓ petgraph agrees"]
    : ["", "No solver applies"];
  Object.assign(byId("verdict"), { className, textContent });
}

function fillLegend() {
  byId("walls").hidden = record.walls.every((percent) => percent === 0);
  byId("walls").append(isSampled ? "Walls, by their share of a block" : "Wall");
  byId("marks").hidden = record.panels.every((panel) => panel.marks.length === 0);
  byId("marks").append(record.markName);
}

function fillTable() {
  for (const { verdict, cells } of record.rows) {
    const row = Object.assign(byId("rows").insertRow(), { className: verdict });
    // The reason takes the room of the figures.
    if (verdict === "skipped") {
      row.insertCell().textContent = cells[0];
      Object.assign(row.insertCell(), { colSpan: cells.length - 1, textContent: cells.at(-1) });
      continue;
    }
    cells.forEach((text, column) => {
      row.insertCell().textContent = column === 2 && text !== "-" ? count(Number(text)) : text;
    });
  }
}

/** Adds a panel to the page, and returns the parts of it that change. */
function addPanel(panel, place) {
  const card = byId("panel").content.firstElementChild.cloneNode(true);
  const part = (selector) => card.querySelector(selector);
  const { verdict, cells: [, cost, , , reason] } = record.rows[panel.row];
  card.classList.add(verdict);
  part("h2").textContent = panel.name;
  part(".about").textContent = panel.about;
  part(".reason").textContent = verdict === "agrees" ? "" : reason;
  part("canvas").ariaLabel = `The board of ${panel.name}. The arrow keys point at its cells.`;
  if (place === 0) byId("baseline").prepend(card);
  else byId("rivals").append(card);
  const answer = cost === "-" ? "failed" : cost === "no route" ? cost : `cost ${cost}`;
  return {
    panel,
    answer: ({ disagrees: "✗ ", warns: "! " }[verdict] ?? "") + answer,
    heading: part("h2"),
    canvas: part("canvas"),
    count: part(".count"),
    outcome: part(".outcome"),
    reading: part(".reading"),
  };
}

/** Takes the fewest columns with which all panels fit the window, unless they would be too narrow. */
function layOut(views) {
  const [NARROWEST, AROUND_BOARD, ABOVE_PANELS, SHORTEST, LARGEST_CELL] = [250, 120, 160, 40, 64];
  // Room for a reading that wraps.
  const SPARE = 16;
  const room = byId("race").clientWidth;
  const rivals = Math.max(views.length - 1, 1);
  const aspect = record.size[0] / record.size[1] || 1;
  const rowsFor = (beside) => Math.ceil(rivals / beside);
  const fits = (beside) => rowsFor(beside) * ((room / (beside + 1)) * aspect + AROUND_BOARD) < innerHeight - ABOVE_PANELS;
  let beside = 1;
  while (beside < rivals && !fits(beside) && room / (beside + 2) >= NARROWEST) beside++;
  byId("race").style.setProperty("--columns", 1 + Math.ceil(rivals / rowsFor(beside)));
  byId("race").style.setProperty("--heading", "0px");
  byId("race").style.setProperty("--heading", `${Math.max(...views.map(({ heading }) => heading.getBoundingClientRect().height))}px`);

  const inside = views[0]?.reading.clientWidth ?? SHORTEST;
  // The pinned column must fit under the controls, or its cost could never be scrolled into view.
  const controls = byId("controls").offsetHeight;
  document.documentElement.style.setProperty("--controls", `${controls}px`);
  const pinnedText = byId("baseline").offsetHeight - (views[0]?.canvas.offsetHeight ?? 0);
  const pinnable = innerHeight - controls - pinnedText - SPARE;
  const tallest = Math.min(Math.max(innerHeight - ABOVE_PANELS - AROUND_BOARD, NARROWEST), pinnable);
  const wide = Math.min(inside, tallest / aspect, record.size[1] * LARGEST_CELL);
  // A long, thin grid is stretched until its rows or columns can be told apart.
  const stretch = (side, tiles, most) => Math.round(Math.max(side, SHORTEST, Math.min(tiles * 6, 3 * SHORTEST, most)));
  const size = [stretch(wide, across, inside), stretch(wide * aspect, down, tallest)];
  for (const { canvas } of views) Object.assign(canvas.style, { width: `${size[0]}px`, height: `${size[1]}px` });
  byId("labels").textContent = prepareBoards(...size);
}
