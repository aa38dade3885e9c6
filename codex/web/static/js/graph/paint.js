// Paints nodes and links. Colours come from the stylesheet, so they follow the theme.

import { curveOf, towards } from "./geometry.js";
import { paintLinkLabels, paintNodeLabels } from "./labels.js";

const DIM = 0.33;
const MAX_ARROWS = 600;
const MAX_NAMED_LINKS = 14;
const ARROW = 7;
const CORNERS = { diamond: 4, triangle: 3, pentagon: 5, hexagon: 6 };

/** `nodes` come in the order in which they deserve a label. */
export function paint(canvas, nodes, links, current) {
  const { clientWidth: width, clientHeight: height } = canvas;
  const [across, down] = [width, height].map((size) => Math.round(size * devicePixelRatio));
  if (canvas.width !== across || canvas.height !== down)
    [canvas.width, canvas.height] = [across, down];
  const pen = canvas.getContext("2d");
  pen.reset();
  pen.scale(devicePixelRatio, devicePixelRatio);
  const style = getComputedStyle(canvas);
  const known = {};
  const css = (name) => (known[name] ??= style.getPropertyValue(`--${name}`).trim());

  const sides = ({ at: { x, y } }) =>
    (x < 0) | ((x > width) << 1) | ((y < 0) << 2) | ((y > height) << 3);
  const seenNodes = nodes.filter((node) => !sides(node));
  const seenLinks = links.filter(({ from, to }) => !(sides(from) & sides(to)));
  for (const dim of [true, false]) {
    pen.globalAlpha = dim ? DIM : 1;
    const own = seenLinks.filter((link) => link.dim === dim);
    for (const link of own) paintLink(pen, css, link, own.length > MAX_ARROWS);
    pen.setLineDash([]);
    for (const node of seenNodes.toReversed()) {
      if (node.dim === dim) paintNode(pen, css, node, node === current);
    }
  }
  Object.assign(pen, { strokeStyle: css("canvas"), lineWidth: 4, lineJoin: "round" });
  pen.textBaseline = "middle";
  const lit = seenLinks.filter((link) => link.lit);
  if (lit.length <= MAX_NAMED_LINKS) paintLinkLabels(pen, css, lit);
  paintNodeLabels(pen, css, seenNodes, width);
}

/** In a crowd, links are hairlines without arrows, which are many times faster to paint. */
function paintLink(pen, css, link, crowded) {
  const [start, control, end] = curveOf(link);
  const neck = crowded || link.added ? end : towards(end, control, ARROW);
  pen.strokeStyle = css(link.mark ?? (link.lit ? "muted" : "link"));
  pen.lineWidth = crowded ? 0.7 / devicePixelRatio : link.lit ? 1.8 : link.mark ? 1.5 : 1;
  pen.setLineDash(!crowded && (link.added || link.confidence < 0.5) ? [5, 4] : []);
  pen.beginPath();
  pen.moveTo(start.x, start.y);
  if (link.bend || link.from === link.to)
    pen.quadraticCurveTo(control.x, control.y, neck.x, neck.y);
  else pen.lineTo(neck.x, neck.y);
  pen.stroke();
  if (crowded || link.added) return;
  const [dx, dy] = [(end.y - neck.y) * 0.45, (neck.x - end.x) * 0.45];
  pen.fillStyle = pen.strokeStyle;
  pen.beginPath();
  pen.moveTo(end.x, end.y);
  pen.lineTo(neck.x + dx, neck.y + dy);
  pen.lineTo(neck.x - dx, neck.y - dy);
  pen.fill();
}

function paintNode(pen, css, { at, shape, colour, state, mark }, isCurrent) {
  if (isCurrent) {
    pen.fillStyle = `${css("accent")}40`;
    trace(pen, "circle", at, at.radius + 11);
    pen.fill();
  }
  pen.fillStyle = (state && css(state)) || colour;
  trace(pen, shape, at, at.radius);
  pen.fill();
  if (!mark) return;
  Object.assign(pen, { strokeStyle: css(mark), lineWidth: Math.min(2, at.radius / 3) });
  trace(pen, shape, at, at.radius + Math.min(4, at.radius / 2));
  pen.stroke();
}

function trace(pen, shape, { x, y }, radius) {
  pen.beginPath();
  if (shape === "circle") return pen.arc(x, y, radius, 0, 2 * Math.PI);
  const half = radius * 0.92;
  if (shape === "square") return pen.roundRect(x - half, y - half, 2 * half, 2 * half, half / 2.5);
  const corners = CORNERS[shape];
  const reach = radius * (1 + 0.6 / corners);
  for (let corner = 0; corner < corners; corner++) {
    const angle = (2 * Math.PI * corner) / corners;
    pen.lineTo(x + reach * Math.sin(angle), y - reach * Math.cos(angle));
  }
  pen.closePath();
}
