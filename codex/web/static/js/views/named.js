// Named graphs, and the graphs of a conversation.

import { addressOf } from "../address.js";
import { get } from "../api.js";
import { counted, el, heading, paged } from "../dom.js";
import { pinButton } from "../pin.js";
import { nodesByType } from "./rows.js";

const stored = {
  isNamed: true,
  mark({ nodes }, { entities }) {
    for (const node of nodes.values()) node.entity = entities[node.id];
  },
};

export const chat = {
  ...stored,
  title: (_, result) => (result ? `From chat: ${result.title}` : "From chat"),
  empty: () => ["This graph has no nodes"],
  pinning: ({ of, version = 1 }) => ({ from: { conversation: of, number: Number(version) } }),
  list: ({ picture, choose }) => nodesByType(picture, choose),
};

export const graph = {
  ...stored,
  pinning: () => ({}),
  title: ({ of }, result) => result?.title ?? of ?? "Named graphs",
  empty({ of }) {
    const how = "Pin any view to save it, or run `codex graph add FILE --name NAME`.";
    return of ? ["This graph has no nodes"] : ["No named graphs yet", how];
  },

  /** Without a name, opens the pinned graph or else the first. */
  async fetch(address, signal) {
    const listed = await get("graphs", {}, signal);
    const { graphs } = listed.data;
    address.of ??= (graphs.find((each) => each.pinned) ?? graphs[0])?.name;
    const { of, version } = address;
    const nothing = { data: { result: {}, graph: { nodes: [], links: [] } }, warnings: [] };
    const shown = of ? await get("views/graph", { of, version }, signal) : nothing;
    const result = { ...shown.data.result, graphs };
    const latest = graphs.find((each) => each.name === result.name)?.version;
    const older = `This is version ${result.version}. The pin sends the latest, version ${latest}.`;
    const warnings = [...listed.warnings, ...shown.warnings];
    if (latest > result.version) warnings.push(older);
    return { data: { ...shown.data, result }, warnings };
  },

  list({ result, picture, choose }) {
    const row = ({ name, nodes, links, version }) => {
      const size = `${counted(nodes, "node")} · ${counted(links, "link")} · v${version}`;
      const link = { href: addressOf("graph", name), "aria-current": name === result.name };
      const label = el("span.name", {}, name, el("small", {}, size));
      return el("div.named", {}, el("a.row", link, label), pinButton(name));
    };
    const { graphs } = result;
    return [heading("Graphs", graphs.length), paged(graphs, row), nodesByType(picture, choose)];
  },
};
