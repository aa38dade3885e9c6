// Requests to `codex serve`.

export class ApiError extends Error {
  constructor(message, code) {
    super(message);
    this.code = code;
  }
}

const UNREACHABLE = "The server does not answer. Is `codex serve` still running?";

/** Moves the token from the address to this origin's storage, which a reload keeps. */
export function takeToken() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  if (!fragment.has("token")) return false;
  localStorage.setItem("token", fragment.get("token").replace(/[^\w-]/g, ""));
  fragment.delete("token");
  history.replaceState(null, "", `#${fragment}`);
  return true;
}

export const query = (fields) =>
  new URLSearchParams(Object.entries(fields).filter(([, value]) => value != null && value !== ""));

export async function get(path, fields = {}, signal) {
  return (await request(`${path}?${query(fields)}`, { signal })).json();
}

export async function send(method, path, body) {
  return (await request(path, { method, body: JSON.stringify(body) })).json();
}

/** The objects of a response that holds one on each line, as they arrive. */
export async function* stream(path, body, signal) {
  const response = await request(path, { method: "POST", body: JSON.stringify(body), signal });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (;;) {
    const { value, done } = await reader.read().catch(unreachable);
    if (done) return;
    const lines = (rest + value).split("\n");
    rest = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

async function request(path, options) {
  const headers = {
    authorization: `Bearer ${localStorage.getItem("token")}`,
    "content-type": "application/json",
  };
  const response = await fetch(`/api/${path}`, { ...options, headers }).catch(unreachable);
  if (response.ok) return response;
  const { error, code } = await response.json().catch(() => ({ error: response.statusText }));
  throw new ApiError(error, code);
}

function unreachable(error) {
  throw error.name === "AbortError" ? error : new ApiError(UNREACHABLE, "unreachable");
}
