// How much of each facility is known.

import { badge, counted, el, heading, number, paged } from "../dom.js";

const STATES = ["explored", "partial", "exploring", "skipped", "unknown"];
const TOOL_STATES = ["available", "unavailable", "unknown"];
const KINDS = [
  ["tree", "Trees", "MDSplusTree", "trees"],
  ["tool", "Tools", "ToolAvailability", "tools"],
  ["folder", "Folders", "DirectoryEntry", "folders"],
];
const FIRST_ROWS = 20;

export const facilities = {
  title: () => "Facility coverage",
  narrows: "Filter by name or state",
  empty: () => ["No facilities", "Describe one in `facilities/ID.yaml`, then explore it."],

  mark({ nodes }) {
    for (const node of nodes.values()) {
      const { state, available } = node.fields;
      if (node.type !== "ToolAvailability") node.state = state;
      else node.state = available == null ? "unknown" : available ? "explored" : "unavailable";
    }
  },

  list: ({ result, picture, whole, choose }) =>
    result.facilities.map((facility) => coverage(facility, picture, whole, choose)),
};

function coverage(facility, picture, whole, choose) {
  const { last_exploration: last } = facility;
  const row = ({ id, name, state, reason, files }) => {
    const note = [files != null && counted(files, "file"), reason].filter(Boolean).join(" · ");
    return el(
      "button.row",
      { "data-id": id, onclick: () => choose(id), title: name },
      el("span.name", {}, name, note && el("small", {}, note)),
      badge(state),
    );
  };
  const group = ([kind, title, type, counts]) => {
    const all = facility.things.filter((thing) => thing.kind === kind);
    const rows = all.filter(({ id, state }) => picture.matches(id, state));
    const left = Object.values(facility[counts]).reduce((sum, count) => sum + count, -all.length);
    const rest = `${number(left)} more are counted. Open the folder above one to reach it.`;
    return (
      picture.showsType(type) &&
      rows.length > 0 && [
        heading(title, rows.length),
        paged(rows, row, `${facility.facility} ${kind}`, FIRST_ROWS),
        left > 0 && kind === "folder" && el("p.note", {}, rest),
      ]
    );
  };
  const lease = ({ explorer, path, expired }) => {
    const doing = expired ? "let a lease expire on" : "is exploring";
    return el("p.note", {}, `${explorer} ${doing} ${path ?? "the facility"}.`);
  };
  const visits = `${counted(facility.explorations, "exploration")}, last on ${last?.slice(0, 10)}`;
  return el(
    "article.facility",
    {},
    el("h3", {}, whole.nodes.get(`facility:${facility.facility}`)?.name ?? facility.facility),
    el("p.note", {}, last ? visits : "Not yet explored"),
    facility.open.map(lease),
    bar("Known folders", STATES, facility.folders),
    bar("Trees", STATES, facility.trees),
    bar("Tools", TOOL_STATES, facility.tools),
    KINDS.map(group),
  );
}

function bar(title, states, counts) {
  const present = states.filter((state) => counts[state] > 0);
  const part = (state) => el("span", { "data-tone": state, style: { flex: counts[state] } });
  const key = (state) => el("span", { "data-tone": state }, `${number(counts[state])} ${state}`);
  return (
    present.length > 0 &&
    el(
      "div.coverage",
      {},
      el("b", {}, title),
      el("div.bar", {}, present.map(part)),
      el("div.key", {}, present.map(key)),
    )
  );
}
