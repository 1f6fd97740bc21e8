import type { MemberRow } from "../../api/generated";
import { useReveal, useSelect } from "../../dock/viewContext";
import { useScope, useSelection } from "../../state/selection";
import { Empty } from "../../ui/controls";
import { classes, count, duration } from "../../ui/format";
import { List } from "../../ui/List";
import { Elided, NameLabel, PlaceLabel } from "../../ui/labels";
import { reveal } from "../../ui/listModel";
import { usePagedList } from "../../ui/pagedList";

/** The methods of the selected class. */
export function Members({ name, traced, onPick }: { name: string; traced: boolean; onPick(): void }) {
  const select = useSelect();
  const list = usePagedList("class-members", { selection: useSelection(), scope: useScope(), name });
  useReveal(!list.pending, () => {
    const index = list.rows.findIndex((row) => row.selected);
    if (index >= 0) reveal(list, list.offset + index);
  });
  const bases = list.answer?.bases.map(({ text }) => text).join(", ");
  return (
    <>
      <div className="class-heading mono">
        <Elided text={bases ? `${name} : ${bases}` : name} />
      </div>
      <List
        list={list}
        label="Methods"
        selected={(row) => (row.selected ? "whole" : "none")}
        onPick={({ focus }) => {
          onPick();
          if (focus) select(focus);
        }}
        render={(row) => <Member row={row} traced={traced} />}
        empty={list.answer && <Empty title="None of its methods is known" />}
      />
    </>
  );
}

function Member({ row, traced }: { row: MemberRow; traced: boolean }) {
  return (
    <>
      <span className={classes("grow mono", !row.hasCode && "muted")}>
        <NameLabel name={row.text} />
      </span>
      {row.virtual && <span className="badge">virtual</span>}
      {!row.hasCode && (
        <span className="badge" title="It is inlined everywhere, pure, unused, or in another module">
          no function
        </span>
      )}
      {traced ? (
        <>
          <span className="number table-number class-count">{row.calls > 0 && count(row.calls)}</span>
          <span className="number table-number class-time" title="With its callees">
            {row.calls > 0 && duration(row.nanos)}
          </span>
        </>
      ) : (
        <PlaceLabel place={row.place} />
      )}
    </>
  );
}
