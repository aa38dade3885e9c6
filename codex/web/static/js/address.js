// The view is in the address, so that reload, Back and bookmarks work.

import { query } from "./api.js";

export function currentAddress() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  return { view: "work", isFirstScreen: !fragment.has("view"), ...Object.fromEntries(fragment) };
}

export const addressOf = (view, of, more = {}) => `#${query({ view, of, ...more })}`;

/** Going to where one already is asks again. */
export function go(address) {
  if (location.hash === address) dispatchEvent(new HashChangeEvent("hashchange"));
  else location.hash = address;
}
