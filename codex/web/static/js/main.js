import { addressOf, currentAddress, go } from "./address.js";
import { takeToken } from "./api.js";
import { startChat, reopenChat } from "./chat/chat.js";
import { byId, fill } from "./dom.js";
import { followFiles } from "./live.js";
import { startPanel } from "./panel.js";
import { refreshPin, watchPin } from "./pin.js";
import { catchUp, showView } from "./viewer.js";

const searchBox = byId("search").querySelector("input");

function follow() {
  const { view, of = "" } = currentAddress();
  searchBox.value = view === "search" ? of : "";
  fill(byId("alert"));
  refreshPin();
  showView();
}

addEventListener("hashchange", () => {
  if (takeToken()) reopenChat();
  follow();
});

document.querySelector("nav").addEventListener("click", (event) => {
  if (event.target.hash === location.hash) go(location.hash);
});

byId("search").addEventListener("submit", (event) => {
  event.preventDefault();
  if (searchBox.value.trim()) go(addressOf("search", searchBox.value.trim()));
});

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches("input:not([type=range]), textarea, select")) return;
  const target = { "/": searchBox, g: byId("canvas") }[event.key];
  if (!target) return;
  event.preventDefault();
  target.focus();
});

// Up and Down move along the list, starting from the search box.
for (const area of [byId("list"), searchBox, byId("narrow")]) {
  area.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const all = byId("list").querySelectorAll(".row, summary, .more");
    const rows = [...all].filter((row) => row.checkVisibility());
    rows[rows.indexOf(document.activeElement) + step]?.focus();
  });
}

takeToken();
startPanel();
watchPin();
startChat();
follow();
followFiles(catchUp);
