import { useState } from "react";
import type { RequestOf } from "../../api/backend";
import { useSelect } from "../../dock/viewContext";
import { useSelection } from "../../state/selection";
import { Bar, Empty, SearchBox, Segmented, Toolbar } from "../../ui/controls";
import { bytes, count } from "../../ui/format";
import { Icon } from "../../ui/Icon";
import { List } from "../../ui/List";
import { NameLabel, PlaceLabel } from "../../ui/labels";
import { usePagedList } from "../../ui/pagedList";
import type { ViewDefinition } from "../registry";
import "./sizes.css";

type Options = Pick<RequestOf<"sizes">, "by" | "sort" | "search">;

export const sizesView: ViewDefinition = {
  id: "sizes",
  title: "Sizes",
  purpose: "Functions, inlined callees and lines by the code they produce",
  component: SizesView,
  beside: ["overview", "highlighted", "loops"],
};

const whyEmpty: Record<Options["by"], string> = {
  function: "No functions were found in this module.",
  callee: "No inlined calls are recorded. They need a build with -g and optimization, such as -O2.",
  line: "No source lines are recorded. They need a build with -g.",
};

function SizesView() {
  const selection = useSelection();
  const select = useSelect();
  const [options, setOptions] = useState<Options>({ by: "function", sort: "instructions", search: "" });
  const list = usePagedList("sizes", { ...options, selection });
  const change = (changed: Partial<Options>) => {
    setOptions({ ...options, ...changed });
    list.scrollTo(0);
  };
  const heading = (sort: Options["sort"], title: string, className: string) => (
    <button type="button" className={className} aria-pressed={options.sort === sort} onClick={() => change({ sort })}>
      {title}
      {options.sort === sort && <Icon name={sort === "name" ? "up" : "down"} />}
    </button>
  );

  return (
    <>
      <Toolbar>
        <Segmented
          label="Group by"
          value={options.by}
          options={[
            ["function", "Functions"],
            ["callee", "Inlined callees"],
            ["line", "Lines"],
          ]}
          onChange={(by) => change({ by })}
        />
        <SearchBox label="Search" value={options.search} onChange={(search) => change({ search })} />
        <span className="number">{list.answer && count(list.total)}</span>
      </Toolbar>
      <div className="sizes-head">
        {heading("name", options.by === "line" ? "Line" : "Name", "grow")}
        {heading("instructions", "Instructions", "sizes-instructions")}
        {heading("bytes", "Size", "sizes-bytes")}
        {heading("copies", "Copies", "sizes-count")}
        {heading("loops", "Loops", "sizes-count")}
      </div>
      <List
        list={list}
        label="Sizes"
        className="sizes"
        selected={(row) => (row.selected ? "whole" : "none")}
        onPick={(row) => select(row.focus)}
        focusOf={(row) => row.focus}
        render={(row) => (
          <>
            <span className="grow mono">
              {list.asked?.by === "line" ? (
                <span className="clip">{row.name.text.trim()}</span>
              ) : (
                <NameLabel name={row.name} focus={row.focus} />
              )}
            </span>
            <PlaceLabel place={row.place} />
            <span className="number sizes-instructions">
              {count(row.instructions)}
              <Bar share={row.instructions / (list.answer?.mostInstructions ?? 1)} />
            </span>
            <span className="number sizes-bytes">{bytes(row.bytes)}</span>
            <span className="number sizes-count">{count(row.copies)}</span>
            <span className="number sizes-count">{row.loops > 0 && count(row.loops)}</span>
          </>
        )}
        empty={
          list.asked &&
          (list.asked.search === "" ? (
            <Empty title="Nothing to list">{whyEmpty[list.asked.by]}</Empty>
          ) : (
            <Empty title={`Nothing matches “${list.asked.search}”`} />
          ))
        }
      />
    </>
  );
}
