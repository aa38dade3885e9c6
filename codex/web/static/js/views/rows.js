// The rows of the list beside the graph.

import { badge, el, heading, paged } from "../dom.js";
import { commonestFirst } from "../graph/filters.js";
import { swatch, typeName } from "../graph/picture.js";

export function nodeRow(node, choose, note) {
  const status = node.fields.placeholder ? "undefined" : node.fields.status;
  return el(
    "button.row",
    { "data-id": node.id, title: node.id, onclick: () => choose(node.id) },
    swatch(node),
    el("span.name", {}, node.name, note && el("small", {}, note)),
    typeof status === "string" && badge(status, node.fields.state),
  );
}

const LEADING = ["Plan", "Agent", "Feature"];

export function nodesByType({ nodes }, choose) {
  const rank = ([type]) => (LEADING.includes(type) ? LEADING.indexOf(type) : LEADING.length);
  const groups = commonestFirst(nodes.values(), "type").sort((a, b) => rank(a) - rank(b));
  return groups.map(([type, all]) => [
    heading(typeName(type), all.length),
    paged(all, (node) => nodeRow(node, choose)),
  ]);
}
