import { useQuery } from "../../api/useQuery";
import { useScope } from "../../state/selection";
import { plural } from "../../ui/format";
import { Elided } from "../../ui/labels";
import { Finding } from "../ranks/CorrelationsView";
import { Section, Warnings } from "./parts";

/** For a TAU profile or a table, which has nothing but values per rank. */
export function RanksOverview() {
  const { subject } = useScope();
  const request = { subject, window: null, series: null };
  const facts = useQuery("rank-facts", { subject }).answer;
  const first = useQuery("rank-values", request).answer;
  const rows = useQuery("rank-correlations", request).answer?.rows;
  if (facts === undefined) return null;
  const metadata = Object.entries(facts.metadata);
  const figures = [plural(facts.ranks, "rank"), facts.missing > 0 && `${facts.missing} missing`, ...facts.metrics];
  return (
    <>
      <header>
        <h1>
          <Elided text={subject ?? ""} />
        </h1>
        <p className="muted">{[...figures, `from ${facts.source}`].filter(Boolean).join(" · ")}</p>
      </header>
      {first && rows && (
        <Section title="Balance">
          <p>
            <Finding label={first.label} rows={rows} />
          </p>
        </Section>
      )}
      <Warnings warnings={facts.warnings} />
      {metadata.length > 0 && (
        <Section title="Metadata" note="the same on all ranks that give it">
          <dl className="overview-facts">
            {metadata.map(([name, value]) => (
              <div key={name}>
                <dt>{name}</dt>
                <dd>{value}</dd>
              </div>
            ))}
          </dl>
        </Section>
      )}
    </>
  );
}
