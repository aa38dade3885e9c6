// Names are drawn over the graph at one size whatever the zoom, and only where they fit.

import { cssValue } from "./style.js";

const HEIGHT = 15;
const MAX_LABELS = 160;
const MAX_LETTERS = 30;
const MAX_OBSTACLES = 250;

/** `nodes` are Cytoscape's, the most deserving first. */
export function drawLabels(canvas, nodes) {
  const { clientWidth: width, clientHeight: height } = canvas;
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  Object.assign(pen, {
    font: `500 11.5px ${cssValue("font")}`,
    fillStyle: cssValue("text"),
    strokeStyle: cssValue("canvas"),
    lineWidth: 4,
    lineJoin: "round",
    textBaseline: "middle",
  });
  const seen = nodes
    .map((node) => ({ node, ...node.renderedPosition(), radius: node.renderedWidth() / 2 }))
    .filter(({ x, y }) => x > 0 && y > 0 && x < width && y < height);
  const discs = seen.length > MAX_OBSTACLES ? [] : seen.map(discOf);
  const labels = [];
  for (const { node, x, y, radius } of seen.slice(0, MAX_LABELS)) {
    const text = shortened(node.data("caption"));
    const length = pen.measureText(text).width;
    const gap = radius + (node.data("mark") ? 7 : 3);
    const below = [x - length / 2, y + gap];
    const above = [x - length / 2, y - gap - HEIGHT];
    const free = [
      ...(discs.length && isPulledDown(node) ? [above, below] : [below, above]),
      [x + gap + 2, y - HEIGHT / 2],
      [x - gap - 2 - length, y - HEIGHT / 2],
    ]
      .map(([left, top]) => ({ left, top, right: left + length, bottom: top + HEIGHT }))
      .filter((box) => box.left > 0 && box.right < width && !overlaps(box, labels));
    const dim = node.hasClass("dim");
    const box = free.find((each) => !overlaps(each, discs)) ?? (node.hasClass("lit") && free[0]);
    if (!box) continue;
    labels.push({ ...box, left: box.left - 4, right: box.right + 4 });
    pen.globalAlpha = dim ? 0.45 : 1;
    pen.strokeText(text, box.left, box.top + HEIGHT / 2);
    pen.fillText(text, box.left, box.top + HEIGHT / 2);
  }
}

/** Whether its links mostly lead down, where they would cross a label. */
function isPulledDown(node) {
  const { y } = node.position();
  const pulls = node.neighborhood("node").map((other) => Math.sign(other.position().y - y));
  return pulls.reduce((sum, pull) => sum + pull, 0) > 0;
}

function discOf({ x, y, radius }) {
  return { left: x - radius, right: x + radius, top: y - radius, bottom: y + radius };
}

function overlaps(box, others) {
  return others.some(
    ({ left, right, top, bottom }) =>
      box.left < right && box.right > left && box.top < bottom && box.bottom > top,
  );
}

function shortened(name) {
  const letters = [...name.slice(0, 4 * MAX_LETTERS)];
  return letters.length > MAX_LETTERS ? `${letters.slice(0, MAX_LETTERS - 1).join("")}…` : name;
}
