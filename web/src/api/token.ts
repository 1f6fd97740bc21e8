import { recall, remember } from "../state/storage";

/** Moves the token from the address bar, where a copied link would leak it, to this origin's storage. */
export function adoptToken(): () => string {
  const given = new URLSearchParams(location.search).get("token");
  if (given !== null) {
    remember("token", given);
    history.replaceState(history.state, "", location.pathname + location.hash);
  }
  // Read each time: after a restart on the same port, the new tab's token revives the old tabs.
  return () => encodeURIComponent(recall("token") ?? given ?? "");
}
