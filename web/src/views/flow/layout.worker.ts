import { instance } from "@viz-js/viz";

const graphviz = instance();

/** Answers a graph in DOT with Graphviz's JSON, or with why there is none. */
self.onmessage = async ({ data }: MessageEvent<string>) => {
  try {
    self.postMessage({ json: (await graphviz).renderString(data, { format: "json0" }) });
  } catch (error) {
    self.postMessage({ error: error instanceof Error ? error.message : String(error) });
  }
};
