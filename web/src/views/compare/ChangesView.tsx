import { useState } from "react";
import type { RequestOf } from "../../api/backend";
import type { ChangeRow, Diff, DiffBuild } from "../../api/generated";
import { useSelect } from "../../dock/viewContext";
import { useCompared } from "../../state/compared";
import { useSelection } from "../../state/selection";
import { useWorkspace } from "../../state/workspace";
import { Empty, IconButton, SearchBox, Segmented, Strip, Toolbar } from "../../ui/controls";
import { count, plural } from "../../ui/format";
import { List } from "../../ui/List";
import { Elided, PlaceLabel } from "../../ui/labels";
import { usePagedList } from "../../ui/pagedList";
import type { ViewDefinition } from "../registry";
import { unpin } from "./actions";
import { ChangeLabel, describe, doubtOf, effectOf, signed } from "./parts";

const ROW_HEIGHT = 40;
const MOST_BADGES = 3;

type Options = Pick<RequestOf<"changes">, "kind" | "search" | "all">;

export const changesView: ViewDefinition = {
  id: "changes",
  title: "Changes",
  purpose: "The loops and functions that differ between two builds or runs",
  component: ChangesView,
  needs: "two",
  beside: ["overview"],
};

function ChangesView() {
  const compared = { ...useCompared(), pinned: null };
  const selection = useSelection();
  const select = useSelect();
  const [options, setOptions] = useState<Options>({ kind: null, search: "", all: false });
  const list = usePagedList("changes", { ...options, compared, selection });
  const change = (changed: Partial<Options>) => {
    setOptions({ ...options, ...changed });
    list.scrollTo(0);
  };
  const { answer } = list;
  if (answer === undefined) return list.failed ? <Sides /> : <Empty title="Comparing…" />;
  const { summary } = answer;
  const pick = ({ target }: ChangeRow) => {
    if (target === null) return;
    if (useCompared.getState().pinned !== null) unpin();
    select(target.focus, { module: target.module });
  };

  return (
    <>
      <Sides diff={summary} />
      {!summary.related && <Strip tone="warning">{summary.notes[0]}</Strip>}
      <Toolbar>
        <Segmented
          label="Rows"
          value={answer.kind}
          options={[
            ["loop", `Loops ${count(answer.loops)}`],
            ["function", `Functions ${count(answer.functions)}`],
          ]}
          onChange={(kind) => change({ kind })}
        />
        <SearchBox label="Search functions" value={options.search} onChange={(search) => change({ search })} />
        <button
          type="button"
          className="quiet-button"
          aria-pressed={options.all}
          title={`Also what is unchanged, and ${plural(summary.hiddenRows, "hidden change")}`}
          onClick={() => change({ all: !options.all })}
        >
          All
        </button>
      </Toolbar>
      <List
        list={list}
        label="Changes"
        heightOf={() => ROW_HEIGHT}
        selected={(row) => (row.selected ? "whole" : "none")}
        onPick={pick}
        render={(row) => <Row row={row} largest={answer.largestChange} />}
        empty={
          <Empty title={options.search === "" ? "No changes to list" : `Nothing matches “${options.search}”`}>
            {summary.related &&
              `Matched ${plural(summary.matchedFunctions.pairs, "function")} and ${plural(summary.matchedLoops.pairs, "loop")}.`}
          </Empty>
        }
      />
      {summary.related && summary.notes.length > 0 && (
        <div className="compare-foot" title={summary.notes.join("\n")}>
          <span className="clip">{summary.notes.join(" ")}</span>
        </div>
      )}
    </>
  );
}

function Sides({ diff }: { diff?: Diff }) {
  const subjects = useWorkspace(({ workspace }) => workspace?.subjects) ?? [];
  const compared = useCompared();
  const old = compared.old ?? subjects[0]?.id ?? null;
  const ids = { old, new: compared.new ?? subjects.find(({ id }) => id !== old)?.id ?? null };
  const side = (which: "old" | "new", title: string, build: DiffBuild | undefined) => {
    const about = [build?.compiler, build?.ownFlags.join(" "), build && build.repeats > 1 && `${build.repeats} runs`];
    const text = about.filter(Boolean).join(" · ");
    return (
      <>
        <dt>{title}</dt>
        <dd>
          <select
            aria-label={title}
            title={build?.path}
            value={ids[which] ?? ""}
            onChange={({ target }) => useCompared.setState({ ...ids, [which]: target.value })}
          >
            {subjects.map(({ id, path }) => (
              <option key={id} value={id}>
                {/^(before )?trial \d+$/.test(id) ? id : path.split("/").filter(Boolean).slice(-2).join("/")}
              </option>
            ))}
          </select>
          <span className="clip muted" title={text}>
            {text}
          </span>
          {which === "old" && (
            <IconButton
              icon="swap"
              label="Swap old and new"
              onClick={() => useCompared.setState({ old: ids.new, new: ids.old })}
            />
          )}
        </dd>
      </>
    );
  };
  return (
    <dl className="compare-head">
      {side("old", "Old", diff?.old)}
      {side("new", "New", diff?.new)}
      {diff?.related &&
        diff.totals.map(({ name, measure }) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd data-effect={measure.unit === "bytes" ? undefined : effectOf(measure)}>{describe(measure)}</dd>
          </div>
        ))}
    </dl>
  );
}

function Row({ row, largest }: { row: ChangeRow; largest: number }) {
  const { name, badges, cost } = row;
  const more = badges.slice(MOST_BADGES);
  return (
    <>
      <div className="change-text">
        <div>
          <span className="mono change-name">
            <Elided text={name.brief} title={name.text} />
          </span>
          <PlaceLabel place={row.place} />
          <span className="mono clip change-source">{row.source}</span>
        </div>
        <div>
          {badges.slice(0, MOST_BADGES).map((badge) => (
            <ChangeLabel key={badge.change} {...badge} />
          ))}
          {more.length > 0 && (
            <span className="muted" title={more.map(({ text }) => text).join("\n")}>
              +{more.length}
            </span>
          )}
          {badges.length === 0 && <span className="muted">same decisions</span>}
        </div>
      </div>
      {cost && (
        <div className="change-cost" data-effect={effectOf(cost)} title={describe(cost)}>
          <span>{signed(cost.change, cost.unit)}</span>
          {doubtOf(cost) ? (
            <span className="muted">{doubtOf(cost)}</span>
          ) : (
            <span className="change-bar" style={{ width: `${(100 * Math.abs(cost.change)) / (largest || 1)}%` }} />
          )}
        </div>
      )}
    </>
  );
}
