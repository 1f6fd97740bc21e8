import { instance } from "@viz-js/viz";

/** A browser compiles each part of Graphviz on its first use, which would slow the first graph. */
const REHEARSAL = `digraph{newrank=true;node[shape=box,fixedsize=true,label=""]
  subgraph cluster0{label=<<table><tr><td></td></tr></table>>;b;c} a->b->c->d;b->c[dir=back];a->d[minlen=2];b->d;a->c}`;

const graphviz = instance().then((loaded) => {
  loaded.renderString(REHEARSAL, { format: "json0" });
  return loaded;
});

/** Answers a graph in DOT with Graphviz's JSON, or with why there is none. */
self.onmessage = async ({ data }: MessageEvent<string>) => {
  try {
    self.postMessage({ json: (await graphviz).renderString(data, { format: "json0" }) });
  } catch (error) {
    self.postMessage({ error: error instanceof Error ? error.message : String(error) });
  }
};
