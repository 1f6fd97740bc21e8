import type { EventRow } from "../../api/generated";

export const bases: Record<EventRow["basis"], { flag: string; meaning: string }> = {
  sampled: { flag: "skid", meaning: "sampled by an interrupt, which lands a few instructions after the one at fault" },
  precise: { flag: "precise", meaning: "sampled by hardware that names the very instruction" },
  simulated: { flag: "simulated", meaning: "counted in a simulation, not on the processor" },
};

const simulated = new Map(
  Object.entries({
    Ir: "instructions run",
    Dr: "data reads",
    Dw: "data writes",
    I1mr: "L1 instruction misses",
    D1mr: "L1 read misses",
    D1mw: "L1 write misses",
    ILmr: "last-level instruction misses",
    DLmr: "last-level read misses",
    DLmw: "last-level write misses",
    Bc: "conditional branches",
    Bcm: "mispredicted conditional branches",
    Bi: "indirect branches",
    Bim: "mispredicted indirect branches",
  }),
);

/** What callgrind's short name of an event stands for. */
export const meaningOf = (event: string) => simulated.get(event);
