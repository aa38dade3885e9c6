// Named graphs, and the graphs of a conversation.

import { addressOf, go } from "../address.js";
import { get, query, send } from "../api.js";
import { complain, counted, el, heading, icon, paged } from "../dom.js";
import { pinButton, refreshPin } from "../pin.js";
import { nodesByType } from "./rows.js";

const MAX_FILE_MIB = 11; // As Base64 it must fit a request.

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
  empty({ of }, result) {
    if (result?.fault) return ["This graph cannot be shown"];
    const how = "Pin any view to save it, or add a graph file.";
    return of ? ["This graph has no nodes"] : ["No named graphs yet", how];
  },

  /** Without a name, opens the pinned graph or else the first. */
  async fetch(address, signal) {
    const listed = await get("graphs", {}, signal);
    const { graphs } = listed.data;
    address.of ??= (graphs.find((each) => each.pinned) ?? graphs[0])?.name;
    const { of, version } = address;
    const nothing = { data: { result: {}, graph: { nodes: [], links: [] } }, warnings: [] };
    const unreadable = (error) => {
      if (!["bad_input", "not_found"].includes(error.code)) throw error;
      return { data: { ...nothing.data, result: { fault: true } }, warnings: [error.message] };
    };
    const shown = of
      ? await get("views/graph", { of, version }, signal).catch(unreadable)
      : nothing;
    const result = { ...shown.data.result, graphs };
    const latest = graphs.find((each) => each.name === result.name)?.version;
    const older = `This is version ${result.version}. The pin sends the latest, version ${latest}.`;
    const warnings = [...new Set([...listed.warnings, ...shown.warnings])];
    if (latest > result.version) warnings.push(older);
    return { data: { ...shown.data, result }, warnings };
  },

  list({ result, picture, choose }) {
    const row = ({ name, nodes, links, version }) => {
      const size = `${counted(nodes, "node")} · ${counted(links, "link")} · v${version}`;
      const link = { href: addressOf("graph", name), "aria-current": name === result.name };
      const label = el("span.name", {}, name, el("small", {}, size));
      const removal = {
        "aria-label": `Remove ${name}`,
        title: "Remove this graph",
        onclick: (event) => event.detail > 1 || remove(name),
      };
      const buttons = [pinButton(name), el("button.quiet", removal, icon("close"))];
      return el("div.named", {}, el("a.row", link, label), buttons);
    };
    const { graphs } = result;
    const listed = [heading("Graphs", graphs.length), paged(graphs, row), fileChooser()];
    return [...listed, nodesByType(picture, choose)];
  },
};

function fileChooser() {
  const onchange = () => input.files.length && add(input.files[0]).then(() => (input.value = ""));
  const input = el("input", { type: "file", accept: ".json", hidden: true, onchange });
  const button = el("button", { onclick: () => input.click() }, icon("plus"), "Add a graph file");
  return el("div.graph-file", {}, button, input);
}

/** Merges the file into the graph of its name. The server reads the bytes, as for `graph add`. */
const add = (file) =>
  changing(async () => {
    if (file.size > MAX_FILE_MIB * 2 ** 20) {
      throw new Error(`${file.name} is over ${MAX_FILE_MIB} MiB: add it with \`codex graph add\`.`);
    }
    const words = file.name.replace(/\.json$/i, "").match(/[\p{L}\p{N}_]+/gu) ?? ["graph"];
    const name = words.join("-").slice(0, 60).replace(/-$/, "");
    const content = await new Promise((resolve, reject) => {
      const reader = new FileReader();
      reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
      reader.onerror = () => reject(reader.error);
      reader.readAsDataURL(file);
    });
    const added = await send("PATCH", "graphs", { name, file: file.name, content });
    return { open: added.data.name, told: added.warnings };
  });

const remove = (name) =>
  changing(async () => {
    await send("DELETE", `graphs?${query({ name })}`);
    return { told: [`Removed ${name}. \`codex graph undo "${name}"\` brings it back.`] };
  });

async function changing(change) {
  try {
    const { open, told } = await change();
    // Going to a view clears the alert, so this one has to follow it.
    const tell = () => told.length && complain({ message: told.join(". ") });
    addEventListener("hashchange", tell, { once: true });
    go(addressOf("graph", open));
    refreshPin();
  } catch (error) {
    complain(error);
  }
}
