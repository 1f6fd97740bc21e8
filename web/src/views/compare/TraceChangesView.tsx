import { useState } from "react";
import type { BusyRun, TraceChangeRow } from "../../api/generated";
import { useQuery } from "../../api/useQuery";
import { useCompared } from "../../state/compared";
import { sameFocus, useSelection } from "../../state/selection";
import { Empty, Segmented, Toolbar } from "../../ui/controls";
import { count, duration } from "../../ui/format";
import { Elided, PlaceLabel } from "../../ui/labels";
import { usePagedList } from "../../ui/pagedList";
import type { ViewDefinition } from "../registry";
import { useFollowLink } from "../trace/picking";
import { type Column, Table } from "../trace/Table";
import { waitTitles } from "../trace/words";
import { describe, effectOf, signed } from "./parts";
import "./traceChanges.css";

export const traceChangesView: ViewDefinition = {
  id: "trace-changes",
  title: "Both traces",
  purpose: "Two traced runs on one scale of time, and how their waits and calls differ",
  component: TraceChangesView,
  needs: "two",
  beside: ["diff-flame", "changes"],
};

function TraceChangesView() {
  const compared = { ...useCompared(), pinned: null };
  const selection = useSelection();
  const follow = useFollowLink();
  const [rows, setRows] = useState<"waits" | "calls">("waits");
  const runs = useQuery("both-runs", { compared }).answer;
  const list = usePagedList("trace-changes", runs ? { compared, ofWaits: rows === "waits" } : null);
  if (runs === undefined) return null;

  const ofWaits = list.asked?.ofWaits ?? true;
  const longest = Math.max(1, runs.old.nanos, runs.new.nanos);
  const columns: Column<TraceChangeRow, never>[] = [
    {
      title: ofWaits ? "Wait" : "Function, with its own time",
      cell: ({ kind, name, caller, link }) => (
        <>
          {kind && <span className="wait-kind">{waitTitles[kind]}</span>}
          <span className="grow mono">
            <Elided text={caller ? `${name.brief} in ${caller.brief}` : name.brief} title={(caller ?? name).text} />
          </span>
          <PlaceLabel place={link.place} />
        </>
      ),
    },
    {
      title: ofWaits ? "Times" : "Calls",
      width: 104,
      minor: true,
      cell: (row) => `${count(row.oldCount)} → ${count(row.newCount)}`,
    },
    { title: "Old", width: 56, cell: ({ seconds }) => duration(seconds.old * 1e9) },
    { title: "New", width: 56, cell: ({ seconds }) => duration(seconds.new * 1e9) },
    {
      title: "Change",
      width: 116,
      cell: ({ seconds }) => (
        <span className="trace-change" data-effect={effectOf(seconds)} title={describe(seconds)}>
          {signed(seconds.change, "seconds")}
          <span>
            <span style={{ width: `${(100 * Math.abs(seconds.change)) / (list.answer?.largestChange || 1)}%` }} />
          </span>
        </span>
      ),
    },
  ];
  return (
    <>
      <div className="both-runs">
        <Run title="Old" run={runs.old} longest={longest} />
        <Run title="New" run={runs.new} longest={longest} />
      </div>
      <Toolbar>
        <Segmented
          label="Rows"
          value={rows}
          options={[
            ["waits", "Waits"],
            ["calls", "Calls"],
          ]}
          onChange={(kind) => {
            setRows(kind);
            list.scrollTo(0);
          }}
        />
        <span className="muted">summed over lanes, from one run each</span>
      </Toolbar>
      <Table
        label="Changes of the traces"
        {...{ list, columns }}
        selected={({ link }) => link.module === selection.module && sameFocus(link.focus, selection.focus)}
        onPick={(row) => follow(row.link)}
        empty={list.answer && <Empty title={ofWaits ? "Neither run has a wait" : "Neither run has a call"} />}
      />
    </>
  );
}

function Run({ title, run, longest }: { title: string; run: BusyRun; longest: number }) {
  return (
    <section aria-label={title}>
      <header>
        <span>
          <strong>{title}</strong> {duration(run.nanos)}
        </span>
        {title === "Old" && <span className="muted">solid is busy, faint is idle</span>}
      </header>
      {run.strips.map(({ label, workers, busyPercent }, index) => (
        <div key={index}>
          <span className="clip">{workers > 1 ? `${label} +${count(workers - 1)}` : label}</span>
          <svg viewBox={`0 0 ${busyPercent.length} 100`} preserveAspectRatio="none" role="img" aria-label={label}>
            <rect width={(busyPercent.length * run.nanos) / longest} height={100} />
            <path d={`M0 100${busyPercent.map((percent) => `V${100 - percent}h1`).join("")}V100z`} />
          </svg>
        </div>
      ))}
    </section>
  );
}
