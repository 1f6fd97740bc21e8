import { useState } from "react";
import type { Badge } from "../../api/generated";
import { IconButton } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";
import { LoopBadge } from "../../ui/LoopBadge";

const legend: [Badge["kind"], string, string][] = [
  ["vectorized", "vec 256", "Vectorized, with the width in bits."],
  ["partly-vectorized", "vec 2/3", "Vectorized in only some of the copies that inlining or templates made."],
  ["vectorized", "vec outer", "It runs in the vector lanes of the loop around it."],
  ["partly-vectorized", "serial sum", "Vectorized, but the additions of a sum stay in order, one by one."],
  ["not-vectorized", "aliasing", "An inner loop that is not vectorized, with the cause that the compiler recorded."],
  ["not-vectorized", "scalar", "The same, where no cause is recorded."],
  ["unrolled", "unrolled", "Unrolled: as the first badge fully, so that no loop is left; as the second, in part."],
  ["library-call", "memset", "Turned into memset, memcpy or memmove."],
  ["fused", "fused", "Its work is done in another loop."],
  ["parallel", "parallel", "Its iterations are shared among threads."],
  ["inlined", "inlined", "A call on the line was inlined."],
  [
    "not-inlined",
    "not inlined",
    "The compiler recorded that it refused to inline a call on the line, though it had the body.",
  ],
];

export function BadgeLegend() {
  const [open, setOpen] = useState(false);
  return (
    <>
      <IconButton icon="help" label="Legend of the gutter" onClick={() => setOpen(true)} />
      {open && (
        <Dialog label="Legend of the gutter" onClose={() => setOpen(false)}>
          <div className="dialog-title">
            <h2>Legend of the gutter</h2>
            <IconButton icon="close" label="Close" onClick={() => setOpen(false)} />
          </div>
          <dl className="badge-legend">
            <dt className="muted">24</dt>
            <dd>The line's instructions, with those that were inlined there.</dd>
            {legend.map(([kind, text, detail]) => [
              <dt key={text}>
                <LoopBadge badge={{ kind, text, detail }} />
              </dt>,
              <dd key={detail}>{detail}</dd>,
            ])}
          </dl>
          <p className="picker-footer">
            A line's second badge shrinks to its initial; rest on it to read all. Right-click a line, or press{" "}
            <kbd>Shift+F10</kbd>, for all that is known about it.
          </p>
        </Dialog>
      )}
    </>
  );
}
