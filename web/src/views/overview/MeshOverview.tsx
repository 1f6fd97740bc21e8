import { useQuery } from "../../api/useQuery";
import { openView } from "../../dock/store";
import { useScope } from "../../state/selection";
import { count, plural } from "../../ui/format";
import { Gaps, Section, Warnings } from "./parts";

const NO_PARTITION = {
  what: "There is no partition",
  remedy: "Make one with optweave partition, and put it beside the mesh or list it in an .mpas index.",
};

/** `alone` where no other part of the Overview gives the warnings. */
export function MeshOverview({ alone }: { alone: boolean }) {
  const facts = useQuery("mesh-facts", { subject: useScope().subject }).answer;
  if (facts === undefined) return null;
  const parted = facts.members.filter(({ ranks }) => ranks.length > 0);
  return (
    <>
      <Section
        title="Mesh"
        note={plural(facts.cells, "cell")}
        more={facts.drawable ? { title: "Show", run: () => openView("mesh") } : undefined}
      >
        {parted.map(({ name, ranks, largest }) => (
          <p key={name}>
            <strong>{name}</strong>: {plural(ranks.length, "block")}, of which the largest has {count(largest)} cells
            with its halo
          </p>
        ))}
      </Section>
      <Gaps gaps={parted.length === 0 ? [NO_PARTITION] : []} />
      {alone && <Warnings warnings={facts.warnings} />}
    </>
  );
}
