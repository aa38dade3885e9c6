// Hides nodes by type or name, and links by label or confidence. The chips are the legend too.

import { el, fill, number, words } from "../dom.js";
import { pairKey, swatch, typeName } from "./picture.js";

/** The hidden `types` and `labels`, the `least` confidence, and the `text` to look for. */
export const noFilters = () => ({ types: [], labels: [], least: 0, text: "" });

/** The part of a picture that the filters let through, and the tests for rows that are not drawn. */
export function sifted(picture, { types, labels, least, text }) {
  const terms = text.toLowerCase().split(/\s+/).filter(Boolean);
  const matches = (...texts) => {
    const all = terms.length ? texts.flat(Infinity).join("\n").toLowerCase() : "";
    return terms.every((term) => all.includes(term));
  };
  const showsType = (type) => !types.includes(type);
  const nodes = new Map(
    [...picture.nodes].filter(([id, node]) => showsType(node.type) && matches(id, node.name)),
  );
  const passes = ({ label, confidence }) => !labels.includes(label) && confidence >= least;
  const links = picture.links.filter(
    (link) => passes(link) && nodes.has(link.source) && nodes.has(link.target),
  );
  const pairs = (some) => new Set(some.map(({ source, target }) => pairKey(source, target)));
  const cut = pairs(picture.links.filter((link) => !passes(link)));
  if (cut.size) for (const pair of pairs(picture.links.filter(passes))) cut.delete(pair);
  const showsStep = (one, other) => !cut.has(pairKey(one, other));
  return { nodes, links, matches, showsType, showsStep, isNarrowed: terms.length > 0 };
}

/** Changes `filters` in place, and then calls `onChange`. */
export function showFilters(container, { nodes, links }, filters, onChange) {
  const chip = (kind, key, count, ...label) => {
    const onclick = ({ currentTarget }) => {
      const wasHidden = filters[kind].includes(key);
      filters[kind] = wasHidden ? filters[kind].filter((k) => k !== key) : [...filters[kind], key];
      currentTarget.ariaPressed = String(wasHidden);
      onChange();
    };
    const pressed = String(!filters[kind].includes(key));
    const attributes = { "aria-pressed": pressed, "data-key": `${kind} ${key}`, onclick };
    return el("button.chip", attributes, label, " ", el("span.count", {}, number(count)));
  };
  const typeChips = commonestFirst(nodes.values(), "type").map(([type, all]) => {
    const plain = all.find((node) => !node.fields.archived) ?? all[0];
    const look = all.some((node) => node.state) ? { ...plain, colour: "var(--muted)" } : plain;
    return chip("types", type, all.length, swatch(look), typeName(type));
  });
  const labelChips = commonestFirst(links, "label").map(([label, all]) =>
    chip("labels", label, all.length, words(label)),
  );

  const percent = () => `${Math.round(filters.least * 100)}%`;
  const shown = el("output", {}, percent());
  const oninput = ({ target }) => {
    filters.least = target.valueAsNumber;
    shown.value = percent();
    onChange();
  };
  const scale = { min: 0, max: 1, step: 0.05, value: filters.least };
  const range = el("input", { type: "range", id: "least", ...scale, oninput });
  const slider =
    links.some((link) => link.confidence < 1) && el("label", {}, "Confidence ≥", range, shown);

  const row = (title, chips, ...more) =>
    chips.length > 0 && el("div", {}, el("span.legend", {}, title), el("div", {}, chips, more));
  fill(container, row("Nodes", typeChips), row("Links", labelChips, slider));
}

export function commonestFirst(items, key) {
  const groups = Map.groupBy(items, (item) => item[key]);
  return [...groups].sort((one, other) => other[1].length - one[1].length);
}
