import type { ReactNode } from "react";
import type { Badge, Disagreement, Focus, LoopReport, Proof, ReportArray, ReportFinding } from "../../api/generated";
import { useSelect } from "../../dock/viewContext";
import { sameFocus, useSelection } from "../../state/selection";
import { count, plural } from "../../ui/format";

type SectionProps = { title: string; note?: ReactNode; children: ReactNode };

export function Section({ title, note, children }: SectionProps) {
  return (
    <section aria-label={title}>
      <div className="report-heading">
        <h2 className="clip">{title}</h2>
        <span className="grow muted">{note}</span>
      </div>
      {children}
    </section>
  );
}

function Link({ focus, title, children }: { focus: Focus; title: string; children: ReactNode }) {
  const select = useSelect();
  const selected = sameFocus(useSelection().focus, focus);
  return (
    <button
      type="button"
      className="link report-proof"
      title={title}
      aria-pressed={selected}
      onClick={() => select(focus)}
    >
      {children}
    </button>
  );
}

function ProofLink({ proof }: { proof: Proof | null }) {
  return (
    proof && (
      <Link focus={proof.focus} title="Select the instructions that show this">
        {plural(proof.instructions, "instruction")}
      </Link>
    )
  );
}

type ReasonsProps = Pick<LoopReport, "reasons" | "hasRecords"> & { badge: Badge | null };

export function Reasons({ badge, reasons, hasRecords }: ReasonsProps) {
  const unexplained = badge?.kind === "not-vectorized" && reasons.length === 0;
  return (
    <>
      {reasons.map(({ cause, meaning, texts }) => (
        <div key={cause} className="report-reason">
          <div>
            <strong>{cause}</strong>
            {meaning}
          </div>
          <div>
            {texts.map((text) => (
              <q key={text} title="The compiler's own words">
                {text}
              </q>
            ))}
          </div>
        </div>
      ))}
      {unexplained && !hasRecords && (
        <p className="muted">
          The reason is in the compiler's records, and there are none. Build with <code>optweave build -- make</code>.
        </p>
      )}
      {unexplained && hasRecords && <p className="muted">The compiler's records give no reason.</p>}
    </>
  );
}

export function Disagreements({ disagreements }: { disagreements: Disagreement[] }) {
  if (disagreements.length === 0) return null;
  return (
    <Section title="Record and binary disagree">
      {disagreements.map(({ record, binary }) => (
        <dl key={record + binary} className="report-disagreement">
          <dt>The compiler recorded</dt>
          <dd>{record}</dd>
          <dt>The binary shows</dt>
          <dd>{binary}</dd>
        </dl>
      ))}
    </Section>
  );
}

function accessOf({ access, strideBytes, prefetch }: ReportArray) {
  const strided = strideBytes === null ? "strided" : `stride of ${count(strideBytes)} bytes`;
  const words = {
    unit: "unit stride",
    strided,
    indirect: "indirect",
    invariant: "one place",
    unknown: "stride unknown",
  };
  return prefetch === null ? words[access] : `${words[access]}, prefetched into ${prefetch}`;
}

const usageOf = ({ reads, writes }: ReportArray) => [reads && "read", writes && "written"].filter(Boolean).join(", ");

export function Arrays({ arrays }: { arrays: ReportArray[] }) {
  if (arrays.length === 0) return null;
  return (
    <Section title="Arrays" note="inferred from the main machine loop">
      <div className="report-arrays">
        {arrays.map((array, i) => (
          <div key={i} className="report-row">
            {array.name === null ? (
              <span className="muted">unnamed</span>
            ) : (
              <span className="mono clip report-array" title={array.name}>
                {array.name}
              </span>
            )}
            <span className="muted">{usageOf(array)}</span>
            <span data-access={array.access}>{accessOf(array)}</span>
            <ProofLink proof={array.proof} />
          </div>
        ))}
      </div>
    </Section>
  );
}

const bases = { recorded: "The compiler recorded this", inferred: "Inferred from the binary and its sources" };

export function Findings({ findings }: { findings: ReportFinding[] }) {
  if (findings.length === 0) return null;
  return (
    <Section title="Findings">
      {findings.map(({ basis, text, proof }, i) => (
        <div key={i} className="report-row report-finding">
          <span className="badge" data-basis={basis} title={bases[basis]}>
            {basis}
          </span>
          <span>{text}</span>
          <ProofLink proof={proof} />
        </div>
      ))}
    </Section>
  );
}
