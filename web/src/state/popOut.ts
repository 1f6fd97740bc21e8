import { refresh, useConnection } from "../api/client";
import type { Compared } from "../api/generated";
import { closeView, openView } from "../dock/store";
import { type CitySettings, useCitySettings } from "./city";
import { useCompared } from "./compared";
import { type Hover, preview, useHover } from "./hover";
import { notify } from "./notice";
import { type Picked, usePickedStore } from "./picked";
import { poppedView } from "./poppedView";
import { type SelectionState, select, useSelectionStore } from "./selection";
import { type Settings, useSettings } from "./settings";
import { type Slice, useSlice } from "./slice";
import { recall, remember } from "./storage";

// A pop-out is a page of its own that shows one view, so a view needs no knowledge of windows. A tab and its
// pop-outs share a channel, which outlives a reload of either.

type Message =
  | { kind: "hello" }
  | { kind: "refresh" }
  | { kind: "selection"; state: SelectionState }
  | { kind: "compared"; compared: Compared }
  | { kind: "city"; city: CitySettings }
  | { kind: "picked"; picked: Picked }
  | { kind: "slice"; slice: Slice | null }
  | { kind: "hover"; hover: Hover }
  | { kind: "settings"; settings: Settings }
  | { kind: "open"; view: string };

const query = new URLSearchParams(location.search);

export { poppedView };

const family = query.get("tab") ?? recall("tab", "sessionStorage") ?? Math.random().toString(36).slice(2);
const channel = new BroadcastChannel(`optweave.${family}`);
let receiving = false;

function send(message: Message) {
  if (!receiving) channel.postMessage(message);
}

export function linkWindows() {
  channel.onmessage = ({ data }: MessageEvent<Message>) => {
    receiving = true;
    receive(data);
    receiving = false;
  };
  useSelectionStore.subscribe((state) => send({ kind: "selection", state }));
  useCompared.subscribe((compared) => send({ kind: "compared", compared }));
  useCitySettings.subscribe((city) => send({ kind: "city", city }));
  usePickedStore.subscribe((picked) => send({ kind: "picked", picked }));
  useSlice.subscribe(({ slice }) => send({ kind: "slice", slice }));
  useHover.subscribe(({ hover }) => send({ kind: "hover", hover }));
  useSettings.subscribe((settings) => send({ kind: "settings", settings }));
  useConnection.subscribe((now, before) => now.revision !== before.revision && send({ kind: "refresh" }));
  if (poppedView !== null) send({ kind: "hello" });
}

function receive(message: Message) {
  switch (message.kind) {
    case "hello":
      if (poppedView !== null) return;
      channel.postMessage({ kind: "compared", compared: useCompared.getState() });
      channel.postMessage({ kind: "city", city: useCitySettings.getState() });
      channel.postMessage({ kind: "picked", picked: usePickedStore.getState() });
      channel.postMessage({ kind: "slice", ...useSlice.getState() });
      channel.postMessage({ kind: "settings", settings: useSettings.getState() });
      return channel.postMessage({ kind: "selection", state: { ...useSelectionStore.getState(), origin: null } });
    case "refresh":
      return refresh();
    case "selection":
      return select({ ...message.state.selection, ...message.state.scope }); // Its origin is a view of another window.
    case "compared":
      return useCompared.setState(message.compared);
    case "city":
      return useCitySettings.setState(message.city);
    case "picked":
      return usePickedStore.setState(message.picked);
    case "slice":
      return useSlice.setState({ slice: message.slice });
    case "hover":
      return preview(message.hover);
    case "settings":
      return useSettings.setState(message.settings);
    case "open":
      if (poppedView === null) openView(message.view);
  }
}

export function popOut(view: string) {
  remember("tab", family, "sessionStorage");
  const url = `/?${new URLSearchParams({ view, tab: family })}`;
  if (open(url, `${family}.${view}`, "popup,width=960,height=720")) closeView(view);
  else notify("The browser blocked the new window. Allow pop-ups for this page and try again.");
}

export function putBack(view: string) {
  send({ kind: "open", view });
  close();
}
