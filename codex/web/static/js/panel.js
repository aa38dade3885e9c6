// The side panel's two tabs.

import { byId } from "./dom.js";

const TABS = ["details", "chat"];

export function openTab(name) {
  sessionStorage.setItem("tab", name);
  for (const each of TABS) {
    byId(each).hidden = each !== name;
    Object.assign(byId(`${each}-tab`), {
      ariaSelected: String(each === name),
      tabIndex: each === name ? 0 : -1,
    });
  }
}

export function startPanel() {
  TABS.forEach((name, index) => {
    byId(`${name}-tab`).addEventListener("click", () => openTab(name));
    byId(`${name}-tab`).addEventListener("keydown", ({ key }) => {
      if (key !== "ArrowLeft" && key !== "ArrowRight") return;
      openTab(TABS[1 - index]);
      byId(`${TABS[1 - index]}-tab`).focus();
    });
  });
  openTab(sessionStorage.getItem("tab") ?? "details");
}
