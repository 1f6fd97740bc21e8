import { useMemo } from "react";
import type { Focus } from "../api/generated";
import { Segmented } from "../ui/controls";
import { count, plural, shortPlace } from "../ui/format";
import { NameLabel } from "../ui/labels";
import { percent } from "../views/cost/measures";
import { AssemblyPane } from "./AssemblyPane";
import { profiled, report } from "./data";
import { LoopDetails, LoopList, RemarkList } from "./details";
import type { Links, Reach } from "./links";
import { open, useFocus, useShown } from "./navigation";
import { SourcePane } from "./SourcePane";

/** Source and assembly side by side, over the loops and the remarks. Each shows the one selection. */
export function FunctionPage({ links }: { links: Links }) {
  const { code } = links;
  const focus = useFocus();
  const { inclusive, loop: picked } = useShown();
  const reach = useMemo(() => links.reach(focus), [links, focus]);
  const loop = picked ?? links.loopAt(focus, reach);
  const size = code.instructions.length < code.size ? `${count(code.instructions.length)} of ` : "";
  const figures = [
    code.module,
    size + plural(code.size, "instruction"),
    profiled && `${percent(code.self)} of ${report.event}`,
    code.total > code.self && `${percent(code.total)} with calls`,
  ];
  return (
    <div className="share-function">
      <div className="share-title">
        <h1 className="grow mono">
          <NameLabel name={code.name} />
        </h1>
        <span className="muted">{figures.filter(Boolean).join(" · ")}</span>
        {profiled && (
          <Segmented
            label="Cost"
            value={inclusive ? "total" : "self"}
            options={[
              ["self", "Self"],
              ["total", "With calls"],
            ]}
            onChange={(value) => useShown.setState({ inclusive: value === "total" })}
          />
        )}
      </div>
      <div className="share-code">
        <section>
          <h2 className="share-caption">
            Source <span className="muted">a line leads to its instructions</span>
          </h2>
          <SourcePane links={links} reach={reach} inclusive={inclusive} />
        </section>
        <section>
          <div className="share-caption">
            <h2>Assembly</h2>
            <Selected links={links} focus={focus} reach={reach} />
          </div>
          <AssemblyPane links={links} reach={reach} inclusive={inclusive} />
        </section>
      </div>
      <div className="share-details" data-loops={code.loops.length > 0}>
        {code.loops.length > 0 && <LoopList links={links} current={loop} />}
        {code.loops.length > 0 && <LoopDetails links={links} loop={loop} />}
        <RemarkList links={links} reach={reach} />
      </div>
    </div>
  );
}

function Selected({ links, focus, reach }: { links: Links; focus: Focus | null; reach: Reach }) {
  const selected = [...reach.instructions].flatMap((index) => links.code.instructions[index] ?? []);
  const callee = selected.find((it) => it.callee !== null)?.callee ?? null;
  const from = focus?.kind === "lines" ? `from ${shortPlace({ file: focus.file, line: focus.first })}` : "selected";
  return (
    <>
      <span className="grow muted" role="status">
        {focus && `${plural(selected.length, "instruction")} ${from}`}
      </span>
      {callee !== null && (
        <button type="button" className="link clip" onClick={() => open(callee)}>
          Go to {report.functions[callee]?.name.brief}
        </button>
      )}
    </>
  );
}
