// What the user has done to a view, kept through redrawing, Back and reload.

const MOST_VIEWS = 20;
const AREAS = "#list, #details, #filters, #warnings, #stage, .toolbar";
const FOCUSABLE = "button, a, summary, input, canvas";

const remembered = () => JSON.parse(sessionStorage.getItem("views") ?? "[]");

export const recall = (address) => new Map(remembered()).get(address) ?? {};

export function remember(address, state) {
  const others = remembered().filter(([each]) => each !== address);
  const views = [...others.slice(1 - MOST_VIEWS), [address, state]];
  try {
    sessionStorage.setItem("views", JSON.stringify(views));
  } catch {
    sessionStorage.removeItem("views"); // It is full.
  }
}

const nameOf = (element) =>
  element.dataset.key ?? element.dataset.id ?? (element.id || element.textContent);

const namesakes = (area, name) =>
  [...area.querySelectorAll(FOCUSABLE)].filter((each) => nameOf(each) === name);

/** The focus, the scrolling and the open folds, in terms that outlive the elements. */
export function placeNow() {
  const areas = [...document.querySelectorAll(AREAS)];
  const active = document.activeElement;
  const index = areas.findIndex((area) => area.contains(active));
  const name = nameOf(active);
  return {
    focus: index < 0 ? null : [index, name, namesakes(areas[index], name).indexOf(active)],
    scroll: areas.map((area) => area.scrollTop),
    open: [...document.querySelectorAll("details[open] > [data-key]")].map(nameOf),
  };
}

/** The focus is only given back when it was lost. */
export function returnTo({ focus, scroll = [], open = [] } = {}) {
  const areas = [...document.querySelectorAll(AREAS)];
  for (const summary of document.querySelectorAll("details > [data-key]")) {
    if (open.includes(nameOf(summary))) summary.parentElement.open = true;
  }
  scroll.forEach((top, index) => (areas[index].scrollTop = top));
  if (!focus || document.activeElement !== document.body) return;
  const [index, name, nth] = focus;
  const found = namesakes(areas[index], name);
  (found[nth] ?? found[0] ?? areas[index]).focus({ preventScroll: true });
}

export function inPlace(redraw) {
  const place = placeNow();
  redraw();
  returnTo(place);
}
