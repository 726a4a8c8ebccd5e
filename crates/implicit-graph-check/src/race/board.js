// Draws a solver's board. A tile is one cell, or on a large grid a block for which one cell stands.

const record = JSON.parse(document.getElementById("record").textContent);
const [down, across] = record.tiles;
const lastStep = Math.max(0, ...record.panels.map((panel) => panel.settled));
const labelOf = (tile) => record.texts[record.labels[tile]];
const [starts, goals] = [new Set(record.starts), new Set(record.goals)];
const isSampled = record.block.some((side) => side > 1);
const hasText = (tile) => !["", " ", "."].includes(labelOf(tile));

// Distinct shades, whose edges show where a solver's front has been.
const SHADES = 24;
// A tile has a shade, or one of these two looks.
const [FRESH, UNLIT] = [SHADES, SHADES + 1];
const SMALLEST_TEXT_CELL = 9;

// What all boards share: one pixel for each tile, a layer of lines, and a layer of text and ends.
const pixels = new ImageData(across || 1, down || 1);
const bitmap = new OffscreenCanvas(pixels.width, pixels.height);
const [ruling, lettering] = [new OffscreenCanvas(1, 1), new OffscreenCanvas(1, 1)];
let colors, palette, width, height, side;

const mix = (from, to, share) => from.map((part, i) => part + (to[i] - part) * share);
const clamp = (number, low, high) => Math.min(Math.max(number, low), high);
const tileAt = (row, col) => clamp(Math.floor(row), 0, down - 1) * across + clamp(Math.floor(col), 0, across - 1);
const distance = (from, to) => Math.hypot(to[0] - from[0], to[1] - from[1]);
const css = (color, alpha = 1) => `rgb(${color.join(" ")} / ${alpha})`;
const beadRadius = () => Math.min(side * 0.46, side * 0.25 + 6);
const endRadius = () => Math.max(Math.min(side / 2 - 1, beadRadius() + 4), 5);
const isJump = (from, to) => Math.abs((from % across) - (to % across)) > 1 || Math.abs(from - to) > across + 1;
const center = (tile) => [
  (((tile % across) + 0.5) * width) / across,
  ((Math.floor(tile / across) + 0.5) * height) / down,
];

/** Reads the theme's colours, and sets the size of every board, in CSS pixels. Returns a note on the labels. */
function prepareBoards(cssWidth, cssHeight) {
  const style = getComputedStyle(document.documentElement);
  const read = (name) => style.getPropertyValue(`--${name}`).match(/\w\w/g).map((hex) => parseInt(hex, 16));
  const names = ["card", "ink", "cell", "wall", "fresh", "route", "mark", "end"];
  colors = Object.fromEntries(names.map((name) => [name, read(name)]));
  const ramp = [0, 1, 2, 3, 4].map((stop) => read(`ramp${stop}`));
  const shades = Array.from({ length: SHADES }, (_, shade) => {
    const at = ((shade + 0.5) / SHADES) * (ramp.length - 1);
    return mix(ramp[Math.floor(at)], ramp[Math.ceil(at)], at % 1);
  });
  // A block is tinted by its share of walls, and a wall that is entered lets its colour through.
  palette = [...shades, colors.fresh, colors.cell].map((color, look) => {
    const tinted = (_, percent) => [...mix(color, colors.wall, Math.min(percent / 100, look === UNLIT ? 1 : 0.6)), 255];
    return new Uint32Array(new Uint8ClampedArray(Array.from({ length: 101 }, tinted).flat()).buffer);
  });
  [width, height] = [cssWidth, cssHeight];
  side = Math.min(width / across, height / down);
  if (side >= SMALLEST_TEXT_CELL) drawLines(penOf(ruling));
  const pen = penOf(lettering);
  drawEnds(pen);
  return drawLabels(pen);
}

/** Clears a canvas, and gives it the board's size. Its pen then measures in CSS pixels. */
function penOf(canvas) {
  const size = [width, height].map((side) => Math.max(1, Math.round(side * devicePixelRatio)));
  if (canvas.width !== size[0] || canvas.height !== size[1]) [canvas.width, canvas.height] = size;
  const pen = canvas.getContext("2d");
  pen.reset();
  pen.scale(size[0] / width, size[1] / height);
  return pen;
}

function drawLines(pen) {
  const thickness = Math.max(1, Math.floor(devicePixelRatio)) / devicePixelRatio;
  const onPixel = (place) => Math.round(place * devicePixelRatio) / devicePixelRatio;
  for (let col = 1; col < across; col++) pen.rect(onPixel((col * width) / across), 0, thickness, height);
  for (let row = 1; row < down; row++) pen.rect(0, onPixel((row * height) / down), width, thickness);
  pen.fillStyle = css(colors.ink, 0.2);
  pen.fill();
}

/** The middle of a start's or a goal's mark. However small a tile is, the mark stays in full view. */
const markPlace = (tile) => center(tile).map((place, axis) => clamp(place, endRadius() + 1, [width, height][axis] - endRadius() - 1));

