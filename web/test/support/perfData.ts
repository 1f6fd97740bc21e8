/** Writes perf.data in pipe mode, so that a test knows every sample and needs neither perf nor counters. */

export type Mapping = { path: string; start: number; buildId: string };

/** `count` samples of weight 1,000, spread evenly over a second of the run. A stack starts with its innermost frame. */
export type Burst = {
  event: "cycles" | "instructions";
  count: number;
  thread: number;
  second: number;
  stack: number[];
};

const PID = 100;
const MAPPING_SIZE = 0x100000;
const EVENTS = ["cycles", "instructions"];
// Of linux/perf_event.h, and tools/perf for the attribute's record.
const RECORDS = { lost: 2, comm: 3, sample: 9, mmap2: 10, attribute: 64 };
const SAMPLE_TYPE = { ip: 1, tid: 2, time: 4, callchain: 32, id: 64, period: 256 };
const MISC_USER = 2;
const MISC_BUILD_ID = 1 << 14;
const CONTEXT_USER = -512;

const u32 = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer);
const u64 = (...values: number[]) => Buffer.from(BigInt64Array.from(values, BigInt).buffer);
const padded = (bytes: Buffer, size: number) => Buffer.concat([bytes], size);
const text = (value: string) => padded(Buffer.from(value), (Buffer.byteLength(value) + 8) & ~7);

function record(type: number, misc: number, ...fields: Buffer[]) {
  const body = Buffer.concat(fields);
  return Buffer.concat([u32(type, misc + (body.length + 8) * 0x10000), body]);
}

export function perfData(mappings: Mapping[], bursts: Burst[], lost = 0): Buffer {
  const sampleType = Object.values(SAMPLE_TYPE).reduce((a, b) => a | b);
  const attributes = EVENTS.map((_, config) =>
    record(
      RECORDS.attribute,
      0,
      padded(Buffer.concat([u32(0, 64), u64(config, 1000, sampleType)]), 64),
      u64(config + 1),
    ),
  );
  const names = [...new Set(bursts.map(({ thread }) => thread))].map((thread) =>
    record(RECORDS.comm, 0, u32(PID, thread), text("k")),
  );
  const maps = mappings.map(({ path, start, buildId }) => {
    const id = [u32(buildId.length / 2), padded(Buffer.from(buildId, "hex"), 20)];
    const range = u64(start, MAPPING_SIZE, 0);
    return record(RECORDS.mmap2, MISC_USER | MISC_BUILD_ID, u32(PID, PID), range, ...id, u32(5, 2), text(path));
  });
  const samples = bursts.flatMap(({ event, count, thread, second, stack }) =>
    Array.from({ length: count }, (_, i) => {
      const time = Math.round(1e9 * (1 + second + i / count));
      const rest = u64(time, EVENTS.indexOf(event) + 1, 1000, stack.length + 1, CONTEXT_USER, ...stack);
      return record(RECORDS.sample, MISC_USER, u64(stack[0] ?? 0), u32(PID, thread), rest);
    }),
  );
  const losses = lost > 0 ? [record(RECORDS.lost, 0, u64(1, lost))] : [];
  return Buffer.concat([Buffer.from("PERFILE2"), u64(16), ...attributes, ...names, ...maps, ...samples, ...losses]);
}
