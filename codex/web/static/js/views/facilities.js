// How much of each facility is known.

import { badge, counted, el, heading, number, paged } from "../dom.js";

const STATES = ["explored", "partial", "exploring", "skipped", "unknown"];
const TOOL_STATES = ["available", "unavailable", "unknown"];

export const facilities = {
  title: () => "Facility coverage",
  empty: () => ["No facilities", "Describe one in `facilities/ID.yaml`, then explore it."],

  mark({ nodes }) {
    for (const node of nodes.values()) {
      const { state, available } = node.fields;
      if (node.type !== "ToolAvailability") node.state = state;
      else node.state = available == null ? "unknown" : available ? "explored" : "unavailable";
      if (node.type === "DirectoryEntry") node.caption = node.fields.path ?? node.name;
    }
  },

  list: ({ result, picture, choose }) =>
    result.facilities.map((facility) => coverage(facility, picture, choose)),
};

function coverage(facility, picture, choose) {
  const { paths, paths_left_out: leftOut, last_exploration: last } = facility;
  const folders = Object.fromEntries(
    STATES.map((state) => [state, paths.filter((path) => path.state === state).length]),
  );
  const folder = ({ path, state, reason, files }) => {
    const id = `path:${facility.facility}#${path}`;
    const note = [files != null && counted(files, "file"), reason].filter(Boolean).join(" · ");
    return el(
      "button.row",
      { "data-id": id, onclick: () => choose(id), title: path },
      el("span.name", {}, path, note && el("small", {}, note)),
      badge(state),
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
    el("h3", {}, picture.nodes.get(`facility:${facility.facility}`)?.name ?? facility.facility),
    el("p.note", {}, last ? visits : "Not yet explored"),
    facility.open.map(lease),
    bar("Known folders", STATES, folders),
    bar("Trees", STATES, facility.trees),
    bar("Tools", TOOL_STATES, facility.tools),
    paths.length > 0 && heading("Folders", paths.length),
    paged(paths, folder),
    leftOut > 0 && el("p.note", {}, `${counted(leftOut, "more folder")} not listed or counted.`),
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
