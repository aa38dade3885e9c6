// The selected node or link, with its evidence.

import { addressOf } from "./address.js";
import { get } from "./api.js";
import { asText, badge, byId, el, empty, failed, fill, heading, icon } from "./dom.js";
import { latestOnly, loading, paged, warnings, words } from "./dom.js";
import { swatch, typeName } from "./graph/picture.js";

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
  fill(panel, empty("Nothing is selected", "Choose a node or a link to see where it comes from."));
}

/** An entity, as the database knows it. */
export async function showEntity(id, picture, choose) {
  const signal = nextSignal();
  fill(panel, loading("Loading the details…"));
  try {
    const { data, warnings: caveats } = await get("show", { id }, signal);
    const { status, state, text, archived, placeholder } = data.properties;
    const fields = Object.entries(data.properties).filter(([key]) => !NOT_LISTED.has(key));
    fill(
      panel,
      head(
        { ...picture.nodes.get(id), ...data },
        status && badge(status, state),
        archived && badge("archived"),
      ),
      text && el("p.text", {}, text),
      actions(id),
      placeholder && warnings(["Something refers to this, but nothing defines it."]),
      warnings(caveats),
      properties(fields),
      evidence(data.evidence),
      neighbours(data.relationships, picture, choose),
    );
    panel.scrollTop = 0;
  } catch (error) {
    if (!signal.aborted)
      fill(
        panel,
        failed(error, () => showEntity(id, picture, choose)),
      );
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
    neighbours(ends, picture, choose),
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

function neighbours(ends, picture, choose) {
  const title = ({ outgoing, relation, properties }) =>
    `${outgoing ? "→" : "←"} ${words(properties?.label ?? relation)}`;
  const row = (end) => {
    const origin = [
      end.created_by,
      end.confidence < 1 && `${Math.round(end.confidence * 100)}% confidence`,
    ];
    const note = end.confidence < 1 && el("p.note", {}, origin.filter(Boolean).join(" · "));
    return el("div.end", {}, endButton(end, picture, choose), note, places(end.evidence));
  };
  return [...Map.groupBy(ends, title)].map(([name, all]) => [
    heading(name, all.length),
    paged(all, row),
  ]);
}

function endButton({ id, name }, picture, choose) {
  const drawn = picture.nodes.get(id);
  const onclick = () => {
    panel.focus({ preventScroll: true }); // This button is about to go.
    choose(id);
  };
  const look = swatch(drawn ?? { colour: "var(--link)" });
  return el("button.row", { onclick, title: id }, look, el("span.name", {}, name));
}
