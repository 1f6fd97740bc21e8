import { type KeyboardEvent, useState } from "react";
import type { RequestOf } from "../../api/backend";
import type { CostSite, CostTableRow } from "../../api/generated";
import { useModule } from "../../state/selection";
import { useIsDark } from "../../ui/colours";
import { Empty, SearchBox, Segmented, Toolbar } from "../../ui/controls";
import { count } from "../../ui/format";
import { useScopedState } from "../../ui/graph/parts";
import { List } from "../../ui/List";
import { NameLabel, PlaceLabel, Verdict } from "../../ui/labels";
import { usePagedList } from "../../ui/pagedList";
import { ColumnTitle } from "../cost/ColumnTitles";
import { CostCell } from "../cost/cells";
import { EventChooser } from "../cost/EventChooser";
import { NoSamples, StacksFlag } from "../cost/notices";
import { colourOf, labelOf, useMarking, usePickSite } from "../cost/sites";
import { type Costs, useCosts } from "../cost/useCosts";
import type { ViewDefinition } from "../registry";
import { onTreeKey, Twisty, treeAttributes } from "../trees/branches";
import "./hot.css";

type Table = RequestOf<"cost-table">["table"];

export const hotSpotsView: ViewDefinition = {
  id: "hot-spots",
  title: "Hot spots",
  purpose: "Loops, functions and lines by cost, and the call tree top-down and bottom-up",
  component: HotSpotsView,
  needs: "profile",
  beside: ["flame", "samples", "overview"],
  keys: [["→ ←", "Open, close or go to the parent"]],
};

const whyEmpty: Partial<Record<Table, string>> = {
  loops: "No sample fell in a loop of a binary that is here.",
  lines: "Lines need the binaries, built with -g.",
};

function HotSpotsView() {
  const costs = useCosts();
  return costs && <CostTable costs={costs} />;
}

function CostTable({ costs }: { costs: Costs }) {
  const module = useModule();
  const [table, setTable] = useState<Table>(module === "" ? "functions" : "loops");
  const [search, setSearch] = useState("");
  const isTree = table === "top-down" || table === "bottom-up";

  // The first event has both its self and its total.
  const [lead, ...others] = costs.columns;
  const columns = [
    ...[false, true].map((inclusive) => ({ column: lead ?? costs.lead, costs: { ...costs, inclusive } })),
    ...others.map((column) => ({ column, costs })),
  ];
  const titles = costs.columns.map(({ title }) => title);
  const [sorted, setSorted] = useScopedState(
    [table, titles, costs.inclusive],
    Number(table === "top-down" || costs.inclusive),
  );
  const { column, costs: reading } = columns[sorted] ?? { column: costs.lead, costs };
  const weighing = { scope: costs.scope, event: column.event, inclusive: reading.inclusive };

  const [toggled, setToggled] = useScopedState<string[]>([table, search], []);
  const toggle = ({ key }: CostTableRow) =>
    setToggled(toggled.includes(key) ? toggled.filter((other) => other !== key) : [...toggled, key]);
  const list = usePagedList("cost-table", { table, weighing, ratio: column.ratio, search, toggled });
  const listed = JSON.stringify([table, search, sorted]);
  const [scrolledFor, setScrolledFor] = useState(listed);
  if (scrolledFor !== listed) {
    setScrolledFor(listed);
    list.scrollTo(0);
    list.setCursor(0);
  }

  const { marking } = useMarking();
  const pick = usePickSite();
  const dark = useIsDark();
  const nested = list.asked?.table === "top-down" || list.asked?.table === "bottom-up";
  const empty =
    costs.events[column.event]?.total === 0 ? (
      <NoSamples costs={costs} />
    ) : list.asked?.search ? (
      <Empty title={`Nothing matches “${list.asked.search}”`} />
    ) : (
      <Empty title="Nothing to list">{whyEmpty[table]}</Empty>
    );
  return (
    <>
      <Toolbar>
        <Segmented
          label="List"
          value={table}
          options={[
            ["loops", "Loops"],
            ["functions", "Functions"],
            ["lines", "Lines"],
            ["top-down", "Top-down"],
            ["bottom-up", "Bottom-up"],
          ]}
          onChange={setTable}
        />
        <SearchBox label="Search" value={search} onChange={setSearch} />
        {isTree && <StacksFlag costs={costs} />}
        <EventChooser costs={costs} />
      </Toolbar>
      <div className="cost-head hot-head">
        <span className="cost-titles">
          {columns.map((shown, i) => (
            <button key={i} type="button" aria-pressed={i === sorted} onClick={() => setSorted(i)}>
              <ColumnTitle {...shown} />
            </button>
          ))}
        </span>
        <span className="grow muted">
          <span className="clip">{table === "bottom-up" && "Below each frame, its callers"}</span>
        </span>
        <span className="number">{list.answer && !isTree && count(list.total)}</span>
      </div>
      <List
        list={list}
        role={nested ? "tree" : "listbox"}
        label="Hot spots"
        className="tree hot-spots"
        selected={({ site }) => marking(site)}
        attributes={nested ? (row) => treeAttributes(row, toggle) : undefined}
        onPick={({ site }) => pick(site)}
        onKey={(event: KeyboardEvent, row) => onTreeKey(event, row, list, toggle)}
        render={(row) => (
          <>
            <span className="cost-cells">
              {columns.map((shown, i) => (
                <CostCell key={i} spent={row.spent} column={shown.column} reading={shown.costs} />
              ))}
            </span>
            {nested && <Twisty row={row} onToggle={() => toggle(row)} />}
            <Site site={row.site} dark={dark} elsewhere={row.site.image !== module} />
          </>
        )}
        empty={list.answer && empty}
      />
    </>
  );
}

function Site({ site, dark, elsewhere }: { site: CostSite; dark: boolean; elsewhere: boolean }) {
  const { kind, name, text, place, image, vectorBits } = site;
  const isCode = kind === "loop" || kind === "line";
  return (
    <>
      {!isCode && <span className="hot-swatch" style={{ background: colourOf(site, dark) }} />}
      <span className="grow mono" data-kind={kind}>
        {isCode ? (
          <span
            className="clip"
            title={[text?.trim(), kind === "loop" && `in ${name.text}`].filter(Boolean).join("\n")}
          >
            {text?.trim() || labelOf(site)}
          </span>
        ) : (
          <NameLabel name={name} />
        )}
      </span>
      {kind === "inlined" && <span className="badge">inlined</span>}
      {kind === "loop" && <Verdict vectorized={vectorBits !== 0} vectorBits={vectorBits} />}
      {elsewhere && !name.text.includes(image) ? (
        <span className="place" title={place ? `${place.file}:${place.line}` : image}>
          <span className="clip">{image}</span>
        </span>
      ) : (
        <PlaceLabel place={place} />
      )}
    </>
  );
}
