import type { InstructionRow, OperandToken } from "../../api/generated";
import { useSelect } from "../../dock/viewContext";
import { classes } from "../../ui/format";
import { Elided } from "../../ui/labels";

type InstructionTextProps = {
  row: InstructionRow;
  /** Makes named targets links. */
  onFollow?(from: number, to: number): void;
};

/** The mnemonic and the operands, with the variables that registers and stack slots hold. */
export function InstructionText({ row, onFollow }: InstructionTextProps) {
  return (
    <>
      <span className={classes("mnemonic", row.packed && "packed", row.flow !== "next" && "transfer")}>
        <span data-help={row.row}>{row.mnemonic}</span>
      </span>
      <span className="operands">
        {joinPlain(row.operands).map((token, position) =>
          typeof token === "string" ? (
            token
          ) : (
            <Operand key={position} token={token} onFollow={onFollow && ((to) => onFollow(row.row, to))} />
          ),
        )}
        {row.comment && <span className="comment" title={row.comment}>{`  ${row.comment}`}</span>}
      </span>
    </>
  );
}

/** Makes one text of each run of tokens that are neither a target nor a variable's place. */
function joinPlain(tokens: OperandToken[]): (OperandToken | string)[] {
  const joined: (OperandToken | string)[] = [];
  for (const token of tokens) {
    const last = joined.at(-1);
    if (token.kind === "target" || token.variable !== null) joined.push(token);
    else if (typeof last === "string") joined[joined.length - 1] = last + token.text;
    else joined.push(token.text);
  }
  return joined;
}

function Operand({ token, onFollow }: { token: OperandToken; onFollow?(to: number): void }) {
  const select = useSelect();
  const { kind, text, variable, focus, row } = token;
  if (kind === "target") {
    if (row === null || onFollow === undefined) return <Elided text={text} />;
    return (
      <button type="button" className="target" tabIndex={-1} onClick={() => onFollow(row)}>
        <Elided text={text} />
      </button>
    );
  }
  return (
    <span className={classes("holder", token.traced && "traced", token.renamed && "renamed")}>
      {text}
      <button
        type="button"
        className="variable"
        tabIndex={-1}
        disabled={focus === null}
        title={
          token.renamed
            ? `A user renamed ${text}; this name is not the compiler's.`
            : `${text} holds ${variable}. Click to trace it.`
        }
        onClick={() => select(focus)}
      >
        {variable}
      </button>
    </span>
  );
}
