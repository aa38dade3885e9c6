// The findings of `codex check`, drawn on their entities.

import { places } from "../details.js";
import { badge, counted, el, heading, paged, prose, words } from "../dom.js";
import { linkOf } from "../graph/picture.js";
import { nodeRow } from "./rows.js";

export const conflicts = {
  title: () => "Conflicts",
  empty(_, { conflicts, checks }, { complete }) {
    if (conflicts.length) return ["These findings name no entity"];
    const ran = counted(checks.length, "check");
    if (complete) return ["No conflicts", `${ran} ran and found nothing.`];
    const cause = "Not everything could be checked, so there may be conflicts: see the warnings.";
    return ["The check is incomplete", cause];
  },

  /** The gravest come first, and keep their colour. */
  mark({ nodes, links }, { conflicts }) {
    const leaving = Map.groupBy(links, (link) => link.source);
    for (const { entities, severity, type, message } of conflicts) {
      const members = new Set(entities.filter((id) => nodes.has(id)));
      const own = [...members].flatMap((id) => leaving.get(id) ?? []);
      const inside = own.filter((link) => members.has(link.target));
      for (const link of inside) link.mark ??= severity;
      for (const id of members) nodes.get(id).mark ??= severity;
      // Two features may overlap with no relationship between them.
      const joined = new Set(inside.flatMap(({ source, target }) => [source, target]));
      const [source, ...others] = members;
      for (const target of others.filter((id) => !joined.has(id))) {
        const link = linkOf({ source, target, label: type, message });
        links.push({ ...link, mark: severity, added: true });
      }
    }
  },

  list({ result: { conflicts, accepted }, picture, whole, complete, choose, light }) {
    const isHidden = (id) => whole.nodes.has(id) && !picture.nodes.has(id);
    const shown = conflicts.filter(({ entities }) => !entities.length || !entities.every(isHidden));
    const finding = (conflict) => {
      const ids = conflict.entities;
      const members = ids.map((id) => picture.nodes.get(id)).filter(Boolean);
      const row = (node) => nodeRow(node, (id) => choose(id, { ids }));
      const rows = paged(members, row, conflict.fingerprint);
      return findingBox(conflict, rows, (isOpen) => light(isOpen ? { ids } : {}));
    };
    const partly = "This list is incomplete: not everything could be checked.";
    const quiet = `${counted(accepted.length, "accepted finding")} not shown.`;
    return [
      heading("Findings", shown.length),
      !complete && el("p.note", {}, partly),
      paged(shown, finding, "findings"),
      accepted.length > 0 && el("p.note", {}, quiet),
    ];
  },
};

export function findingBox({ type, severity, message, fix, evidence, fingerprint }, rows, onTurn) {
  const summary = el(
    "summary",
    { "data-key": fingerprint, onclick: () => onTurn?.(!box.open) },
    el("span.kind", {}, el("b", {}, words(type)), badge(severity)),
    el("span.message", {}, prose(message)),
  );
  const box = el(
    "details.finding",
    { name: "finding", "data-tone": severity },
    summary,
    fix && el("p.fix", {}, prose(fix)),
    places(evidence),
    rows,
  );
  return box;
}
