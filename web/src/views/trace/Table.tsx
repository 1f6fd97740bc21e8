import type { ReactNode } from "react";
import { classes } from "../../ui/format";
import { Icon } from "../../ui/Icon";
import { List } from "../../ui/List";
import type { ListModel } from "../../ui/listModel";
import "./trace.css";

export type Column<Row, Sort> = {
  title: string;
  hint?: string;
  /** In pixels, for a column of numbers. Without it, the column is text and takes the room that is left. */
  width?: number;
  /** Of that room, where there are several such columns. */
  share?: number;
  /** It is dropped from a narrow view. */
  minor?: true;
  sort?: Sort;
  cell(row: Row): ReactNode;
};

type TableProps<Row, Sort> = {
  label: string;
  list: ListModel<Row>;
  columns: Column<Row, Sort>[];
  sort?: Sort;
  onSort?(sort: NoInfer<Sort>): void;
  selected?(row: Row): boolean;
  onPick(row: Row): void;
  onPickRange?(first: Row, last: Row): void;
  empty: ReactNode;
};

/** A list under the titles of its columns. */
export function Table<Row, Sort>({ columns, sort, onSort, selected, ...props }: TableProps<Row, Sort>) {
  const look = ({ width, share, minor }: Column<Row, Sort>) => ({
    className: classes(width === undefined ? "grow" : "number table-number", minor && "table-minor"),
    style: { width, flexGrow: share },
  });
  const sortBy = (order: Sort) => {
    onSort?.(order);
    props.list.scrollTo(0);
  };
  return (
    <>
      <div className="table-head">
        {columns.map((column) => {
          const { title, hint, sort: order } = column;
          return order === undefined ? (
            <span key={title} title={hint} {...look(column)}>
              {title}
            </span>
          ) : (
            <button
              key={title}
              type="button"
              title={hint}
              aria-pressed={order === sort}
              onClick={() => sortBy(order)}
              {...look(column)}
            >
              {title}
              {order === sort && <Icon name={column.width === undefined ? "up" : "down"} />}
            </button>
          );
        })}
      </div>
      <List
        {...props}
        selected={(row) => (selected?.(row) ? "whole" : "none")}
        render={(row) =>
          columns.map((column) => (
            <span key={column.title} {...look(column)}>
              {column.cell(row)}
            </span>
          ))
        }
      />
    </>
  );
}
