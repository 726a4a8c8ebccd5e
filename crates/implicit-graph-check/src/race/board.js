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
const SMALLEST_TEXT_CELL = 9;

// What all boards share: one pixel for each tile, a layer of lines, and a layer of text and ends.
const pixels = new ImageData(across || 1, down || 1);
const bitmap = new OffscreenCanvas(pixels.width, pixels.height);
const [ruling, lettering] = [new OffscreenCanvas(1, 1), new OffscreenCanvas(1, 1)];
let colors, shades, width, height, side;

const mix = (from, to, share) => from.map((part, i) => part + (to[i] - part) * share);
const css = (color, alpha = 1) => `rgb(${color.join(" ")} / ${alpha})`;
const beadRadius = () => Math.min(side * 0.46, side * 0.25 + 6);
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
  shades = Array.from({ length: SHADES }, (_, shade) => {
    const at = ((shade + 0.5) / SHADES) * (ramp.length - 1);
    return mix(ramp[Math.floor(at)], ramp[Math.ceil(at)], at % 1);
  });
  [width, height] = [cssWidth, cssHeight];
  side = Math.min(width / across, height / down);
  drawLines(penOf(ruling));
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
  if (side < SMALLEST_TEXT_CELL) return;
  const thickness = Math.max(1, Math.floor(devicePixelRatio)) / devicePixelRatio;
  const onPixel = (place) => Math.round(place * devicePixelRatio) / devicePixelRatio;
  for (let col = 1; col < across; col++) pen.rect(onPixel((col * width) / across), 0, thickness, height);
  for (let row = 1; row < down; row++) pen.rect(0, onPixel((row * height) / down), width, thickness);
  pen.fillStyle = css(colors.ink, 0.2);
  pen.fill();
}

/** A start has a ring, and a goal a square. However small a tile is, they stay in full view. */
function drawEnds(pen) {
  const radius = Math.max(Math.min(side / 2 - 1, beadRadius() + 4), 5);
  const within = (place, length) => Math.min(Math.max(place, radius + 1), length - radius - 1);
  const placeOf = (tile) => center(tile).map((place, axis) => within(place, [width, height][axis]));
  for (const [x, y] of record.starts.map(placeOf)) {
    pen.moveTo(x + radius, y);
    pen.arc(x, y, radius, 0, 2 * Math.PI);
  }
  for (const [x, y] of record.goals.map(placeOf)) pen.rect(x - radius, y - radius, 2 * radius, 2 * radius);
  for (const [color, lineWidth] of [[colors.card, 4], [colors.end, 2]]) {
    Object.assign(pen, { strokeStyle: css(color), lineWidth });
    pen.stroke();
  }
}

/** `routeShare` is how much of the route to draw, from 0 to 1. `pointed` is a tile, or null. */
function drawBoard(canvas, panel, step, routeShare, pointed) {
  const pen = penOf(canvas);
  paintTiles(panel, step);
  pen.imageSmoothingEnabled = width * devicePixelRatio < across;
  pen.drawImage(bitmap, 0, 0, width, height);
  pen.drawImage(ruling, 0, 0, width, height);
  if (routeShare > 0 && panel.route.length > 0) drawRoute(pen, panel.route, routeShare);
  if (routeShare === 1) drawMarks(pen, panel.marks);
  pen.drawImage(lettering, 0, 0, width, height);
  if (pointed !== null) drawPointer(pen, pointed);
}

function paintTiles({ steps, settled }, step) {
  const freshSteps = step < settled ? Math.max(1, lastStep / 70) : 0;
  const { data } = pixels;
  for (let tile = 0; tile < steps.length; tile++) {
    const age = step - steps[tile];
    const isLit = steps[tile] > 0 && age >= 0;
    let color = colors.cell;
    if (isLit) color = age < freshSteps ? colors.fresh : shades[Math.floor(((steps[tile] - 1) / lastStep) * SHADES)];
    // A block is tinted by its share of walls, and a wall that is entered lets its colour through.
    if (record.walls[tile] > 0) color = mix(color, colors.wall, Math.min(record.walls[tile] / 100, isLit ? 0.6 : 1));
    data[4 * tile] = color[0];
    data[4 * tile + 1] = color[1];
    data[4 * tile + 2] = color[2];
    data[4 * tile + 3] = 255;
  }
  bitmap.getContext("2d").putImageData(pixels, 0, 0);
}

function drawRoute(pen, route, share) {
  const stops = route.slice(0, Math.ceil(route.length * share));
  const dot = (tile, radius) => {
    pen.beginPath();
    pen.arc(...center(tile), radius, 0, 2 * Math.PI);
    pen.fill();
    pen.stroke();
  };
  const line = new Path2D();
  for (const tile of stops) line.lineTo(...center(tile));
  Object.assign(pen, { lineJoin: "round", lineCap: "round", strokeStyle: css(colors.route) });
  const isWalkOverText = route.every((tile, i) => hasText(tile) && (i === 0 || !isJump(route[i - 1], tile)));
  if (side >= SMALLEST_TEXT_CELL && isWalkOverText && stops.length > 1) return drawRibbon(pen, line, beadRadius());
  pen.lineWidth = Math.min(Math.max(side * 0.16, 2), 4);
  pen.stroke(line);
  // Beads mark the landings of jumps, and carry text that the line would cross out.
  pen.fillStyle = css(colors.card);
  pen.lineWidth = 1.5;
  stops.forEach((tile, i) => {
    if (side >= SMALLEST_TEXT_CELL && hasText(tile)) dot(tile, beadRadius());
    else if (side >= 5 && i > 0 && isJump(stops[i - 1], tile)) dot(tile, Math.min(side * 0.24, 6));
  });
}

/** A hollow line, which leaves the text under it readable. */
function drawRibbon(pen, line, radius) {
  for (const [color, lineWidth] of [[colors.route, 2 * radius + 1.5], [colors.card, 2 * radius - 1.5]]) {
    Object.assign(pen, { strokeStyle: css(color), lineWidth });
    pen.stroke(line);
  }
}

function drawMarks(pen, marks) {
  pen.fillStyle = css(colors.mark);
  for (const tile of marks) {
    pen.beginPath();
    pen.arc(...center(tile), beadRadius() * 0.88, 0, 2 * Math.PI);
    pen.fill();
  }
}

/** It is dashed, so that it is not taken for a goal. */
function drawPointer(pen, tile) {
  const [x, y] = center(tile);
  const [w, h] = [Math.max(width / across, 7), Math.max(height / down, 7)];
  for (const [color, lineWidth, dashes] of [[colors.card, 4, []], [colors.ink, 2, [4, 2]]]) {
    Object.assign(pen, { strokeStyle: css(color), lineWidth, lineCap: "butt" });
    pen.setLineDash(dashes);
    pen.strokeRect(x - w / 2, y - h / 2, w, h);
  }
}
