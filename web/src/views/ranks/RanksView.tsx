import { type KeyboardEvent, useState } from "react";
import type { CodeLink } from "../../api/generated";
import { useQuery } from "../../api/useQuery";
import { openView } from "../../dock/store";
import { Empty, Segmented, Toolbar } from "../../ui/controls";
import { count, plural } from "../../ui/format";
import { Elided, PlaceLabel } from "../../ui/labels";
import type { ViewDefinition } from "../registry";
import { useFollowLink } from "../trace/picking";
import { RankChart } from "./RankChart";
import { usePicking, useSeriesRequest } from "./useRanks";
import { amount, excess } from "./words";
import "./ranks.css";

const SHOWN_OUTLIERS = 8;

export const ranksView: ViewDefinition = {
  id: "ranks",
  title: "Ranks",
  purpose: "One timer's value on each rank, and its outliers",
  component: RanksView,
  needs: "ranks",
  keys: [
    ["← →", "Pick the previous or next rank"],
    ["Shift+click", "Add ranks, or take them away"],
  ],
};

function RanksView() {
  const series = useQuery("rank-values", useSeriesRequest()).answer;
  const picking = usePicking();
  const [order, setOrder] = useState<"rank" | "value">("rank");
  if (series === undefined) return null;
  const { spread, unit, values, outliers } = series;
  if (spread === null) return <Empty title={`No rank has a value of ${series.label}`} />;
  const { picked, pick } = picking;
  const missing = values.filter((value) => value === null).length;
  const [only] = picked.size === 1 ? picked : [];
  const valueAt = (rank: number) => (values[rank] == null ? "missing" : amount(values[rank], unit));
  const rankButton = (rank: number) => (
    <button
      key={rank}
      type="button"
      className="link"
      title={valueAt(rank)}
      onClick={(event) => pick([rank], event.shiftKey)}
    >
      rank {rank}
    </button>
  );
  const step = (event: KeyboardEvent) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (by === undefined || event.altKey) return;
    event.preventDefault();
    pick([only === undefined ? 0 : (only + by + values.length) % values.length]);
  };
  return (
    <>
      <Toolbar>
        <strong className="grow">
          <Elided text={series.label} />
        </strong>
        {series.link && <SourceLink link={series.link} />}
        <Segmented
          label="Order"
          value={order}
          options={[
            ["rank", "By rank"],
            ["value", "Sorted"],
          ]}
          onChange={setOrder}
        />
      </Toolbar>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys move through the ranks */}
      <div className="ranks-chart" role="application" aria-label="Ranks" tabIndex={0} data-main onKeyDown={step}>
        <RankChart {...{ series, spread, picking }} sorted={order === "value"} />
      </div>
      <div className="ranks-foot">
        <span>
          Least {amount(spread.least, unit)} on {rankButton(spread.leastRank)}
        </span>
        <span title="The dashed line">Mean {amount(spread.mean, unit)}</span>
        <span>
          Most {amount(spread.most, unit)} on {rankButton(spread.mostRank)} <strong>{excess(spread.imbalance)}</strong>
        </span>
        {outliers.length > 0 && (
          <span className="ranks-outliers" title="More than 1.5 interquartile ranges outside the quartiles">
            <button type="button" className="link" onClick={() => pick(outliers)}>
              {plural(outliers.length, "outlier")}:
            </button>
            {outliers.slice(0, SHOWN_OUTLIERS).map(rankButton)}
            {outliers.length > SHOWN_OUTLIERS && "…"}
          </span>
        )}
        {missing > 0 && <span className="ranks-missing">× {plural(missing, "rank")} missing</span>}
        {picked.size > 0 && (
          <strong role="status">
            {only === undefined ? `${count(picked.size)} ranks picked` : `Rank ${only}: ${valueAt(only)}`}
          </strong>
        )}
      </div>
    </>
  );
}

function SourceLink({ link }: { link: CodeLink }) {
  const follow = useFollowLink();
  const show = () => {
    follow(link);
    openView("source");
  };
  return link.focus ? (
    <button type="button" className="link ranks-place" onClick={show}>
      <PlaceLabel place={link.place} />
    </button>
  ) : (
    <span className="ranks-place muted">
      <PlaceLabel place={link.place} /> (name the program with --binary to see it)
    </span>
  );
}
