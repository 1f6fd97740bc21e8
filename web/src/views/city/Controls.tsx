import type { ReactNode } from "react";
import type { CityCall, CityCallsAnswer, CityFinding, CityMetric } from "../../api/generated";
import { type CitySettings, useCitySettings } from "../../state/city";
import { count, plural } from "../../ui/format";
import { meaningOf } from "../cost/events";
import { type FindingKind, findingKinds } from "../program/parts";
import { FindingIcon } from "./FindingIcon";
import { amountOf, type Column, isLinear, rampOf } from "./scene";
import { callKinds, MOST_CALLS } from "./useCity";

type SettingProps = { name: keyof CitySettings; label: string; value?: string; title?: string; children: ReactNode };

function Setting({ name, label, value, title, children }: SettingProps) {
  const own = useCitySettings((settings) => settings[name]);
  return (
    <select
      aria-label={label}
      title={title ?? label}
      value={value ?? own}
      onChange={({ target }) => useCitySettings.setState({ [name]: target.value })}
    >
      {children}
    </select>
  );
}

const options = (all: (readonly [value: string, text: string])[]) =>
  all.map(([value, text]) => (
    <option key={value} value={value}>
      {text}
    </option>
  ));

const groups: Record<CityMetric["basis"], string> = {
  measured: "Measured",
  source: "From the source",
  binary: "From the machine code",
};

type ChannelProps = { name: "height" | "footprint" | "colour"; label: string; column: Column; metrics: CityMetric[] };

/** The choice of a metric, with its legend. */
export function Channel({ name, label, column, metrics }: ChannelProps) {
  const chosen = useCitySettings((settings) => metrics.find(({ key }) => key === settings[name]));
  const { metric, most } = column;
  const groupOf = ({ basis, change }: CityMetric) => (change ? "Change from old to new" : groups[basis]);
  const labelOf = (it: CityMetric) => (meaningOf(it.label) ? `${it.label}: ${meaningOf(it.label)}` : it.label);
  const scale = isLinear(column) || name === "footprint" ? "In proportion" : "On a square-root scale";
  const ramp = `linear-gradient(90deg, ${rampOf(metric).map((variable) => `var(${variable})`)})`;
  return (
    <div className="city-channel">
      <span className="muted">{label}</span>
      <Setting name={name} label={label} value={(chosen ?? metric).key} title={metric.meaning}>
        {[...new Set(metrics.map(groupOf))].map((group) => (
          <optgroup key={group} label={group}>
            {options(metrics.filter((it) => groupOf(it) === group).map((it) => [it.key, labelOf(it)]))}
          </optgroup>
        ))}
      </Setting>
      <span className="city-scale" title={scale}>
        {name === "colour" ? (
          <>
            {metric.change ? amountOf({ ...metric, noun: "" }, -most) : 0}
            <i className="city-ramp" style={{ background: ramp }} />
          </>
        ) : (
          "up to "
        )}
        {amountOf({ ...metric, change: metric.change && name === "colour" }, most)}
      </span>
      {!isLinear(column) && name !== "footprint" && (
        <span className="muted" title={scale}>
          (root scale)
        </span>
      )}
      {column.values.some(Number.isNaN) && <span className={`city-unknown ${name}`}>unknown</span>}
    </div>
  );
}

type CallFilterProps = { calls: CityCall[]; totals: CityCallsAnswer | undefined; folders: string[] };

export function CallFilter({ calls, totals, folders }: CallFilterProps) {
  const hidden = useCitySettings((settings) => settings.calls === "none");
  return (
    <div className="city-channel">
      <span className="muted">Calls</span>
      <Setting name="calls" label="Calls">
        {options([
          ["", totals?.ofSelection ? "of the selected file" : "of a selected file, or all"],
          ["from", "from the selection"],
          ["to", "to the selection"],
          ["all", "all"],
          ["none", "none"],
        ])}
      </Setting>
      {!hidden && (
        <>
          <Setting name="kind" label="Kind of call">
            {options([["", "any kind"], ...callKinds.map((kind) => [kind, kind] as const)])}
          </Setting>
          <Setting name="folder" label="Folder at either end">
            {options([["", "any folder"], ...folders.map((folder) => [folder, folder] as const)])}
          </Setting>
          <Setting name="most" label="Pairs of files with the most calls">
            {options(MOST_CALLS.map((most, i) => [i === 0 ? "" : String(most), `top ${count(most)}`]))}
          </Setting>
          <span
            className="city-scale"
            title={totals && `${plural(totals.calls, "call")} between files pass the filter`}
          >
            caller
            <i className="city-ramp calls" />
            callee
            <span className="muted" role="status">
              {totals && `${count(calls.length)} of ${plural(totals.pairs, "pair")}`}
            </span>
          </span>
        </>
      )}
    </div>
  );
}

/** The choice of icons, with their legend. */
export function FindingFilter({ findings }: { findings: CityFinding[] }) {
  const chosen = useCitySettings((settings) => settings.findings);
  const totalOf = (kind: string) => findings.reduce((sum, it) => sum + (it.kind === kind ? it.count : 0), 0);
  const kinds = (Object.keys(findingKinds) as FindingKind[]).filter((kind) => totalOf(kind) > 0);
  if (kinds.length === 0) return null;
  return (
    <div className="city-channel">
      <span className="muted">Findings</span>
      <Setting name="findings" label="Findings">
        {options([["", "all"], ...kinds.map((kind) => [kind, findingKinds[kind].many] as const), ["none", "none"]])}
      </Setting>
      {kinds
        .filter((kind) => chosen === "" || chosen === kind)
        .map((kind) => (
          <span key={kind} className="city-scale">
            <FindingIcon {...{ kind }} />
            {findingKinds[kind].many}
            <span className="muted">{count(totalOf(kind))}</span>
          </span>
        ))}
    </div>
  );
}
