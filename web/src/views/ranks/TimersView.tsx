import { useState } from "react";
import type { RequestOf } from "../../api/backend";
import { ask } from "../../api/client";
import type { SeriesRow } from "../../api/generated";
import { useQuery } from "../../api/useQuery";
import { notifyFailure } from "../../state/notice";
import { chooseSeries } from "../../state/series";
import { Empty, SearchBox, Segmented, Toolbar } from "../../ui/controls";
import { classes, count } from "../../ui/format";
import { Elided } from "../../ui/labels";
import { usePagedList } from "../../ui/pagedList";
import type { ViewDefinition } from "../registry";
import { useFollowLink } from "../trace/picking";
import { type Column, Table } from "../trace/Table";
import { useSeriesRequest } from "./useRanks";
import { amount, excess } from "./words";
import "./ranks.css";

type Request = RequestOf<"rank-series">;

export const timersView: ViewDefinition = {
  id: "rank-timers",
  title: "Timers",
  purpose: "How each timer, counter and metadata value is spread over the ranks",
  component: TimersView,
  needs: "ranks",
};

const groupTitles: Record<Request["group"], string> = {
  timers: "Timers",
  "call-paths": "Paths and samples",
  counters: "Counters",
  metadata: "Metadata",
};

const columns: Column<SeriesRow, Request["sort"]>[] = [
  {
    title: "Name",
    cell: (row) => (
      <span className={classes("grow", row.kind === "sum" && "ranks-sum")}>
        <Elided text={row.name} />
      </span>
    ),
  },
  {
    title: "Spread",
    hint: "From 0 to the most: the range, the quartiles and the median. Sorts by how much the most exceeds the mean",
    sort: "excess",
    width: 84,
    cell: BoxPlot,
  },
  { title: "Mean", width: 62, sort: "mean", cell: (row) => amount(row.mean, row.unit) },
  { title: "Most", width: 62, minor: true, cell: (row) => amount(row.most, row.unit) },
  {
    title: "Imbalance",
    hint: "How far the most is above the mean",
    width: 70,
    sort: "imbalance",
    cell: (row) => excess(row.imbalance),
  },
  { title: "Outliers", width: 54, sort: "outliers", cell: (row) => row.outliers > 0 && count(row.outliers) },
];

function TimersView() {
  const request = useSeriesRequest();
  const { subject, window } = request;
  const metrics = useQuery("rank-facts", { subject }).answer?.metrics ?? [];
  const chosen = useQuery("rank-values", request).answer?.key;
  const follow = useFollowLink();
  const [wantedMetric, setMetric] = useState("");
  const [part, setPart] = useState<"exclusive" | "inclusive">("exclusive");
  const [group, setGroup] = useState<Request["group"]>("timers");
  const [search, setSearch] = useState("");
  const [sort, setSort] = useState<Request["sort"]>("excess");
  const metric = metrics.includes(wantedMetric) ? wantedMetric : null;
  const inclusive = part === "inclusive";
  const list = usePagedList("rank-series", { subject, window, metric, inclusive, group, search, sort });
  const { answer } = list;

  const choose = async ({ key }: SeriesRow) => {
    chooseSeries(key);
    follow((await ask("rank-values", { subject, window, series: key }).catch(notifyFailure))?.link ?? null);
  };
  /** Keeps the chosen timer, in another metric or part. A key is KIND/PART/METRIC/NAME. */
  const rechoose = (nextPart: typeof part, nextMetric: string) => {
    setPart(nextPart);
    setMetric(nextMetric);
    const old = metrics.find((name) => chosen?.replace(/^\w+\/\w+/, "").startsWith(`/${name}/`));
    const [kind] = chosen?.split("/") ?? [];
    const name = old && chosen?.slice(chosen.indexOf(`/${old}/`) + old.length + 2);
    if (name) chooseSeries([kind, kind === "sum" ? "value" : nextPart, nextMetric, name].join("/"));
  };
  const shownMetric = metric ?? metrics[0] ?? "";
  return (
    <>
      {metrics.length > 0 && (
        <Toolbar>
          {answer && answer.groups.length > 1 && (
            <Segmented
              label="Kind"
              value={answer.group}
              options={answer.groups.map((it) => [it, groupTitles[it]])}
              onChange={(next) => {
                setGroup(next);
                list.scrollTo(0);
              }}
            />
          )}
          <span className="grow" />
          {metrics.length > 1 && (
            <select
              className="ranks-metric"
              aria-label="Metric"
              value={shownMetric}
              onChange={({ target }) => rechoose(part, target.value)}
            >
              {metrics.map((name) => (
                <option key={name}>{name}</option>
              ))}
            </select>
          )}
        </Toolbar>
      )}
      <Toolbar>
        <SearchBox label={metrics.length > 0 ? "Find, or sum with *" : "Find"} value={search} onChange={setSearch} />
        {metrics.length > 0 && (
          <Segmented
            label="Callees"
            value={part}
            options={[
              ["exclusive", "Exclusive"],
              ["inclusive", "Inclusive"],
            ]}
            onChange={(next) => rechoose(next, shownMetric)}
          />
        )}
      </Toolbar>
      <Table
        label="Timers"
        {...{ list, columns, sort }}
        onSort={setSort}
        selected={(row) => row.key === chosen}
        onPick={choose}
        empty={answer && <Empty title="Nothing has such a name" />}
      />
    </>
  );
}

function BoxPlot({ least, lowerQuartile, median, upperQuartile, most }: SeriesRow) {
  const low = Math.min(0, least);
  const at = (value: number) => 1 + (80 * (value - low)) / (Math.max(0, most) - low || 1);
  return (
    <svg className="box-plot" width="82" height="12" aria-hidden="true">
      <path className="box-plot-axis" d="M1 6H81" />
      <path d={`M${at(least)} 3v6m0-3H${at(most)}m0-3v6`} />
      <rect x={at(lowerQuartile)} y="1.5" width={at(upperQuartile) - at(lowerQuartile)} height="9" />
      <path d={`M${at(median)} 1v10`} />
    </svg>
  );
}
