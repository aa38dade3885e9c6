// The overview, search results and an entity's neighbours.

import { addressOf } from "../address.js";
import { badge, counted, el, heading, number } from "../dom.js";
import { typeName } from "../graph/picture.js";
import { nodeRow, nodesByType } from "./rows.js";

const LIMITS = [300, 1000, 2000];

export const overview = {
  title: () => "Overview",
  empty: () => [
    "The graph is empty",
    "codex found no plans, code, documents or facilities here. Add some, or see `codex status`.",
  ],
  list({ result, picture, whole, choose }) {
    const total = Object.values(result.entities).reduce((sum, count) => sum + count, 0);
    const shown = whole.nodes.size;
    const left = total - (result.entities.NamedGraph ?? 0) - shown;
    const limit = left > 0 && LIMITS.find((each) => each > shown);
    const part = left > 0 ? ` Drawn: ${number(shown)}, plans and tasks first. ` : "";
    const more = limit && el("a", { href: addressOf("overview", null, { limit }) }, "Draw more");
    const size = `${counted(total, "entity", "entities")} from ${counted(result.sources, "source")}.`;
    return [el("p.note", {}, size, part, more), nodesByType(picture, choose)];
  },
};

export const search = {
  title: ({ of }) => `Search for ${of}`,
  empty: ({ of }) => [`Nothing matches “${of}”`, "Try other words, an id or part of a path."],
  list({ result, picture, choose }) {
    const row = ({ id, type, weak }) => {
      const note = `${typeName(type)} · ${id.replace(/^\w+:/, "")}`;
      return nodeRow(picture.nodes.get(id), choose, note, weak && badge("weak"));
    };
    const rows = result.results.filter(({ id }) => picture.nodes.has(id)).map(row);
    return [heading("Results", rows.length), rows];
  },
};

export const around = {
  title: ({ of }) => `Neighbours of ${of}`,
  empty: ({ of }) => [`${of} is no longer in the graph`],
  start: (result) => result.id,
  list: ({ picture, choose }) => nodesByType(picture, choose),
};
