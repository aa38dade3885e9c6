// The rows of the list beside the graph.

import { badge, el, heading, paged } from "../dom.js";
import { shortened } from "../graph/captions.js";
import { commonestFirst } from "../graph/filters.js";
import { swatch, typeName } from "../graph/picture.js";

const MAX_LETTERS = 140;

/** An archived plan's files still hold the words of the day when it was put away. */
export function statusBadge({ placeholder, archived, status, state, place }) {
  if (placeholder) return badge("undefined");
  if (archived) return badge("archived");
  if (place === "running") return badge(place, "active");
  return typeof status === "string" && badge(status, state);
}

export function nodeRow(node, choose, note = node.hint, ...badges) {
  const notes = [note].flat().map((each) => each && el("small", {}, each));
  return el(
    "button.row",
    { "data-id": node.id, title: node.id, onclick: () => choose(node.id) },
    swatch(node),
    el("span.name", {}, shortened(node.name, MAX_LETTERS), notes),
    badges,
    statusBadge(node.fields),
  );
}

const LEADING = ["Branch", "Plan", "Agent", "Feature"];

export function nodesByType({ nodes }, choose) {
  const rank = ([type]) => (LEADING.includes(type) ? LEADING.indexOf(type) : LEADING.length);
  const groups = commonestFirst(nodes.values(), "type").sort((a, b) => rank(a) - rank(b));
  return groups.map(([type, all]) => [
    heading(typeName(type), all.length),
    paged(all, (node) => nodeRow(node, choose), type),
  ]);
}
