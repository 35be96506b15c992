// Turns pointer positions, in squares, into the squares and edges of a stroke.

export const UNIT = 20;

const span = (a, b) => Array.from({ length: Math.abs(a - b) + 1 }, (_, i) => Math.min(a, b) + i);
const across = (y, a, b) => span(a, b).slice(0, -1).map((x) => [x, y, x + 1, y]);
const down = (x, a, b) => span(a, b).slice(0, -1).map((y) => [x, y, x, y + 1]);

export const squareAt = ({ x, y }) => [Math.floor(x), Math.floor(y)];
export const unique = (cells) => [...new Map(cells.map((cell) => [`${cell}`, cell])).values()];

// A quick pointer skips squares, so walk the line between two of its positions.
export function squaresAlong(from, to) {
  const steps = Math.ceil(4 * Math.hypot(to.x - from.x, to.y - from.y)) || 1;
  const between = (a, b, step) => a + ((b - a) * step) / steps;
  return span(0, steps).map((step) =>
    squareAt({ x: between(from.x, to.x, step), y: between(from.y, to.y, step) }),
  );
}

export function squaresWithin(from, to) {
  const [[x1, y1], [x2, y2]] = [squareAt(from), squareAt(to)];
  return [[x1, y1], ...span(y1, y2).flatMap((y) => span(x1, x2).map((x) => [x, y]))];
}

export function edgeAt(point) {
  const [x, y] = squareAt(point);
  const [lineX, lineY] = [Math.round(point.x), Math.round(point.y)];
  const upright = Math.abs(point.x - lineX) < Math.abs(point.y - lineY);
  return upright ? [lineX, y, lineX, y + 1] : [x, lineY, x + 1, lineY];
}

// A straight run between the nearest corners, or the four sides of a room.
export function edgesBetween(from, to, rectangle) {
  const [x1, y1, x2, y2] = [from.x, from.y, to.x, to.y].map(Math.round);
  const [wide, tall] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)];
  if (Math.max(wide, tall) < 0.6) return [edgeAt(from)];
  if (!rectangle) return wide > tall ? across(y1, x1, x2) : down(x1, y1, y2);
  return [...across(y1, x1, x2), ...across(y2, x1, x2), ...down(x1, y1, y2), ...down(x2, y1, y2)];
}

// `keel` is twice the y of the centre line.
export function mirrored([x, y, endX, endY], keel) {
  return endX === undefined ? [x, keel - 1 - y] : [x, keel - endY, endX, keel - y];
}

export function pathOf(cells) {
  return cells
    .map((cell) => cell.map((length) => length * UNIT))
    .map((cell) => (cell.length === 2 ? `M${cell}h${UNIT}v${UNIT}h-${UNIT}z` : `M${cell.join(" ")}`))
    .join("");
}
