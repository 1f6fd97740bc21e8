import { Fragment } from "react";
import type { StackFrame } from "../api/generated";
import { useQuery } from "../api/useQuery";
import { showDialog } from "../state/dialog";
import { useMeets } from "../state/needs";
import { sameFocus, select, useSelection } from "../state/selection";
import { useWorkspace } from "../state/workspace";
import { IconButton } from "../ui/controls";
import { plural, shortPlace } from "../ui/format";
import { Icon } from "../ui/Icon";
import { Elided } from "../ui/labels";

/** Deeper stacks keep their outermost frame and this many of the innermost. */
const INNER_FRAMES = 1;

export function Breadcrumb() {
  const selection = useSelection();
  const analysed = useWorkspace((state) => state.analysed === selection.module);
  const hasCode = selection.module !== "";
  const isFolder = useMeets()("source") && !hasCode;
  const { answer, asked, error } = useQuery(
    "selection",
    (analysed || isFolder) && selection.focus ? { selection } : null,
  );
  const clear = <IconButton icon="close" label="Clear the selection" onClick={() => select({ focus: null })} />;

  if (error !== null || answer?.found === false) {
    return (
      <nav className="breadcrumb" aria-label="Selection">
        <span className="breadcrumb-lost clip">{error ?? "What was selected is not in this build"}</span>
        {clear}
      </nav>
    );
  }
  if (!answer) return <span className="breadcrumb muted">{selection.focus === null && "Nothing selected"}</span>;

  // A selected function or call is a frame itself, and the label already names it.
  const focus = asked?.selection.focus ?? null;
  const own = answer.stack.findIndex((frame) => sameFocus(frame.focus, focus));
  const named = own >= 0;
  const frames = named ? answer.stack.slice(0, own) : answer.stack;
  const hidden = frames.slice(1, -INNER_FRAMES);
  return (
    <nav className="breadcrumb" aria-label="Selection">
      {frames.map((frame, depth) => (
        <Fragment key={depth}>
          {!hidden.includes(frame) && <Crumb frame={frame} />}
          {frame === hidden.at(-1) && (
            <>
              <span title={hidden.map((each) => each.function.brief).join("\n")}>{hidden.length} more</span>
              <Icon name="right" />
            </>
          )}
        </Fragment>
      ))}
      <button
        type="button"
        className="breadcrumb-label"
        onClick={() => (named && focus && focus.kind !== "lines" ? showDialog({ kind: "name", focus }) : select({}))}
      >
        <Elided text={answer.label} />
      </button>
      <span className="number" hidden={!hasCode}>
        {answer.instructions === 0 ? "no code" : plural(answer.instructions, "instruction")}
        {answer.functions > 1 && ` in ${plural(answer.functions, "function")}`}
      </span>
      {clear}
    </nav>
  );
}

function Crumb({ frame }: { frame: StackFrame }) {
  const { text, brief } = frame.function;
  return (
    <>
      <button type="button" className="crumb" onClick={() => select({ focus: frame.focus })}>
        <Elided text={brief} tail={8} title={frame.place ? `${text}\n${shortPlace(frame.place)}` : text} />
      </button>
      <Icon name="right" />
    </>
  );
}
