// Short names that still tell nodes apart.

const MAX_LETTERS = 30;
const PATHS = new Set(["File", "DirectoryEntry"]);

/** Gives each node a `caption`, and for the drawing a `label`, which is that cut to size. */
export function nameApart(nodes) {
  const paths = nodes.filter((node) => PATHS.has(node.type));
  for (const node of nodes) node.caption = node.name;
  let alike = paths;
  for (let more = 0; alike.length; more++) {
    for (const node of alike) node.caption = endOf(pathOf(node), more);
    alike = sharing(paths, "caption").filter((node) => node.caption !== pathOf(node));
  }
  for (const node of sharing(nodes, "caption", "type")) {
    node.hint = node.id.replace(/^\w+:/, "");
    node.caption = PATHS.has(node.type) ? node.hint : `${node.name} (${node.hint})`;
  }
  for (const node of nodes) node.label = shortened(node.caption);
  for (const node of sharing(nodes, "label")) node.label = shortened(node.caption, 4 * MAX_LETTERS);
}

/** Cuts the middle, since names that begin alike differ at the end. */
export function shortened(name, most = MAX_LETTERS) {
  if (name.length <= most) return name;
  const [start, end] = [[...name.slice(0, 2 * most)], [...name.slice(-2 * most)]];
  const head = Math.floor(most * 0.45);
  return `${start.slice(0, head).join("")}…${end.slice(head + 1 - most).join("")}`;
}

const pathOf = ({ type, name, fields }) =>
  type === "DirectoryEntry" ? String(fields.path ?? fields.id.replace(/^path:.*?#/, "")) : name;

/** The last part of a path, or the last two where that says little, and `more` before them. */
function endOf(path, more) {
  const parts = path.split("/");
  const vague = /^(\*|__init__\.|index\.|[^.]*$)/.test(parts.at(-1));
  return parts.slice(-Math.max(vague ? 2 : 1, more + 1)).join("/");
}

function sharing(nodes, ...keys) {
  const groups = Map.groupBy(nodes, (node) => keys.map((key) => node[key]).join("\n"));
  return [...groups.values()].filter((group) => group.length > 1).flat();
}
