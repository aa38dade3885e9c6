// A `{nodes, links}` document, made ready to draw.

import { asText, el } from "../dom.js";
import { nameApart } from "./captions.js";

const LOOKS = new Map([
  ["Plan", ["#7c5ce0", "square"]],
  ["Agent", ["#3b82f6", "circle"]],
  ["Branch", ["#d9534f", "triangle"]],
  ["Feature", ["#d162b8", "diamond"]],
  ["File", ["#16a394", "square"]],
  ["Artifact", ["#6aa84f", "square"]],
  ["Symbol", ["#8aa63a", "triangle"]],
  ["Tag", ["#a08b6f", "diamond"]],
  ["Concept", ["#c9952c", "hexagon"]],
  ["Facility", ["#7c5ce0", "hexagon"]],
  ["Environment", ["#2aa5c9", "pentagon"]],
  ["ToolAvailability", ["#a08b6f", "circle"]],
  ["DirectoryEntry", ["#6aa84f", "square"]],
  ["MDSplusTree", ["#d162b8", "triangle"]],
  ["Signal", ["#d162b8", "circle"]],
  ["SignalMapping", ["#a08b6f", "diamond"]],
  ["ImasPath", ["#2aa5c9", "square"]],
  ["Stage", ["#94a0b2", "diamond"]],
  ["Package", ["#e08a3c", "pentagon"]],
  ["Exploration", ["#2aa5c9", "diamond"]],
  ["NamedGraph", ["#e08a3c", "hexagon"]],
  ["Missing", ["#94a0b2", "circle"]],
]);
const ARCHIVED = "#94a0b2";
const PALETTE = ["#e08a3c", "#16a394", "#d162b8", "#7c5ce0", "#8aa63a", "#2aa5c9", "#3b82f6"];
const FRIENDLY = new Map([
  ["Agent", "Task"],
  ["ToolAvailability", "Tool"],
  ["DirectoryEntry", "Path"],
  ["MDSplusTree", "Tree"],
  ["SignalMapping", "Mapping"],
  ["ImasPath", "IMAS path"],
  ["NamedGraph", "Graph"],
]);

export const typeName = (type) => FRIENDLY.get(type) ?? type;

export const pairKey = (one, other) => JSON.stringify([one, other].sort());

export function swatch({ colour, shape }) {
  return el("span.swatch", { "data-shape": shape, style: { background: colour } });
}

/** Each node and link keeps what the document said of it as `fields`. */
export function pictureOf(graph) {
  const nodes = new Map(graph.nodes.map((fields) => [fields.id, nodeOf(fields)]));
  const links = graph.links.map(linkOf);
  for (const { source, target } of links) {
    for (const id of [source, target]) {
      if (!nodes.has(id)) nodes.set(id, { ...nodeOf({ id, entityType: "Missing" }), added: true });
      nodes.get(id).degree += 1;
    }
  }
  const foreign = [...new Set([...nodes.values()].map((node) => node.type))]
    .filter((type) => !LOOKS.has(type))
    .sort();
  for (const node of nodes.values()) {
    const spare = [PALETTE[foreign.indexOf(node.type) % PALETTE.length], "circle"];
    [node.colour, node.shape] = LOOKS.get(node.type) ?? spare;
    if (node.fields.archived) node.colour = ARCHIVED;
    node.size = Math.min(40, 13 + 3.5 * Math.sqrt(node.degree));
  }
  nameApart([...nodes.values()]);
  return { nodes, links };
}

export function linkOf(fields) {
  const { source, target, label = "linked", confidence } = fields;
  return {
    source,
    target,
    label,
    confidence: Number.isFinite(confidence) ? confidence : 1,
    fields,
  };
}

function nodeOf(fields) {
  const group = fields.group == null ? "Node" : `Group ${asText(fields.group)}`;
  return {
    id: fields.id,
    name: asText(fields.name || fields.label || fields.id),
    type: asText(fields.entityType || fields.type || group),
    degree: 0,
    fields,
  };
}
