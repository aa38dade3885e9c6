// What a change touches, with the path by which it gets there.

import { endButton } from "../details.js";
import { counted, el, heading, paged, words } from "../dom.js";
import { pairKey } from "../graph/picture.js";
import { nodeRow } from "./rows.js";

const MAX_TREE = 30;
const MAX_CHAIN = 6;
const INCOMPLETE = "What relies on it is unknown: not everything could be checked.";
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

  /** The way from the change to an entity, step by step. */
  explain(id, { affected }, picture, choose) {
    const reached = new Map(affected.map((each) => [each.id, each]));
    if (!reached.has(id)) return null;
    const { via, depth } = reached.get(id);
    const step = (each, index) => {
      const start = via.length > depth ? "changes" : `${counted(depth + 1 - via.length, "step")} away`;
      const note = index ? howReached(each, via[index - 1], reached, picture) : start;
      const end = endButton(picture.nodes.get(each) ?? { id: each, name: each }, picture, choose);
      return el("li.end", {}, end, el("p.note", {}, note));
    };
    return [heading("How the change reaches it"), el("ol.chain", {}, via.map(step))];
  },

  list({ result: { affected }, complete, picture, whole, choose }) {
    const nothing = complete ? "Nothing in the graph relies on it." : INCOMPLETE;
    if (!affected.length) return el("p.note", {}, nothing);
    const reached = new Map(affected.map((each) => [each.id, each]));
    const row = ({ id, via, depth, confidence }) => {
      const doubt = confidence < 1 ? ` · ${Math.round(confidence * 100)}%` : "";
      const names = via.map((each) => captionOf(each, whole));
      if (names.length > MAX_CHAIN) names.splice(0, names.length - MAX_CHAIN, "…");
      const step = `${howReached(id, via.at(-2), reached, whole)}${doubt}`;
      return nodeRow(picture.nodes.get(id), choose, [step, depth > 1 && names.join(" → ")]);
    };
    const drawn = affected.filter(
      ({ id, via }) => picture.nodes.has(id) && picture.showsStep(via.at(-2), id),
    );
    return [...Map.groupBy(drawn, ({ depth }) => depth)].map(([depth, all]) => [
      heading(`${counted(depth, "step")} away`, all.length),
      paged(all, row, `depth ${depth}`),
    ]);
  },
};

const captionOf = (id, { nodes }) => nodes.get(id)?.caption ?? id;

/** A step may follow its link either way: "depends on a.py", but "a.md documents it". */
function howReached(id, from, reached, picture) {
  let { relation, outgoing, via } = reached.get(id) ?? {};
  if (via?.at(-2) !== from) {
    const pair = pairKey(id, from);
    const link = picture.links.find(({ source, target }) => pairKey(source, target) === pair);
    [relation, outgoing] = [link?.label ?? "AFFECTS", link?.source === id];
  }
  const [verb, other] = [words(relation), captionOf(from, picture)];
  return outgoing ? `${verb} ${other}` : `${other} ${verb} it`;
}
