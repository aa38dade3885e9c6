// Hides nodes by type, and links by label or confidence. The chips are the legend too.

import { el, fill, number, words } from "../dom.js";
import { swatch, typeName } from "./picture.js";

/** Calls `onChange(keepsNode, keepsLink)` now, and whenever a filter changes. */
export function showFilters(container, { nodes, links }, onChange) {
  const [hiddenTypes, hiddenLabels] = [new Set(), new Set()];
  let least = 0;
  const keepsNode = (node) => !hiddenTypes.has(node.type);
  const keepsLink = ({ source, target, label, confidence }) =>
    !hiddenLabels.has(label) &&
    confidence >= least &&
    keepsNode(nodes.get(source)) &&
    keepsNode(nodes.get(target));
  const changed = () => onChange(keepsNode, keepsLink);

  const chip = (hidden, key, count, ...label) => {
    const onclick = ({ currentTarget }) => {
      if (!hidden.delete(key)) hidden.add(key);
      currentTarget.ariaPressed = String(!hidden.has(key));
      changed();
    };
    const total = el("span.count", {}, number(count));
    return el("button.chip", { "aria-pressed": "true", onclick }, label, " ", total);
  };
  const typeChips = commonestFirst(nodes.values(), "type").map(([type, all]) => {
    const look = all.some((node) => node.state) ? { ...all[0], colour: "var(--muted)" } : all[0];
    return chip(hiddenTypes, type, all.length, swatch(look), typeName(type));
  });
  const labelChips = commonestFirst(links, "label").map(([label, all]) =>
    chip(hiddenLabels, label, all.length, words(label)),
  );

  const shown = el("output", {}, "0%");
  const oninput = ({ target }) => {
    least = target.valueAsNumber;
    shown.value = `${Math.round(least * 100)}%`;
    changed();
  };
  const range = el("input", { type: "range", min: 0, max: 1, step: 0.05, value: 0, oninput });
  const slider =
    links.some((link) => link.confidence < 1) && el("label", {}, "Confidence ≥", range, shown);

  const row = (title, chips, ...more) =>
    chips.length > 0 && el("div", {}, el("span.legend", {}, title), el("div", {}, chips, more));
  fill(container, row("Nodes", typeChips), row("Links", labelChips, slider));
  changed();
}

export function commonestFirst(items, key) {
  const groups = Map.groupBy(items, (item) => item[key]);
  return [...groups].sort((one, other) => other[1].length - one[1].length);
}
