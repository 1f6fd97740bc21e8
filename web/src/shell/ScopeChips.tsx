import { narrow, useScope } from "../state/selection";
import { duration, plural } from "../ui/format";

function laneName(key: string): string {
  if (key.startsWith("@")) return `host ${key.slice(1)}`;
  if (/^\d+-/.test(key)) return `ranks ${key}`;
  const [process = "", thread] = key.split("/");
  const owner = process.startsWith("p") ? `process ${process.slice(1)}` : `rank ${process}`;
  return thread === undefined ? owner : `${owner}, thread ${thread}`;
}

/** Shows the lanes and the time that counting is narrowed to, and lets the user widen it again. */
export function ScopeChips() {
  const { lanes, window } = useScope();
  const [only] = lanes;
  return (
    <>
      {only !== undefined && (
        <Chip hint="Count all lanes again" onClear={() => narrow({ lanes: [] })}>
          {lanes.length === 1 ? laneName(only) : plural(lanes.length, "lane")}
        </Chip>
      )}
      {window && (
        <Chip hint="Count the whole run again" onClear={() => narrow({ window: null })}>
          {`${duration(window.end - window.start)} from ${duration(window.start)}`}
        </Chip>
      )}
    </>
  );
}

function Chip({ hint, onClear, children }: { hint: string; onClear(): void; children: string }) {
  return (
    <button type="button" className="button scope-chip" title={hint} onClick={onClear}>
      {children} <span aria-hidden="true">×</span>
    </button>
  );
}
