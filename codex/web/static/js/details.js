// The selected node or link, with its evidence.

import { addressOf } from "./address.js";
import { get } from "./api.js";
import { asText, badge, byId, el, empty, failed, fill, heading, icon } from "./dom.js";
import { latestOnly, loading, paged, pages, warnings, words } from "./dom.js";
import { swatch, typeName } from "./graph/picture.js";
import { inPlace } from "./memory.js";
import { statusBadge } from "./views/rows.js";

const MAX_LINKS = 200;
const SHOWN_ELSEWHERE = new Set(["id", "name", "entityType", "evidence", "source", "target"]);
const NOT_LISTED = new Set([
  "iri",
  "project",
  "hash",
  "title_key",
  "line",
  "status_line",
  "status",
  "text",
  "archived",
  "placeholder",
]);

const nextSignal = latestOnly();
const panel = byId("details");

export function clearDetails() {
  nextSignal();
  const idle = empty("Nothing is selected", "Choose a row, a node or a link to see its evidence.");
  idle.classList.add("idle");
  fill(panel, idle);
}

/**
 * An entity, as the database knows it, after the view's own `lead`. Shown `again`, the panel
 * stays as it is until the answer comes, and keeps its place.
 */
export async function showEntity(id, picture, choose, { again, lead } = {}) {
  const signal = nextSignal();
  const reload = (options) => showEntity(id, picture, choose, { lead, ...options });
  const limit = pages.get(`links of ${id}`) ?? MAX_LINKS;
  if (!again) fill(panel, loading("Loading the details…"));
  try {
    const { data, warnings: caveats } = await get("show", { id, limit }, signal);
    const { text, archived, placeholder, status, explorer } = data.properties;
    const fields = Object.entries(data.properties).filter(
      ([key]) => !NOT_LISTED.has(key) && !(key === "state" && (status || archived)),
    );
    const everyLink = () => {
      pages.set(`links of ${id}`, limit * 10);
      reload({ again: true });
    };
    const groups = Map.groupBy(data.relationships, (end) => `${end.relation} ${end.outgoing}`);
    const isCut = [...groups.values()].some((ends) => ends.length >= limit);
    const isRunningElsewhere =
      data.type === "Agent" &&
      !["active", "done"].includes(data.properties.state) &&
      (Boolean(data.properties.claimed_by) || groups.has("WORKS_ON false"));
    const content = [
      head(
        { ...picture.nodes.get(id), ...data },
        statusBadge(data.properties),
        isRunningElsewhere && badge("running", "active"),
        explorer && data.properties.state === "exploring" && badge("exploring"),
      ),
      text && el("p.text", {}, text),
      data.labels.length > 0 && actions(id),
      placeholder && warnings(["Something refers to this, but nothing defines it."]),
      warnings(caveats),
      isCut && el("button.more", { onclick: everyLink }, "Load more links"),
      lead,
      properties(fields),
      evidence(data.evidence),
      neighbours(data.relationships, picture, choose, id),
    ];
    if (again) return inPlace(() => fill(panel, content));
    fill(panel, content).scrollTop = 0;
  } catch (error) {
    if (!signal.aborted) fill(panel, failed(error, reload));
  }
}

/** A node of a named graph, as its file has it. This needs no database. */
export function showNode(id, picture, choose) {
  nextSignal();
  const node = picture.nodes.get(id);
  const ends = picture.links
    .filter(({ source, target }) => source === id || target === id)
    .map(({ source, target, label, confidence, fields }) => {
      const { id: other, name } = picture.nodes.get(source === id ? target : source);
      const { evidence = [] } = fields;
      return { id: other, name, relation: label, outgoing: source === id, confidence, evidence };
    });
  fill(
    panel,
    head(node),
    !node.added && actions(node.entity),
    node.added && warnings(["Links lead here, but the graph has no such node."]),
    properties(Object.entries(node.fields)),
    evidence(node.fields.evidence),
    neighbours(ends, picture, choose, id),
  );
  panel.scrollTop = 0;
}

export function showLink(link, picture, choose) {
  nextSignal();
  const end = (id) => endButton(picture.nodes.get(id), picture, choose);
  fill(
    panel,
    el("div.head", {}, el("p.kind", {}, "Link"), el("h2", {}, words(link.label))),
    heading("From"),
    end(link.source),
    heading("To"),
    end(link.target),
    properties(Object.entries(link.fields).filter(([key]) => key !== "label")),
    evidence(link.fields.evidence) || el("p.note", {}, "No evidence is on record."),
  );
}

function head(node, ...badges) {
  const kind = el("p.kind", {}, node.colour && swatch(node), typeName(node.type));
  kind.append(...badges.filter(Boolean));
  return el("div.head", {}, kind, el("h2", {}, node.name), el("code", {}, node.id));
}

function actions(id) {
  return el(
    "div.actions",
    {},
    el("a.button", { href: addressOf("impact", id) }, icon("impact"), "Impact"),
    el("a.button", { href: addressOf("around", id) }, "Neighbours"),
  );
}

function properties(entries) {
  const text = (value) => (Array.isArray(value) ? value.map(asText).join(", ") : asText(value));
  const rows = entries
    .filter(([key, value]) => !SHOWN_ELSEWHERE.has(key) && value != null && text(value) !== "")
    .map(([key, value]) => [
      el("dt", {}, key === "_conflicts" ? "other values" : key.replaceAll("_", " ")),
      el("dd", {}, text(value)),
    ]);
  return rows.length > 0 && el("dl", {}, rows);
}

function evidence(items = []) {
  return items.length > 0 && [heading("Evidence", items.length), places(items)];
}

export function places(items) {
  const place = (item) => el("code", {}, asText(item));
  return el("div.evidence", {}, paged(items, place));
}

function neighbours(ends, picture, choose, owner) {
  const title = ({ outgoing, relation, properties }) =>
    `${outgoing ? "→" : "←"} ${words(properties?.label ?? relation)}`;
  const row = (end) => {
    const origin = [
      end.properties?.through && `through ${end.properties.through.replace(/^file:/, "")}`,
      end.properties?.holder && `held by ${end.properties.holder}`,
      end.confidence < 1 && end.created_by,
      end.confidence < 1 && `${Math.round(end.confidence * 100)}% confidence`,
    ].filter(Boolean);
    const note = origin.length > 0 && el("p.note", {}, origin.join(" · "));
    return el("div.end", {}, endButton(end, picture, choose), note, places(end.evidence));
  };
  return [...Map.groupBy(ends, title)].map(([name, all]) => [
    heading(name, all.length),
    paged(all, row, `${owner} ${name}`),
  ]);
}

export function endButton({ id, name }, picture, choose) {
  const drawn = picture.nodes.get(id);
  const onclick = () => {
    panel.focus({ preventScroll: true }); // This button is about to go.
    choose(id);
  };
  const look = swatch(drawn ?? { colour: "var(--link)" });
  return el("button.row", { onclick, title: id, "data-key": id }, look, el("span.name", {}, name));
}
