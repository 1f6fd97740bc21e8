import { useState } from "react";
import type { RemarkFilter, RemarkTableRow, Selection } from "../../api/generated";
import { useOutsideSelection, useSelect } from "../../dock/viewContext";
import { useSelection } from "../../state/selection";
import { Empty, SearchBox, Segmented, Strip, Toolbar } from "../../ui/controls";
import { count } from "../../ui/format";
import { List } from "../../ui/List";
import { Elided, PlaceLabel } from "../../ui/labels";
import { ROW_HEIGHT, useTopOnChange } from "../../ui/listModel";
import { usePagedList } from "../../ui/pagedList";
import { ByCost } from "../cost/ByCost";
import { CostCell } from "../cost/cells";
import { useCosts } from "../cost/useCosts";
import type { ViewDefinition } from "../registry";
import { Choice } from "./Choice";
import { causes, outcomes, topics } from "./words";
import "./remarks.css";

export const remarksView: ViewDefinition = {
  id: "remarks",
  title: "Remarks",
  purpose: "What the compiler said it did and refused, and why",
  component: RemarksView,
  beside: ["highlighted", "loops", "overview"],
};

const NO_FILTER: RemarkFilter = { topic: null, outcome: null, cause: null, function: "", search: "", all: false };

function RemarksView() {
  const selection = useSelection();
  const outside = useOutsideSelection();
  const select = useSelect();
  const [filter, setFilter] = useState(NO_FILTER);
  const [reach, setReach] = useState<"module" | "selection">("module");
  const within = reach === "selection" ? outside.focus : null;
  const costs = useCosts();
  const [byCost, setByCost] = useState(true);
  const listing = { selection, filter, within, weighing: costs?.weighing ?? null, byCost };
  const following = (next: Selection) => ({ ...listing, selection: next, within: next.focus });
  const list = usePagedList("remark-table", listing, reach === "selection" ? { following } : {});
  useTopOnChange([filter, within, byCost], list);
  const change = (changed: Partial<RemarkFilter>) => setFilter({ ...filter, ...changed });
  const hidden = list.answer?.hidden ?? 0;

  return (
    <>
      <Toolbar>
        <Segmented
          label="List the remarks of"
          value={reach}
          options={[
            ["module", "All"],
            ["selection", "Selection"],
          ]}
          onChange={setReach}
        />
        <SearchBox label="Search" value={filter.search ?? ""} onChange={(search) => change({ search })} />
        <SearchBox label="Function" value={filter.function ?? ""} onChange={(name) => change({ function: name })} />
        <ByCost costs={costs} pressed={byCost} onChange={setByCost} />
        <span className="number">{list.answer && count(list.total)}</span>
      </Toolbar>
      <div className="toolbar remarks-filters">
        <Choice label="Topic" value={filter.topic} words={topics} onChange={(topic) => change({ topic })} />
        <Choice label="Outcome" value={filter.outcome} words={outcomes} onChange={(outcome) => change({ outcome })} />
        <Choice label="Cause" value={filter.cause} words={causes} onChange={(cause) => change({ cause })} />
        <label className="clip" title="Also the remarks on system headers, and those on other topics">
          <input type="checkbox" checked={filter.all} onChange={(event) => change({ all: event.target.checked })} />
          System and other{hidden > 0 && ` (${count(hidden)})`}
        </label>
      </div>
      {list.answer && list.answer.warnings.length > 0 && (
        <Strip tone="warning">
          <span className="clip" title={list.answer.warnings.join("\n")}>
            {list.answer.warnings.join(" · ")}
          </span>
        </Strip>
      )}
      <List
        list={list}
        label="Remarks"
        className="remarks"
        heightOf={() => 2 * ROW_HEIGHT}
        selected={(row) => (row.selected ? "whole" : "none")}
        onPick={(row) => row.focus && select(row.focus)}
        focusOf={(row) => row.focus}
        render={(row) => (
          <>
            {costs && <CostCell spent={row.spent} column={costs.lead} reading={costs} />}
            <RemarkCells row={row} />
          </>
        )}
        empty={
          list.answer &&
          (list.answer.remedy ? (
            <Empty title="No compiler records were found">{list.answer.remedy}</Empty>
          ) : (
            <Empty title={within ? "No remarks on the selection match" : "No remarks match"}>
              {hidden > 0 && `“System and other” would show ${count(hidden)}.`}
            </Empty>
          ))
        }
      />
    </>
  );
}

function RemarkCells({ row }: { row: RemarkTableRow }) {
  return (
    <div className="remark" data-outcome={row.outcome}>
      <div>
        <span className="badge remark-outcome">{outcomes[row.outcome]}</span>
        <span className="remark-topic">{topics[row.topic]}</span>
        <span className="clip remark-why" title="Inferred from the compiler's text">
          {row.why}
        </span>
        <span className="remark-function mono">
          {row.function && <Elided text={row.function.brief} title={row.function.text} />}
        </span>
        <PlaceLabel place={row.place} />
      </div>
      <div>
        <span className="clip grow mono" title={row.text}>
          {row.text}
        </span>
        {row.repeats > 1 && <span className="badge">{count(row.repeats)} times</span>}
        {row.copy && <span className="remark-copy">{row.copy}</span>}
      </div>
    </div>
  );
}
