// Plays the race, and answers the mouse and the keyboard.

const PLAY_MS = clamp(lastStep * 60, 2000, 10000);
const ROUTE_MS = 600;
// With reduced motion, playing shows a few still pictures.
const STILLS = 10;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

const views = record.panels.map(addPanel);
let step = 0;
let pointed = null;
/** While a board has the focus: the tile that a click or a key chose. It outlasts the mouse's stay. */
let chosen = null;
/** While it plays: the time at which it was, or would have been, at step 0. Otherwise null. */
let startedAt = null;
let isFrameDue = false;

function requestFrame() {
  if (isFrameDue) return;
  isFrameDue = true;
  requestAnimationFrame(() => {
    isFrameDue = false;
    drawFrame();
  });
}

function drawFrame() {
  const now = performance.now();
  if (startedAt !== null) {
    const share = Math.min((now - startedAt) / PLAY_MS, 1);
    const shown = reducedMotion.matches ? Math.floor(share * STILLS) / STILLS : share;
    setStep(Math.max(step, Math.floor(shown * lastStep)));
    if (share === 1) setPlaying(false);
  }
  for (const view of views) drawView(view, now);
}

function drawView(view, now) {
  const { panel } = view;
  const isDone = step >= panel.settled;
  view.doneAt = isDone ? (view.doneAt ?? now) : null;
  const routeShare = !isDone ? 0 : reducedMotion.matches ? 1 : Math.min((now - view.doneAt) / ROUTE_MS, 1);
  if (isDone && routeShare < 1) requestFrame();

  const reached = Math.min(step, panel.settled);
  const state = `${reached} ${routeShare} ${pointed}`;
  if (state === view.drawn) return;
  view.drawn = state;
  drawBoard(view.canvas, panel, reached, routeShare, pointed);
  view.count.textContent = `${count(reached)} settled`;
  view.outcome.textContent = isDone ? view.answer : "";
}

function setStep(next) {
  byId("slider").value = step = clamp(next, 0, lastStep);
  byId("clock").textContent = `step ${count(step)} of ${count(lastStep)}`;
  requestFrame();
}

function setPlaying(isPlaying) {
  if (isPlaying && step === lastStep) setStep(0);
  startedAt = isPlaying && lastStep > 0 ? performance.now() - (step / lastStep) * PLAY_MS : null;
  byId("play").textContent = startedAt === null ? "Play" : "Pause";
  requestFrame();
}

function seek(next) {
  setPlaying(false);
  setStep(next);
}

function point(tile) {
  pointed = record.labels.length > 0 ? tile : null;
  byId("pointed").textContent = pointed === null ? "Point at a cell for its cost." : describe(pointed);
  for (const { panel, reading } of views) {
    reading.textContent =
      pointed === null ? ""
      : panel.steps[pointed] === 0 ? "never settled"
      : `cost ${record.texts[panel.costs[pointed]]}, at step ${count(panel.steps[pointed])}`;
  }
  requestFrame();
}

function choose(tile) {
  chosen = tile;
  point(tile);
}

function describe(tile) {
  const [row, col] = [Math.floor(tile / across), tile % across].map(
    (place, axis) => place * record.block[axis] + record.offsets[axis][tile],
  );
  // A block that holds both ends shows its start.
  const end = !starts.has(tile) ? (goals.has(tile) ? " (goal)" : "") : goals.has(tile) && !isSampled ? " (start and goal)" : " (start)";
  return `Row ${row}, column ${col}${end}` + (hasText(tile) ? `: ${labelOf(tile)}` : "");
}

/** Scrolls as little as brings a panel's board and its reading into view. */
function reveal({ heading, reading }) {
  for (const part of [heading, reading]) part.scrollIntoView({ block: "nearest" });
}

function onKey(event) {
  if (event.ctrlKey || event.altKey || event.metaKey) return;
  const stride = event.shiftKey ? 10 : 1;
  const [rows, cols] = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key] ?? [0, 0];
  if (event.target.matches("canvas") && (rows || cols)) {
    choose(tileAt(Math.floor(chosen / across) + rows * stride, (chosen % across) + cols * stride));
  } else if (cols) seek(step + cols * stride);
  else if (event.key === "Escape") event.target.blur();
  else if (event.key === "Home") seek(0);
  else if (event.key === "End") seek(lastStep);
  else if (event.key === " " && !event.target.matches("button")) setPlaying(startedAt === null);
  else return;
  event.preventDefault();
}

function refresh() {
  layOut(views);
  for (const view of views) view.drawn = null;
  // Firefox can paint the page before it runs a requested frame, and the boards would be blank.
  drawFrame();
}

for (const view of views) {
  const { canvas } = view;
  canvas.onpointermove = ({ offsetX, offsetY }) => point(tileUnder(offsetX, offsetY));
  canvas.onpointerdown = ({ offsetX, offsetY }) => choose(tileUnder(offsetX, offsetY));
  canvas.onpointerleave = () => point(chosen);
  canvas.onpointerup = (event) => { if (event.pointerType === "touch") reveal(view); };
  canvas.onfocus = () => {
    choose(chosen ?? 0);
    if (canvas.matches(":focus-visible")) reveal(view);
  };
  canvas.onblur = (event) => { if (!event.relatedTarget?.matches("canvas")) choose(null); };
}
byId("play").onclick = () => setPlaying(startedAt === null);
for (const [id, stride] of [["back", -1], ["forward", 1]]) {
  byId(id).onclick = (event) => {
    seek(step + stride);
    // After a click, Space is to play. A button that kept the focus would take it for another press.
    if (event.detail > 0) byId("play").focus();
  };
}
byId("slider").oninput = (event) => seek(event.target.valueAsNumber);
addEventListener("keydown", onKey);
addEventListener("resize", refresh);
matchMedia("(prefers-color-scheme: dark)").onchange = refresh;

fillHeading();
fillLegend();
fillTable();
byId("slider").max = lastStep;
byId("clock").style.minWidth = `${8 + 2 * count(lastStep).length}ch`;
point(null);
setStep(reducedMotion.matches ? lastStep : 0);
refresh();
setPlaying(!reducedMotion.matches);
