// What a change touches, with the path by which it gets there.

import { counted, el, heading, paged, words } from "../dom.js";
import { pairKey } from "../graph/picture.js";
import { nodeRow } from "./rows.js";

const MAX_TREE = 30;
const [COLUMN, ROW] = [150, 80];

const stepsOf = (via) => via.slice(1).map((id, index) => pairKey(via[index], id));

/** Depth runs from left to right, and no two paths cross. */
function placeAsTree(roots, affected, nodes) {
  const children = Map.groupBy(affected, ({ via }) => via.at(-2));
  let leaves = 0;
  const place = (node, depth) => {
    node.x = depth * COLUMN;
    const below = (children.get(node.id) ?? []).map(({ id }) => nodes.get(id)).filter(Boolean);
    const rows = below.map((child) => place(child, depth + 1));
    return (node.y = rows.length ? (rows[0] + rows.at(-1)) / 2 : leaves++ * ROW);
  };
  for (const root of roots) place(root, 0);
}

export const impact = {
  title: ({ of }) => `Impact of ${of.replace(/^file:/, "")}`,
  empty: ({ of }) => [`Nothing relies on ${of}`],

  mark({ nodes, links }, { affected }) {
    const steps = new Set(affected.flatMap(({ via }) => stepsOf(via)));
    const targets = [...nodes.values()].filter((node) => node.fields.depth === 0);
    for (const node of targets) node.mark = "accent";
    if (nodes.size <= MAX_TREE) placeAsTree(targets, affected, nodes);
    for (const link of links) {
      if (steps.has(pairKey(link.source, link.target))) link.mark = "accent";
    }
  },

  lit(id, { affected }) {
    const via = affected.find((each) => each.id === id)?.via;
    return via && { ids: via, steps: new Set(stepsOf(via)) };
  },

  list({ result: { affected }, picture, choose }) {
    if (!affected.length) return el("p.note", {}, "Nothing in the graph relies on it.");
    const name = (id) => picture.nodes.get(id)?.caption ?? id;
    const row = ({ id, via, relation, confidence }) => {
      const doubt = confidence < 1 ? ` · ${Math.round(confidence * 100)}%` : "";
      const note = `${words(relation)} · ${name(via.at(-2))}${doubt}`;
      return nodeRow(picture.nodes.get(id), choose, note);
    };
    const drawn = affected.filter(({ id }) => picture.nodes.has(id));
    return [...Map.groupBy(drawn, ({ depth }) => depth)].map(([depth, all]) => [
      heading(`${counted(depth, "step")} away`, all.length),
      paged(all, row),
    ]);
  },
};
