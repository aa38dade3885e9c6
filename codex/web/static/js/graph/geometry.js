// Where things are on the screen. A node's place there is `at`: `{ x, y, radius }`.

import { pairKey } from "./picture.js";

const BEND = 44;
const NODE_REACH = 4;
const LINK_REACH = 5;

/** Nodes shrink more slowly than distances, so that they stay in sight. */
export function project(nodes, { k, x, y }) {
  const scale = Math.min(1.3, k ** 0.85);
  for (const node of nodes) {
    const radius = Math.max(1.5, (node.size / 2) * scale);
    node.at = { x: node.x * k + x, y: node.y * k + y, radius };
  }
}

/** Gives each link its ends, and bends apart those that share them. */
export function join(links, nodes) {
  for (const parallel of Map.groupBy(links, (l) => pairKey(l.source, l.target)).values()) {
    parallel.forEach((link, index) => {
      [link.from, link.to] = [nodes.get(link.source), nodes.get(link.target)];
      link.bend = (index - (parallel.length - 1) / 2) * (link.source < link.target ? 1 : -1);
    });
  }
}

/** A link as a quadratic curve, from rim to rim. */
export function curveOf({ from, to, bend }) {
  const [a, b] = [from.at, to.at];
  if (from === to) {
    const [y, half] = [a.y - a.radius / 2, a.radius * 0.8];
    return [
      { x: a.x - half, y },
      { x: a.x + BEND * bend, y: y - BEND },
      { x: a.x + half, y },
    ];
  }
  const length = Math.hypot(b.x - a.x, b.y - a.y) || 1;
  const aside = (bend * Math.min(BEND, length / 2)) / length;
  const control = {
    x: (a.x + b.x) / 2 - (b.y - a.y) * aside,
    y: (a.y + b.y) / 2 + (b.x - a.x) * aside,
  };
  const rim = (node) => towards(node.at, control, node.at.radius + (node.mark ? 6 : 2));
  return [rim(from), control, rim(to)];
}

export function towards(from, to, distance) {
  const share = Math.min(1, distance / (Math.hypot(to.x - from.x, to.y - from.y) || 1));
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

export const middleOf = ([a, control, b]) => ({
  x: (a.x + b.x) / 4 + control.x / 2,
  y: (a.y + b.y) / 4 + control.y / 2,
});

export function nodeAt(nodes, [x, y]) {
  return nearest(nodes, ({ at }) => Math.hypot(at.x - x, at.y - y) - at.radius, NODE_REACH);
}

export function linkAt(links, [x, y]) {
  const toSegment = (a, b) => {
    const [dx, dy] = [b.x - a.x, b.y - a.y];
    const along = ((x - a.x) * dx + (y - a.y) * dy) / (dx * dx + dy * dy || 1);
    const share = Math.max(0, Math.min(1, along));
    return Math.hypot(a.x + share * dx - x, a.y + share * dy - y);
  };
  const distance = (link) => {
    const curve = curveOf(link);
    const middle = middleOf(curve);
    return Math.min(toSegment(curve[0], middle), toSegment(middle, curve[2]));
  };
  return nearest(links, distance, LINK_REACH);
}

export function boundsOf(points) {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [left, right] = [Math.min(...xs), Math.max(...xs)];
  const [top, bottom] = [Math.min(...ys), Math.max(...ys)];
  return {
    x: (left + right) / 2,
    y: (top + bottom) / 2,
    width: right - left,
    height: bottom - top,
  };
}

function nearest(items, distanceOf, reach) {
  let found;
  for (const item of items) {
    const distance = distanceOf(item);
    if (distance <= reach) [found, reach] = [item, distance];
  }
  return found;
}
