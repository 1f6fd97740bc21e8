import type { HighlightedAnswer } from "../../api/generated";
import { count } from "../../ui/format";

/** What kinds of instruction the selection has, scalar beside packed, and its commonest mnemonics. */
export function Mix({ answer, onMnemonic }: { answer: HighlightedAnswer; onMnemonic(mnemonic: string): void }) {
  const rows = answer.mix.filter(({ scalar, packed }) => scalar + packed > 0);
  const most = Math.max(1, ...rows.map(({ scalar, packed }) => scalar + packed));
  return (
    <div className="mix">
      <table>
        <thead>
          <tr>
            <th scope="col">Kind</th>
            <th scope="col" className="number">
              <i className="mix-scalar" /> scalar
            </th>
            <th scope="col" className="number">
              <i className="mix-packed" /> packed
            </th>
            <td />
          </tr>
        </thead>
        <tbody>
          {rows.map(({ category, scalar, packed }) => (
            <tr key={category}>
              <th scope="row">{category}</th>
              <td className="number">{scalar > 0 && count(scalar)}</td>
              <td className="number">{packed > 0 && count(packed)}</td>
              <td className="mix-bar">
                <i className="mix-scalar" style={{ width: `${(100 * scalar) / most}%` }} />
                <i className="mix-packed" style={{ width: `${(100 * packed) / most}%` }} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <div className="mix-mnemonics">
        {answer.mnemonics.map(({ mnemonic, count: n }) => (
          <button key={mnemonic} type="button" className="quiet-button" onClick={() => onMnemonic(mnemonic)}>
            <code>{mnemonic}</code>
            <span className="number">{count(n)}</span>
          </button>
        ))}
      </div>
    </div>
  );
}
