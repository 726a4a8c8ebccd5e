// Draws a solver's board. A tile is one cell, or on a large grid a block for which one cell stands.

const record = JSON.parse(document.getElementById("record").textContent);
const [down, across] = record.tiles;
const lastStep = Math.max(0, ...record.panels.map((panel) => panel.settled));
const labelOf = (tile) => record.texts[record.labels[tile]];
const isWall = record.labels.map((_, tile) => labelOf(tile) === "#");
const hasText = (tile) => !["", " ", "."].includes(labelOf(tile));

// Distinct shades, whose edges show where a solver's front has been.
const SHADES = 24;
const SMALLEST_TEXT_CELL = 9;

// What all boards share: one pixel for each tile, and a layer of lines and text.
const pixels = new ImageData(across || 1, down || 1);
const bitmap = new OffscreenCanvas(pixels.width, pixels.height);
const lettering = new OffscreenCanvas(1, 1);
let colors, shades, width, height;

const mix = (from, to, share) => from.map((part, i) => part + (to[i] - part) * share);
const css = (color, alpha = 1) => `rgb(${color.join(" ")} / ${alpha})`;
const beadRadius = (side) => Math.min(side * 0.46, side * 0.2 + 6);
const isJump = (from, to) => Math.abs((from % across) - (to % across)) > 1 || Math.abs(from - to) > across + 1;
const center = (tile) => [
  (((tile % across) + 0.5) * width) / across,
  ((Math.floor(tile / across) + 0.5) * height) / down,
];

/** Reads the theme's colours, and sets the size of every board, in CSS pixels. */
function prepareBoards(cssWidth, cssHeight) {
  const style = getComputedStyle(document.documentElement);
  const read = (name) => style.getPropertyValue(`--${name}`).match(/\w\w/g).map((hex) => parseInt(hex, 16));
  colors = Object.fromEntries(["card", "ink", "cell", "wall", "fresh", "route"].map((name) => [name, read(name)]));
  const ramp = [0, 1, 2, 3, 4].map((stop) => read(`ramp${stop}`));
  shades = Array.from({ length: SHADES }, (_, shade) => {
    const at = ((shade + 0.5) / SHADES) * (ramp.length - 1);
    return mix(ramp[Math.floor(at)], ramp[Math.ceil(at)], at % 1);
  });
  [width, height] = [cssWidth, cssHeight];
  drawLettering();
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

function drawLettering() {
  const pen = penOf(lettering);
  const side = Math.min(width / across, height / down);
  if (side < SMALLEST_TEXT_CELL) return;
  pen.fillStyle = css(colors.card, 0.5);
  for (let col = 1; col < across; col++) pen.fillRect(Math.round((col * width) / across) - 0.5, 0, 1, height);
  for (let row = 1; row < down; row++) pen.fillRect(0, Math.round((row * height) / down) - 0.5, width, 1);
  Object.assign(pen, { fillStyle: css(colors.ink, 0.85), textAlign: "center", textBaseline: "middle" });
  record.labels.forEach((_, tile) => {
    const label = labelOf(tile);
    const size = beadRadius(side) * Math.min(1.55, 3.1 / [...label].length);
    if (size < 6 || isWall[tile] || !hasText(tile)) return;
    const [x, y] = center(tile);
    pen.font = `${size}px system-ui, sans-serif`;
    pen.fillText(label, x, y + size * 0.06, 2 * beadRadius(side));
  });
}

/** `routeShare` is how much of the route to draw, from 0 to 1. `pointed` is a tile, or null. */
function drawBoard(canvas, panel, step, routeShare, pointed) {
  const pen = penOf(canvas);
  paintTiles(panel, step);
  pen.imageSmoothingEnabled = width * devicePixelRatio < across;
  pen.drawImage(bitmap, 0, 0, width, height);
  if (routeShare > 0 && panel.route.length > 0) drawRoute(pen, panel.route, routeShare);
  pen.drawImage(lettering, 0, 0, width, height);
  if (pointed !== null) drawPointer(pen, pointed);
}

function paintTiles({ steps, settled }, step) {
  const freshSteps = step < settled ? Math.max(1, lastStep / 70) : 0;
  const { data } = pixels;
  for (let tile = 0; tile < steps.length; tile++) {
    const age = step - steps[tile];
    let color = isWall[tile] ? colors.wall : colors.cell;
    if (steps[tile] > 0 && age >= 0) {
      color = age < freshSteps ? colors.fresh : shades[Math.floor(((steps[tile] - 1) / lastStep) * SHADES)];
      if (isWall[tile]) color = mix(color, colors.wall, 0.6);
    }
    data[4 * tile] = color[0];
    data[4 * tile + 1] = color[1];
    data[4 * tile + 2] = color[2];
    data[4 * tile + 3] = 255;
  }
  bitmap.getContext("2d").putImageData(pixels, 0, 0);
}

function drawRoute(pen, route, share) {
  const side = Math.min(width / across, height / down);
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
  if (side >= SMALLEST_TEXT_CELL && isWalkOverText && stops.length > 1) return drawRibbon(pen, line, beadRadius(side));
  pen.lineWidth = Math.min(Math.max(side * 0.16, 2), 4);
  pen.stroke(line);
  // Beads mark the ends and the landings of jumps, and carry text that the line would cross out.
  pen.fillStyle = css(colors.card);
  pen.lineWidth = 1.5;
  stops.forEach((tile, i) => {
    if (side >= SMALLEST_TEXT_CELL && hasText(tile)) dot(tile, beadRadius(side));
    else if (i === 0 || i === route.length - 1) dot(tile, Math.min(Math.max(side * 0.3, 3.5), 9));
    else if (side >= 5 && isJump(stops[i - 1], tile)) dot(tile, Math.min(side * 0.24, 6));
  });
}

/** A hollow line, which leaves the text under it readable. */
function drawRibbon(pen, line, radius) {
  for (const [color, lineWidth] of [[colors.route, 2 * radius + 1.5], [colors.card, 2 * radius - 1.5]]) {
    Object.assign(pen, { strokeStyle: css(color), lineWidth });
    pen.stroke(line);
  }
}

function drawPointer(pen, tile) {
  const [x, y] = center(tile);
  const [w, h] = [Math.max(width / across, 7), Math.max(height / down, 7)];
  for (const [color, lineWidth] of [[colors.card, 4], [colors.ink, 2]]) {
    Object.assign(pen, { strokeStyle: css(color), lineWidth });
    pen.strokeRect(x - w / 2, y - h / 2, w, h);
  }
}
