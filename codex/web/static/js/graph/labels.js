// Labels keep one size whatever the zoom, and appear only where they fit.

import { words } from "../dom.js";
import { shortened } from "./captions.js";
import { curveOf, middleOf } from "./geometry.js";

const HEIGHT = 15;
const CROWD = 250;
const MAX_LABELS_IN_A_CROWD = 40;

export function paintNodeLabels(pen, css, nodes, width) {
  Object.assign(pen, {
    font: `500 12px ${css("font")}`,
    fillStyle: css("text"),
    textAlign: "left",
  });
  const crowded = nodes.length > CROWD;
  const discs = crowded ? [] : nodes.map(({ at }) => discOf(at));
  const labels = [];
  for (const node of crowded ? nodes.slice(0, MAX_LABELS_IN_A_CROWD) : nodes) {
    if (node.dim && nodes.length > MAX_LABELS_IN_A_CROWD) continue;
    const text = node.label;
    const free = placesFor(node, pen.measureText(text).width).filter(
      (box) => box.left > 0 && box.right < width && !overlaps(box, labels),
    );
    const box = free.find((each) => !overlaps(each, discs)) ?? (node.lit && free[0]);
    if (!box) continue;
    labels.push({ ...box, left: box.left - 4, right: box.right + 4 });
    pen.globalAlpha = node.dim ? 0.55 : 1;
    write(pen, text, box.left, box.top + HEIGHT / 2);
  }
}

export function paintLinkLabels(pen, css, links) {
  Object.assign(pen, {
    font: `10.5px ${css("font")}`,
    fillStyle: css("muted"),
    textAlign: "center",
  });
  for (const link of links) {
    const [text, curve] = [shortened(words(link.label)), curveOf(link)];
    const [dx, dy] = [curve[2].x - curve[0].x, curve[2].y - curve[0].y];
    if (pen.measureText(text).width + 16 > Math.hypot(dx, dy)) continue;
    const { x, y } = middleOf(curve);
    pen.save();
    pen.translate(x, y);
    pen.rotate(Math.atan(dy / dx));
    write(pen, text, 0, dx * link.bend > 0 ? 8 : -8);
    pen.restore();
  }
}

/** The side away from its links comes first. */
function placesFor({ at: { x, y, radius }, mark, pull }, length) {
  const gap = radius + (mark ? 7 : 3);
  const below = [x - length / 2, y + gap];
  const above = [x - length / 2, y - gap - HEIGHT];
  return [
    ...(pull > 0 ? [above, below] : [below, above]),
    [x + gap + 2, y - HEIGHT / 2],
    [x - gap - 2 - length, y - HEIGHT / 2],
  ].map(([left, top]) => ({ left, top, right: left + length, bottom: top + HEIGHT }));
}

function write(pen, text, x, y) {
  pen.strokeText(text, x, y);
  pen.fillText(text, x, y);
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