/** The tile at a place on the board. A mark that covers other tiles stands for its own. */
function tileUnder(x, y) {
  const tile = tileAt((y / height) * down, (x / width) * across);
  if (starts.has(tile) || goals.has(tile)) return tile;
  const covers = (end) => markPlace(end).every((place, axis) => Math.abs(place - [x, y][axis]) <= endRadius() + 1);
  const gap = (end) => distance(markPlace(end), [x, y]);
  return [...starts, ...goals].filter(covers).sort((a, b) => gap(a) - gap(b))[0] ?? tile;
}

/** A start has a ring, and a goal a square. */
function drawEnds(pen) {
  const [radius, outline] = [endRadius(), new Path2D()];
  for (const [x, y] of record.starts.map(markPlace)) {
    outline.moveTo(x + radius, y);
    outline.arc(x, y, radius, 0, 2 * Math.PI);
  }
  for (const [x, y] of record.goals.map(markPlace)) outline.rect(x - radius, y - radius, 2 * radius, 2 * radius);
  strokeLayers(pen, outline, [[colors.card, 4], [colors.end, 2]]);
}

/** Draws a path once for each colour, width and pattern of dashes. */
function strokeLayers(pen, path, layers) {
  for (const [color, lineWidth, dashes = []] of layers) {
    Object.assign(pen, { strokeStyle: css(color), lineWidth }).setLineDash(dashes);
    pen.stroke(path);
  }
}

function disc(tile, radius) {
  const path = new Path2D();
  path.arc(...center(tile), radius, 0, 2 * Math.PI);
  return path;
}

/** `routeShare` is how much of the route to draw, from 0 to 1. `pointed` is a tile, or null. */
function drawBoard(canvas, panel, step, routeShare, pointed) {
  const pen = penOf(canvas);
  paintTiles(panel, step);
  pen.imageSmoothingEnabled = width * devicePixelRatio < across;
  pen.drawImage(bitmap, 0, 0, width, height);
  if (side >= SMALLEST_TEXT_CELL) pen.drawImage(ruling, 0, 0, width, height);
  if (routeShare > 0 && panel.route.length > 0) drawRoute(pen, panel.route, routeShare);
  pen.fillStyle = css(colors.mark);
  if (routeShare === 1) for (const tile of panel.marks) pen.fill(disc(tile, beadRadius() * 0.88));
  pen.drawImage(lettering, 0, 0, width, height);
  if (pointed !== null) drawPointer(pen, pointed);
}

function paintTiles({ steps, settled }, step) {
  const freshSteps = step < settled ? Math.max(1, lastStep / 70) : 0;
  const [words, { walls }, shadesPerStep] = [new Uint32Array(pixels.data.buffer), record, SHADES / lastStep];
  for (let tile = 0; tile < steps.length; tile++) {
    const at = steps[tile];
    const look = at === 0 || at > step ? UNLIT : step - at < freshSteps ? FRESH : Math.floor((at - 1) * shadesPerStep);
    words[tile] = palette[look][walls[tile]];
  }
  bitmap.getContext("2d").putImageData(pixels, 0, 0);
}

function drawRoute(pen, route, share) {
  const stops = route.slice(0, Math.ceil(route.length * share));
  const line = new Path2D();
  for (const tile of stops) line.lineTo(...center(tile));
  pen.lineJoin = pen.lineCap = "round";
  const isWalkOverText = route.every((tile, i) => hasText(tile) && (i === 0 || !isJump(route[i - 1], tile)));
  if (side >= SMALLEST_TEXT_CELL && isWalkOverText && stops.length > 1) {
    // A hollow line leaves the text under it readable.
    return strokeLayers(pen, line, [[colors.route, 2 * beadRadius() + 1.5], [colors.card, 2 * beadRadius() - 1.5]]);
  }
  // A route that winds through much of the board is thinner, so that it hides about a fifth at most.
  const length = route.slice(1).reduce((sum, tile, i) => sum + distance(center(route[i]), center(tile)), 0);
  strokeLayers(pen, line, [[colors.route, Math.min(clamp(side * 0.16, 2, 4), (width * height) / 5 / length)]]);
  // Beads mark the landings of jumps, and carry text that the line would cross out.
  const bead = (path) => { pen.fill(path); pen.stroke(path); };
  Object.assign(pen, { fillStyle: css(colors.card), lineWidth: 1.5 });
  stops.forEach((tile, i) => {
    if (side >= SMALLEST_TEXT_CELL && hasText(tile)) bead(disc(tile, beadRadius()));
    else if (side >= 5 && i > 0 && isJump(stops[i - 1], tile)) bead(disc(tile, Math.min(side * 0.24, 6)));
  });
}

/** It is dashed, so that it is not taken for a goal. */
function drawPointer(pen, tile) {
  const [[x, y], box] = [center(tile), new Path2D()];
  const [w, h] = [Math.max(width / across, 7), Math.max(height / down, 7)];
  box.rect(x - w / 2, y - h / 2, w, h);
  pen.lineCap = "butt";
  strokeLayers(pen, box, [[colors.card, 4], [colors.ink, 2, [4, 2]]]);
}
