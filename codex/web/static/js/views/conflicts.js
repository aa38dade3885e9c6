// The findings of `codex check`, drawn on their entities.

import { places } from "../details.js";
import { badge, counted, el, heading, paged, prose, words } from "../dom.js";
import { linkOf } from "../graph/picture.js";
import { nodeRow } from "./rows.js";

export const conflicts = {
  title: () => "Conflicts",
  empty: (_, { conflicts, checks }) =>
    conflicts.length
      ? ["These findings name no entity"]
      : ["No conflicts", `${counted(checks.length, "check")} ran and found nothing.`],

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

  list({ result: { conflicts, accepted }, picture, choose, light }) {
    const finding = ({ type, severity, message, entities, fix, evidence }) => {
      const members = entities.map((id) => picture.nodes.get(id)).filter(Boolean);
      const summary = el(
        "summary",
        { onclick: () => light(box.open ? {} : { ids: entities }) },
        el("span.kind", {}, el("b", {}, words(type)), badge(severity)),
        el("span.message", {}, prose(message)),
      );
      const box = el(
        "details.finding",
        { name: "finding", "data-tone": severity },
        summary,
        fix && el("p.fix", {}, prose(fix)),
        places(evidence),
        paged(members, (node) => nodeRow(node, (id) => choose(id, { ids: entities }))),
      );
      return box;
    };
    const quiet = `${counted(accepted.length, "accepted finding")} not shown.`;
    return [
      heading("Findings", conflicts.length),
      paged(conflicts, finding),
      accepted.length > 0 && el("p.note", {}, quiet),
    ];
  },
};
