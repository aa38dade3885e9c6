// Follows the files. The server counts their changes, so asking often costs next to nothing.

import { get } from "./api.js";
import { byId, fill } from "./dom.js";

const POLL_MILLISECONDS = 250;
const RETRY_MILLISECONDS = 3000;

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Null when the server does not answer. */
export async function currentRevision() {
  const revision = await get("revision").then(({ data }) => data.revision).catch(() => null);
  const light = byId("live");
  if (light.dataset.tone !== (revision ? "done" : "error")) {
    light.dataset.tone = revision ? "done" : "error";
    light.title = revision ? "This view follows the files" : "`codex serve` does not answer";
    fill(light, revision ? "Live" : "Offline");
  }
  return revision;
}

/** `catchUp(revision)` resolves to false when it failed, and should be tried again. */
export async function followFiles(catchUp) {
  for (let rest = POLL_MILLISECONDS; ; ) {
    await pause(rest);
    rest = POLL_MILLISECONDS;
    if (document.hidden) continue;
    const revision = await currentRevision();
    if (!revision || (await catchUp(revision)) === false) rest = RETRY_MILLISECONDS;
  }
}
