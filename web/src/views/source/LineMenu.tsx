import { type KeyboardEvent, useLayoutEffect, useRef } from "react";
import type { LineGroup, LineItem, SourceAnswer } from "../../api/generated";
import { useQuery } from "../../api/useQuery";
import { openView } from "../../dock/store";
import { useSelect } from "../../dock/viewContext";
import { linesFocus, useModule } from "../../state/selection";
import type { Slice } from "../../state/slice";
import { count, shortPlace } from "../../ui/format";
import { LoopBadge } from "../../ui/LoopBadge";
import { addNote } from "../notes/actions";
import { canSlice, directions, sliceLabel, startSlice } from "../slice/actions";
import type { MenuPlace } from "./lineMenuKeys";

const MARGIN = 8;

const groups: Record<LineGroup["kind"], { title: string; view: string }> = {
  code: { title: "Code", view: "disassembly" },
  loops: { title: "Loops", view: "loop-report" },
  calls: { title: "Inlined calls", view: "inlining" },
  remarks: { title: "Remarks of the compiler", view: "remarks" },
  notes: { title: "Notes", view: "notes" },
};

type LineMenuProps = { source: SourceAnswer; at: MenuPlace; onClose(): void };

/** All that is known about a line. An item selects what it names, and brings up the view that says more. */
export function LineMenu({ source, at: { line, mention, x, y }, onClose }: LineMenuProps) {
  const { file, compiled } = source;
  const module = useModule();
  const { answer, error } = useQuery("line", compiled ? { module, file, line } : null);
  const slices =
    mention && canSlice(source)
      ? directions.map(([direction]): Slice => ({ kind: "slice", file, ...mention, direction }))
      : [];
  const select = useSelect();
  const root = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = root.current;
    dialog?.showModal();
    return () => dialog?.close();
  }, []);
  useLayoutEffect(() => {
    const dialog = root.current;
    if (!dialog) return;
    dialog.style.left = `${Math.max(MARGIN, Math.min(x, innerWidth - dialog.offsetWidth - MARGIN))}px`;
    dialog.style.top = `${Math.max(MARGIN, Math.min(y, innerHeight - dialog.offsetHeight - MARGIN))}px`;
    if (answer || !compiled) dialog.querySelector("button")?.focus();
  }, [answer, compiled, x, y]);

  const choose = ({ kind }: LineGroup, { focus }: LineItem) => {
    onClose();
    select(focus);
    openView(groups[kind].view);
  };
  const follow = (slice: Slice) => {
    onClose();
    startSlice(slice);
  };
  const annotate = () => {
    onClose();
    select(linesFocus(file, line));
    addNote();
  };
  const title = shortPlace({ file, line });
  return (
    <dialog
      ref={root}
      className="line-menu"
      aria-label={title}
      onCancel={onClose}
      onKeyDown={moveFocus}
      onContextMenu={(event) => event.preventDefault()}
      onPointerDown={(event) => event.target === root.current && onClose()}
    >
      <div role="menu" aria-label={title} aria-busy={compiled && !answer}>
        <strong>{title}</strong>
        {!compiled && slices.length === 0 && (
          <p className="muted">No binary has code of this file. {canSlice(source) && "Pick a variable to slice it."}</p>
        )}
        {compiled && !answer?.groups.length && (
          <p className="muted">{answer ? "This line left no code, remark or note." : (error ?? "Looking…")}</p>
        )}
        {answer?.groups.map((group) => (
          <fieldset key={group.kind}>
            <legend>
              {groups[group.kind].title}
              {group.total > group.items.length && `: ${group.items.length} of ${count(group.total)}`}
            </legend>
            {group.items.map((item, i) => (
              <button key={i} type="button" role="menuitem" tabIndex={-1} onClick={() => choose(group, item)}>
                <span className="line-menu-text">
                  {item.text} <span className="muted">· {item.detail}</span>
                </span>
                <LoopBadge badge={item.badge} />
              </button>
            ))}
          </fieldset>
        ))}
        {slices.length > 0 && (answer || !compiled) && (
          <fieldset>
            <legend>Slices</legend>
            {slices.map((slice) => (
              <button key={slice.direction} type="button" role="menuitem" tabIndex={-1} onClick={() => follow(slice)}>
                {sliceLabel(slice)}
              </button>
            ))}
          </fieldset>
        )}
        {answer && (
          <fieldset>
            <button type="button" role="menuitem" tabIndex={-1} onClick={annotate}>
              Add a note…
            </button>
          </fieldset>
        )}
      </div>
    </dialog>
  );
}

function moveFocus(event: KeyboardEvent<HTMLElement>) {
  const items = [...event.currentTarget.querySelectorAll("button")];
  const at = items.indexOf(event.target as HTMLButtonElement);
  const next = { ArrowDown: (at + 1) % items.length, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
  event.stopPropagation(); // The view's own keys don't apply here.
  if (next === undefined) return;
  event.preventDefault();
  items.at(next)?.focus();
}
