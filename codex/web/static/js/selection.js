// What is chosen: lit in the drawing, marked in the list and described in the side panel.

import { clearDetails, showEntity, showLink, showNode } from "./details.js";
import { announce, byId, counted } from "./dom.js";
import { typeName } from "./graph/picture.js";
import { inPlace } from "./memory.js";
import { openTab } from "./panel.js";

const linkKey = ({ source, target, label }) => JSON.stringify([source, target, label]);

/** `current()` gives the `view`, `result` and `picture` on show. */
export function selectionIn(drawing, current) {
  /** An entity's `id` or a `link`, and the `ids` to light in place of the usual ones. */
  let chosen = {};

  function light(again) {
    const { view, result } = current();
    const { id, ids } = chosen;
    const lit = ids ? { ids } : id && view?.lit?.(id, result);
    drawing.light({ current: id, ...lit }, { reveal: !again });
    selection.markRows();
  }

  function describe(again) {
    const { view, result, picture } = current();
    const { id } = chosen;
    const link = chosen.link && picture.links.find((each) => linkKey(each) === chosen.link);
    if (id && !view.isNamed) {
      const lead = view.explain?.(id, result, picture, selection.choose);
      return showEntity(id, picture, selection.choose, { again, lead });
    }
    const show = () => {
      if (link) showLink(link, picture, selection.choose);
      else if (picture.nodes.has(id)) showNode(id, picture, selection.choose);
      else clearDetails();
    };
    return again ? inPlace(show) : show();
  }

  function move(to) {
    chosen = to;
    light();
    describe();
  }

  const selection = {
    get id() {
      return chosen.id ?? null;
    },
    get state() {
      return chosen;
    },
    choose(id, { ids } = {}) {
      move({ id, ids });
      openTab("details");
      const node = current().picture.nodes.get(id);
      if (node) announce(`${node.name}, ${typeName(node.type)}, ${counted(node.degree, "link")}`);
    },
    chooseLink(link) {
      move({ link: linkKey(link), ids: [link.source, link.target] });
      openTab("details");
    },
    light({ ids }) {
      chosen = { ...chosen, ids };
      light();
    },
    enter() {
      openTab("details");
      byId("details").focus();
    },
    clear: () => move({}),
    /** Shows a choice again in a new picture, and moves nothing. */
    resume(state = chosen) {
      chosen = state;
      light(true);
      return describe(true);
    },
    markRows() {
      for (const row of byId("list").querySelectorAll("[data-id]")) {
        row.ariaCurrent = row.dataset.id === chosen.id ? "true" : null;
      }
    },
  };
  return selection;
}
