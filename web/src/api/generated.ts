// Generated from the Java records by scripts/generate-types. Do not edit.

export type Advice = {
  id: string;
  kind: string;
  gain: string;
  summary: string;
  module: string | null;
  symbol: string | null;
  name: string | null;
  file: string | null;
  line: number | null;
  source: string | null;
  share: number | null;
  evidence: Evidence[];
  change: string;
  flags: string[];
  patch: string | null;
  risk: "none" | "portability" | "error-reporting" | "floating-point" | "correctness";
  riskText: string;
  triable: boolean;
  verified: boolean;
  outcome: string | null;
  trials: Attempt[];
  timing: Timing | null;
};

export type AdviceList = {
  shown: Advised;
  total: number;
};

export type Advised = {
  advice: Advice[];
  event: string | null;
  cpu: string;
  notes: string[];
  roofline: Roofline | null;
};

export type AlignedAssemblyAnswer = {
  oldModule: string | null;
  newModule: string | null;
  same: number;
  differences: number[];
  hasOtherCode: boolean;
  cut: boolean;
  total: number;
  rows: InstructionPair[];
};

export type AlignedInstruction = {
  address: string;
  block: string | null;
  mnemonic: string;
  operands: string;
  packed: boolean;
  place: Place | null;
  share: number | null;
  selected: boolean;
};

export type AlignedLine = {
  line: number;
  text: string;
  covered: boolean;
};

export type AlignedSourceAnswer = {
  old: SourceSide | null;
  new: SourceSide | null;
  rows: LinePair[];
};

export type Anchor = {
  module: string;
  unit: string | null;
  symbol: string;
  copy: number;
  inlinePath: AnchorCall[];
  file: string | null;
  line: number;
  column: number;
  fingerprint: string | null;
  ordinal: number;
};

export type AnchorCall = {
  callee: string;
  line: number;
  column: number;
  ordinal: number;
};

export type Arrow = {
  from: number;
  to: number;
};

export type Attempt = {
  change: string;
  flags: string[];
  command: string[];
  result: "worked" | "no-effect" | "failed";
  text: string;
};

export type Badge = {
  kind: "vectorized" | "partly-vectorized" | "not-vectorized" | "unrolled" | "library-call" | "fused" | "parallel" | "inlined" | "not-inlined";
  text: string;
  detail: string;
};

export type BalanceAnswer = {
  busiest: string | null;
  mostBusyNanos: number;
  meanBusyNanos: number;
};

export type BlockInstructions = {
  block: number;
  rows: InstructionRow[];
};

export type BlockInstructionsAnswer = {
  blocks: BlockInstructions[];
};

export type BlocksFocusAnswer = {
  focus: Focus;
};

export type BothRunsAnswer = {
  old: BusyRun;
  new: BusyRun;
};

export type BusyAnswer = {
  total: number;
  mostNanos: number;
  rows: BusyRow[];
};

export type BusyRow = {
  label: string;
  laneKey: string;
  busyNanos: number;
  idleNanos: number;
  counted: boolean;
};

export type BusyRun = {
  nanos: number;
  strips: BusyStrip[];
};

export type BusyStrip = {
  label: string;
  workers: number;
  busyPercent: number[];
};

export type CallGraphAnswer = {
  functions: number;
  nodes: CallNode[];
  callers: CallNodeCallBranch;
  callees: CallNodeCallBranch;
  levelsLeftOut: number;
  full: boolean;
};

export type CallNode = {
  key: string;
  parent: string | null;
  side: "callers" | "centre" | "callees";
  kind: "function" | "inlined" | "outlined" | "external" | "indirect";
  name: Name;
  host: Name | null;
  place: Place | null;
  link: "call" | "inlined" | "outlined" | "template" | "dependent" | "virtual" | "indirect" | "include";
  count: number;
  tailCalls: number;
  selected: boolean;
  recursive: boolean;
  branch: CallNodeCallBranch;
  focus: Focus;
};

export type CallNodeCallBranch = {
  expandable: boolean;
  shown: number;
  more: number;
};

export type CallOpening = {
  key: string;
  limit: number;
};

export type Ceilings = {
  gigahertz: number;
  gigaflops: number;
  scalarGigaflops: number;
  levels: CeilingsLevel[];
};

export type CeilingsLevel = {
  name: string;
  bytes: number;
  gigabytesPerSecond: number;
};

export type ChainsAnswer = {
  function: WrittenFunction | null;
  total: number;
  rows: Definition[];
};

export type ChangeBadge = {
  change: "slower" | "faster" | "vectorization-lost" | "parallelization-lost" | "vectorization-narrowed" | "vector-reduction-lost" | "fusion-lost" | "interchange-lost" | "tiling-lost" | "unroll-and-jam-lost" | "library-call-lost" | "vectorization-gained" | "parallelization-gained" | "vectorization-widened" | "vector-reduction-gained" | "fusion-gained" | "interchange-gained" | "tiling-gained" | "unroll-and-jam-gained" | "library-call-gained" | "inlining-lost" | "calls-added" | "spills-added" | "divides-added" | "cycles-increased" | "inlining-gained" | "calls-removed" | "spills-removed" | "divides-removed" | "cycles-decreased" | "unrolling-decreased" | "unrolling-increased" | "fission-lost" | "fission-gained" | "alias-check-added" | "alias-check-removed" | "loop-added" | "loop-removed" | "size-increased" | "size-decreased" | "function-added" | "function-removed";
  effect: "worse" | "better" | "neutral";
  text: string;
};

export type ChangeRow = {
  name: Name;
  place: Place | null;
  source: string | null;
  badges: ChangeBadge[];
  cost: Measure | null;
  target: Selection | null;
  selected: boolean;
};

export type ChangesAnswer = {
  summary: Diff;
  kind: "loop" | "function";
  loops: number;
  functions: number;
  largestChange: number;
  total: number;
  rows: ChangeRow[];
};

export type CityAnswer = {
  basis: "source" | "binary";
  notice: string | null;
  files: string[];
  names: string[];
  fileOf: string;
  lines: string;
  findings: CityFinding[];
  metrics: CityMetric[];
};

export type CityCall = {
  from: number;
  to: number;
  count: number;
};

export type CityCallsAnswer = {
  rows: CityCall[];
  pairs: number;
  calls: number;
  ofSelection: boolean;
};

export type CityFinding = {
  kind: "parse-failure" | "odr-violation" | "unsafe-call" | "dependency-cycle" | "global-variable" | "public-data-member";
  file: number;
  building: number;
  line: number;
  message: string;
  count: number;
};

export type CityMetric = {
  key: string;
  label: string;
  meaning: string;
  basis: "measured" | "source" | "binary";
  unit: "count" | "nanoseconds" | "share";
  noun: string;
  change: boolean;
};

export type CitySelected = {
  buildings: number[];
  file: number;
};

export type CityValues = {
  metric: CityMetric;
  values: string;
  whole: number | null;
};

export type ClassRow = {
  key: string;
  name: Name;
  level: number;
  expandable: boolean;
  expanded: boolean;
  virtual: boolean;
  bases: number;
  place: Place | null;
  bytes: number;
  use: ClassUse | null;
};

export type ClassTrack = {
  row: number;
  key: string;
  name: Name;
  objects: number;
  open: boolean;
  lit: boolean;
  alive: number[];
};

export type ClassTreeAnswer = {
  classes: number;
  current: string | null;
  currentRow: number | null;
  mostNanos: number | null;
  total: number;
  rows: ClassRow[];
};

export type ClassUse = {
  objects: number;
  calls: number;
  busyNanos: number;
  blockedNanos: number;
};

export type CodeCostRow = {
  row: number;
  function: number;
  spent: Spent;
};

export type CodeCostsAnswer = {
  rows: CodeCostRow[];
};

export type CodeHeatAnswer = {
  spots: HotSpot[];
  byLine: boolean;
};

export type CodeLink = {
  place: Place | null;
  module: string | null;
  focus: Focus | null;
};

export type CodeRange = {
  first: string;
  last: string;
};

export type Compared = {
  old: string | null;
  new: string | null;
  pinned: Selection | null;
};

export type ControlFlowAnswer = {
  functions: number;
  graph: FlowGraph | null;
};

export type CorrelationRow = {
  name: string;
  kind: "sum" | "timer" | "call-path" | "sample" | "counter" | "metadata" | "column";
  property: boolean;
  correlation: number;
  partial: number | null;
  given: string | null;
  role: "cause" | "possible-cause" | "contributor" | "follower" | null;
  key: string;
};

export type CostRow = {
  id: number;
  spent: Spent;
};

export type CostSite = {
  kind: "function" | "inlined" | "loop" | "line";
  name: Name;
  image: string;
  place: Place | null;
  text: string | null;
  vectorBits: number;
  focus: Focus | null;
};

export type CostTableAnswer = {
  total: number;
  rows: CostTableRow[];
};

export type CostTableRow = {
  key: string;
  level: number;
  expandable: boolean;
  expanded: boolean;
  site: CostSite;
  spent: Spent;
};

export type Counts = {
  functions: number;
  instructions: number;
  blocks: number;
  loops: number;
  vectorizedLoops: number;
  irreducibleLoops: number;
  inlinedCalls: number;
  lineRows: number;
  guessedJumps: number;
};

export type CpuChoice = {
  name: string;
  basis: "chosen" | "compiled-for" | "host" | "common";
};

export type CpusAnswer = {
  architecture: "x8664" | "aarch64";
  cpus: string[];
};

export type Curve = {
  edges: number[];
  lows: number[];
  highs: number[];
  least: number;
  greatest: number;
  unit: string;
  threads: number;
};

export type Definition = {
  variable: string;
  line: number;
  column: number;
  origin: "entry" | "write" | "possible-write";
  text: string;
  uses: Use[];
};

export type Detail = {
  change: "slower" | "faster" | "vectorization-lost" | "parallelization-lost" | "vectorization-narrowed" | "vector-reduction-lost" | "fusion-lost" | "interchange-lost" | "tiling-lost" | "unroll-and-jam-lost" | "library-call-lost" | "vectorization-gained" | "parallelization-gained" | "vectorization-widened" | "vector-reduction-gained" | "fusion-gained" | "interchange-gained" | "tiling-gained" | "unroll-and-jam-gained" | "library-call-gained" | "inlining-lost" | "calls-added" | "spills-added" | "divides-added" | "cycles-increased" | "inlining-gained" | "calls-removed" | "spills-removed" | "divides-removed" | "cycles-decreased" | "unrolling-decreased" | "unrolling-increased" | "fission-lost" | "fission-gained" | "alias-check-added" | "alias-check-removed" | "loop-added" | "loop-removed" | "size-increased" | "size-decreased" | "function-added" | "function-removed";
  effect: "worse" | "better" | "neutral";
  text: string;
  remark: DetailQuote | null;
  percent: number | null;
  callees: string[];
  copies: number;
  gate: "fails" | "accepted" | null;
};

export type DetailQuote = {
  build: "old" | "new";
  text: string;
  meaning: string | null;
};

export type Diff = {
  old: DiffBuild;
  new: DiffBuild;
  related: boolean;
  matchedShare: number;
  matchedFunctions: DiffMatched;
  matchedLoops: DiffMatched;
  event: string | null;
  totals: DiffTotal[];
  trace: TraceDiff | null;
  counts: DiffCount[];
  loops: DiffRow[];
  functions: DiffRow[];
  hiddenRows: number;
  notes: string[];
  gate: DiffGate | null;
};

export type DiffBuild = {
  subject: string;
  path: string;
  compiler: string | null;
  ownFlags: string[];
  repeats: number;
};

export type DiffCount = {
  change: "slower" | "faster" | "vectorization-lost" | "parallelization-lost" | "vectorization-narrowed" | "vector-reduction-lost" | "fusion-lost" | "interchange-lost" | "tiling-lost" | "unroll-and-jam-lost" | "library-call-lost" | "vectorization-gained" | "parallelization-gained" | "vectorization-widened" | "vector-reduction-gained" | "fusion-gained" | "interchange-gained" | "tiling-gained" | "unroll-and-jam-gained" | "library-call-gained" | "inlining-lost" | "calls-added" | "spills-added" | "divides-added" | "cycles-increased" | "inlining-gained" | "calls-removed" | "spills-removed" | "divides-removed" | "cycles-decreased" | "unrolling-decreased" | "unrolling-increased" | "fission-lost" | "fission-gained" | "alias-check-added" | "alias-check-removed" | "loop-added" | "loop-removed" | "size-increased" | "size-decreased" | "function-added" | "function-removed";
  effect: "worse" | "better" | "neutral";
  loops: number;
  functions: number;
};

export type DiffFlameAnswer = {
  event: string | null;
  frames: DiffFrame[];
};

export type DiffFrame = {
  key: number;
  depth: number;
  label: string;
  cost: Measure;
  target: Selection | null;
};

export type DiffGate = {
  verdict: "passed" | "failed" | "undecided";
  failOn: ("slower" | "faster" | "vectorization-lost" | "parallelization-lost" | "vectorization-narrowed" | "vector-reduction-lost" | "fusion-lost" | "interchange-lost" | "tiling-lost" | "unroll-and-jam-lost" | "library-call-lost" | "vectorization-gained" | "parallelization-gained" | "vectorization-widened" | "vector-reduction-gained" | "fusion-gained" | "interchange-gained" | "tiling-gained" | "unroll-and-jam-gained" | "library-call-gained" | "inlining-lost" | "calls-added" | "spills-added" | "divides-added" | "cycles-increased" | "inlining-gained" | "calls-removed" | "spills-removed" | "divides-removed" | "cycles-decreased" | "unrolling-decreased" | "unrolling-increased" | "fission-lost" | "fission-gained" | "alias-check-added" | "alias-check-removed" | "loop-added" | "loop-removed" | "size-increased" | "size-decreased" | "function-added" | "function-removed")[];
  failures: number;
  accepted: number;
  unusedAcceptances: number;
  doubts: string[];
};

export type DiffMatched = {
  pairs: number;
  onlyOld: number;
  onlyNew: number;
};

export type DiffRow = {
  kind: "loop" | "function";
  function: string;
  old: DiffRowSite | null;
  new: DiffRowSite | null;
  changes: ("slower" | "faster" | "vectorization-lost" | "parallelization-lost" | "vectorization-narrowed" | "vector-reduction-lost" | "fusion-lost" | "interchange-lost" | "tiling-lost" | "unroll-and-jam-lost" | "library-call-lost" | "vectorization-gained" | "parallelization-gained" | "vectorization-widened" | "vector-reduction-gained" | "fusion-gained" | "interchange-gained" | "tiling-gained" | "unroll-and-jam-gained" | "library-call-gained" | "inlining-lost" | "calls-added" | "spills-added" | "divides-added" | "cycles-increased" | "inlining-gained" | "calls-removed" | "spills-removed" | "divides-removed" | "cycles-decreased" | "unrolling-decreased" | "unrolling-increased" | "fission-lost" | "fission-gained" | "alias-check-added" | "alias-check-removed" | "loop-added" | "loop-removed" | "size-increased" | "size-decreased" | "function-added" | "function-removed")[];
  details: Detail[];
  copies: number;
  estimate: DiffRowCycles | null;
  cost: Measure | null;
};

export type DiffRowCycles = {
  cpu: string;
  old: number;
  new: number;
};

export type DiffRowSite = {
  module: string;
  file: string | null;
  line: number | null;
  path: string | null;
  source: string | null;
  symbol: string | null;
  address: string | null;
  state: string;
};

export type DiffTotal = {
  name: string;
  measure: Measure;
  details: Detail[];
};

export type Disagreement = {
  record: string;
  binary: string;
};

export type DisassemblyAnswer = {
  total: number;
  rows: InstructionRow[];
  arrows: Arrow[];
  startsIn: Name | null;
};

export type DrawnTrack = {
  kind: "group" | "calls" | "spans" | "counter";
  key: string;
  laneKey: string;
  lane: number;
  threads: number;
  label: string;
  indent: number;
  y: number;
  height: number;
  open: boolean | null;
  counted: boolean;
  unlistedCalls: number;
  slices: Slices;
  curve: Curve | null;
  marks: DrawnTrackMark[];
  life: number[];
  lit: number[];
  waits: DrawnTrackBand[];
  path: number[];
};

export type DrawnTrackBand = {
  y: number;
  edges: number[];
};

export type DrawnTrackMark = {
  x: number;
  id: number;
  throttled: boolean;
};

export type EstimateRow = {
  cpu: string;
  cyclesPerTrip: number;
  cyclesPerIteration: number | null;
  limit: string;
  flopsPerTrip: number;
  shareOfPeak: number | null;
  caveats: string[];
};

export type EventAnswer = {
  event: TraceEvent;
  name: Name;
  lane: string;
  groups: string[];
  start: number;
  end: number;
  ownNanos: number | null;
  bytes: number | null;
  definition: CodeLink | null;
  caller: CodeLink | null;
  waits: EventWait[];
  related: RelatedEvent[];
  facts: EventFact[];
};

export type EventFact = {
  name: string;
  value: string;
};

export type EventRow = {
  name: string;
  samples: number;
  total: number;
  unit: "count" | "nanoseconds";
  basis: "sampled" | "precise" | "simulated";
};

export type EventWait = {
  kind: "late-sender" | "late-receiver" | "barrier" | "collective" | "lock" | "join" | "condition";
  nanos: number;
  causeLane: string;
  cause: TraceEvent | null;
};

export type Evidence = {
  basis: "measured" | "recorded" | "inferred" | "estimated";
  text: string;
};

export type FileCount = {
  file: string;
  lines: number;
};

export type FileRow = {
  file: string;
  size: number;
  found: boolean;
};

export type FilesAnswer = {
  total: number;
  rows: FileRow[];
};

export type FindingCount = {
  kind: "parse-failure" | "odr-violation" | "unsafe-call" | "dependency-cycle" | "global-variable" | "public-data-member";
  meaning: string;
  count: number;
};

export type FindingPlace = {
  place: Place | null;
  note: string;
  target: Selection;
};

export type FindingRow = {
  kind: "parse-failure" | "odr-violation" | "unsafe-call" | "dependency-cycle" | "global-variable" | "public-data-member";
  message: string;
  function: Name | null;
  at: FindingPlace;
  related: FindingPlace[];
  selected: boolean;
};

export type FindingsAnswer = {
  basis: "source" | "binary";
  counts: FindingCount[];
  currentRow: number | null;
  total: number;
  rows: FindingRow[];
};

export type FlameAnswer = {
  frames: FlameFrame[];
  sites: CostSite[];
  matched: number;
  cut: boolean;
};

export type FlameFrame = {
  id: number;
  depth: number;
  site: number | null;
  width: number;
  matches: boolean;
  spent: Spent;
};

export type FlowChange = {
  action: "fold" | "unfold" | "predecessors" | "successors";
  id: number;
};

export type FlowEdge = {
  from: number;
  to: number;
  kind: "fall-through" | "jump" | "branch" | "table" | "exception" | "guessed";
  back: boolean;
};

export type FlowGraph = {
  function: number;
  name: Name;
  main: number;
  nodes: FlowNode[];
  loops: FlowLoop[];
  edges: FlowEdge[];
  blocks: number;
  shownBlocks: number;
  blocksLeftOut: number;
  edgesLeftOut: number;
  full: boolean;
};

export type FlowLoop = {
  id: number;
  parent: number | null;
  label: string;
  place: Place | null;
  text: string | null;
  folded: boolean;
  vectorBits: number;
  irreducible: boolean;
  blocks: number;
  hiddenBlocks: number;
  selected: boolean;
  focus: Focus;
};

export type FlowNode = {
  id: number;
  label: string;
  folded: number | null;
  loop: number | null;
  place: Place | null;
  text: string | null;
  callees: string[];
  part: "preamble" | "body" | "postamble" | null;
  partOf: string | null;
  end: "returns" | "leaves" | "stops" | null;
  instructions: number;
  selected: number;
  hiddenBefore: number;
  hiddenAfter: number;
  focus: Focus;
};

export type Focus =
  | { kind: "lines"; file: string; first: number; last: number }
  | { kind: "function"; anchor: Anchor }
  | { kind: "loop"; anchor: Anchor }
  | { kind: "inlinedCall"; anchor: Anchor }
  | { kind: "callee"; name: string }
  | { kind: "code"; ranges: CodeRange[] }
  | { kind: "variable"; anchor: Anchor; name: string }
  | { kind: "slice"; file: string; line: number; column: number; name: string; direction: "backward" | "forward" };

export type FoundEvent = {
  event: TraceEvent | null;
};

export type FunctionCostsAnswer = {
  blocks: CostRow[];
  loops: CostRow[];
  instances: CostRow[];
  byLine: boolean;
};

export type Gap = {
  what: string;
  remedy: string;
};

export type HighlightedAnswer = {
  instructions: number;
  examined: number;
  mix: MixRow[];
  mnemonics: MnemonicCount[];
  totalLines: number;
  lines: HighlightedLine[];
  totalBlocks: number;
  blocks: HighlightedBlock[];
  total: number;
  rows: InstructionRow[];
};

export type HighlightedBlock = {
  label: string;
  function: Name;
  instructions: number;
  loop: string | null;
  focus: Focus;
};

export type HighlightedLine = {
  place: Place;
  text: string | null;
  instructions: number;
};

export type Holder = {
  index: number;
  row: number;
  name: Name;
  file: string | null;
  focus: Focus;
};

export type HotSpot = {
  row: number;
  share: number;
  label: string;
};

export type HottestLoop = {
  site: CostSite;
  spent: Spent;
  inferred: boolean;
};

export type HottestLoopsAnswer = {
  loops: HottestLoop[];
};

export type ImageRow = {
  name: string;
  path: string;
  match: "build-id" | "age" | "given" | "missing" | "different" | "no-file";
  isHere: boolean;
  spent: Spent;
};

export type InstructionHelpAnswer = {
  mnemonic: string;
  summary: string;
  width: string;
  packing: "scalar" | "packed" | "none";
  extension: string;
  bytes: string;
};

export type InstructionPair = {
  old: AlignedInstruction | null;
  new: AlignedInstruction | null;
  same: boolean;
};

export type InstructionRow = {
  row: number;
  address: string;
  mnemonic: string;
  operands: OperandToken[];
  comment: string | null;
  selected: boolean;
  flow: "next" | "jump" | "branch" | "call" | "return" | "stop";
  packed: boolean;
  jumpRow: number | null;
  function: Name | null;
  functionFocus: Focus | null;
  block: string | null;
  place: Place | null;
  inlinedFrom: Name | null;
  callSites: Place[];
  loop: string | null;
  loopDepth: number;
  loopFocus: Focus | null;
  part: "preamble" | "body" | "postamble" | null;
  partOf: string | null;
};

export type LaneLayout = {
  unfolding: "hosts" | "processes" | "threads" | "stacks";
  opened: string[];
  closed: string[];
  rowHeight: number;
  lanes: string[];
};

export type LineAnswer = {
  groups: LineGroup[];
};

export type LineBadges = {
  line: number;
  badges: Badge[];
};

export type LineGroup = {
  kind: "code" | "loops" | "calls" | "remarks" | "notes";
  total: number;
  items: LineItem[];
};

export type LineItem = {
  text: string;
  detail: string;
  badge: Badge | null;
  focus: Focus;
};

export type LinePair = {
  old: AlignedLine | null;
  new: AlignedLine | null;
  same: boolean;
};

export type Look = {
  name: Name;
  lit: boolean;
  throttled: boolean;
};

export type LoopCard = {
  label: string;
  function: Name;
  place: Place | null;
  text: string | null;
  depth: number;
  instructions: number;
  vectorized: boolean;
  vectorBits: number;
  focus: Focus;
};

export type LoopEntry = {
  instance: string;
  function: Name;
  inlinedAt: Place | null;
  place: Place | null;
  source: string | null;
  summary: string;
  badge: Badge | null;
  focus: Focus;
};

export type LoopEstimate = {
  loop: number;
  cpu: CpuChoice | null;
  estimate: EstimateRow | null;
  problem: string | null;
};

export type LoopEstimatesAnswer = {
  loops: LoopEstimate[];
};

export type LoopReport = {
  loop: LoopEntry;
  function: number;
  hasRecords: boolean;
  reasons: ReportReason[];
  disagreements: Disagreement[];
  nest: NestBox[];
  loopsLeftOut: number;
  arrays: ReportArray[];
  findings: ReportFinding[];
};

export type LoopReportAnswer = {
  report: LoopReport | null;
  offeredFrom: string | null;
  offered: LoopEntry[];
  notOffered: number;
};

export type LoopSheet = {
  place: Place | null;
  inlinedAt: Place | null;
  summary: string;
  badge: Badge | null;
  self: number;
  hasRecords: boolean;
  reasons: ReportReason[];
  disagreements: Disagreement[];
  parts: LoopSheetPart[];
  arrays: ReportArray[];
  findings: ReportFinding[];
  estimate: LoopEstimate | null;
};

export type LoopSheetPart = {
  loop: number;
  label: string;
  role: string;
  shape: string | null;
  vectorized: boolean;
  self: number;
};

export type LoopVerdict = {
  cause: string | null;
  summary: string | null;
};

export type LoopVerdictsAnswer = {
  verdicts: LoopVerdict[];
  lacksRecords: boolean;
};

export type MatrixAnswer = {
  group: number;
  senders: MatrixHead[];
  receivers: MatrixHead[];
  cells: MatrixCell[];
  hosts: number;
  bytesWithinHosts: number;
  bytesBetweenHosts: number;
  bytesBetweenIfMoved: number | null;
};

export type MatrixBlock = {
  from: number;
  to: number;
  size: number;
};

export type MatrixCell = {
  from: number;
  to: number;
  messages: number;
  bytes: number;
  latencyNanos: number | null;
  roundTrips: number;
  roundTripNanos: number | null;
};

export type MatrixHead = {
  label: string;
  first: number;
  last: number;
  laneKey: string;
  startsHost: boolean;
};

export type Measure = {
  unit: "seconds" | "bytes" | "count" | "percent";
  old: number;
  new: number;
  change: number;
  percent: number | null;
  low: number | null;
  high: number | null;
  verdict: "increased" | "decreased" | "within-noise" | "unrepeated" | "unchanged";
};

export type MemberRow = {
  text: Name;
  virtual: boolean;
  hasCode: boolean;
  place: Place | null;
  focus: Focus | null;
  calls: number;
  nanos: number;
  selected: boolean;
};

export type MembersAnswer = {
  bases: Name[];
  total: number;
  rows: MemberRow[];
};

export type MeshFacts = {
  home: string;
  cells: number;
  drawable: boolean;
  members: MeshMember[];
  membersLeftOut: number;
  quantities: Quantity[];
  seriesLeftOut: number;
  warnings: string[];
};

export type MeshMember = {
  name: string;
  ranks: number[];
  largest: number;
  run: string | null;
};

export type MeshPick = {
  blocks: number[];
  halo: string;
};

export type MeshPicks = {
  members: MeshPick[];
};

export type MeshShape = {
  sphere: boolean;
  sides: string;
  points: string;
  owners: string[];
};

export type MeshTile = {
  member: number;
  step: string;
  values: string;
};

export type MeshValues = {
  tiles: MeshTile[];
  tilesLeftOut: number;
  low: number | null;
  high: number | null;
};

export type MethodBox = {
  left: number;
  right: number;
  look: number;
  blocked: boolean;
  call: TraceEvent;
};

export type MethodLook = {
  name: Name;
  lit: boolean;
};

export type MetricsAnswer = {
  basis: "source" | "binary";
  currentRow: number | null;
  most: number;
  total: number;
  rows: MetricsRow[];
};

export type MetricsRow = {
  name: Name;
  place: Place | null;
  totals: Totals;
  target: Selection | null;
};

export type MixRow = {
  category: string;
  scalar: number;
  packed: number;
};

export type MnemonicCount = {
  mnemonic: string;
  count: number;
};

export type ModuleFactsCompilerRow = {
  producer: string;
  units: number;
};

export type ModuleRow = {
  id: string;
  subject: string;
  path: string | null;
  role: "opened" | "member" | "library";
  neededBy: string | null;
  loaded: boolean;
};

export type Name = {
  text: string;
  brief: string;
  length: number;
};

export type NestBox = {
  depth: number;
  instance: string;
  loop: number | null;
  label: string | null;
  role: string;
  main: boolean;
  vectorized: boolean;
  shape: string | null;
  trips: number | null;
  place: Place | null;
  source: string | null;
  focus: Focus;
};

export type NoteChange = {
  notice: string | null;
  undo: string | null;
};

export type NoteListAnswer = {
  total: number;
  detached: number;
  rows: NoteRow[];
};

export type NoteMark = {
  at: number;
  note: NoteRow;
};

export type NoteMarksAnswer = {
  marks: NoteMark[];
};

export type NoteRow = {
  id: string;
  text: string;
  register: string | null;
  binary: string;
  status: "in-place" | "moved" | "edited" | "unchecked" | "source-only" | "detached" | "other-binary";
  subject: string;
  place: Place | null;
  lastLine: number;
  source: string | null;
  focus: Focus | null;
};

export type NotesState = {
  file: string;
  stamp: string;
  problem: string | null;
};

export type ObjectRow = {
  object: number;
  className: Name;
  ordinal: number;
  address: string;
  lane: string;
  firstCall: TraceEvent;
  start: number;
  end: number;
  constructed: boolean;
  destroyed: boolean;
  calls: number;
  busyNanos: number;
  blockedNanos: number;
  idleNanos: number;
};

export type ObjectTimesAnswer = {
  mostNanos: number;
  lit: number[];
  total: number;
  rows: ObjectRow[];
};

export type ObjectTrack = {
  row: number;
  facts: ObjectRow;
  lit: boolean;
  boxes: MethodBox[];
};

export type ObjectTracksAnswer = {
  rows: number;
  objects: number;
  classes: ClassTrack[];
  tracks: ObjectTrack[];
  looks: MethodLook[];
  pickedRow: number | null;
};

export type OperandToken = {
  kind: "plain" | "register" | "slot" | "target";
  text: string;
  register: string | null;
  variable: string | null;
  renamed: boolean;
  focus: Focus | null;
  traced: boolean;
  row: number | null;
};

export type OverviewAnswer = {
  path: string;
  kind: string;
  architecture: string;
  buildId: string | null;
  sizeBytes: number;
  debugFile: string | null;
  compilers: ModuleFactsCompilerRow[];
  counts: Counts;
  sourceFiles: number;
  loops: LoopCard[];
  functions: SizeRow[];
  gaps: Gap[];
  warnings: string[];
  startFile: string | null;
  startRow: number;
};

export type PathTableAnswer = {
  total: number;
  nanos: number;
  rows: PathTableRow[];
};

export type PathTableRow = {
  function: number;
  site: number;
  name: Name | null;
  before: boolean;
  place: Place | null;
  nanos: number;
  lane: string;
  laneKey: string;
  laneNanos: number;
};

export type Place = {
  file: string;
  line: number;
};

export type ProfileAnswer = {
  events: EventRow[];
  mainEvent: number;
  ratios: Ratio[];
  hasCallers: boolean;
  stacksInferred: boolean;
  durationNanos: number;
};

export type ProfileOverview = {
  recording: Recording;
  processes: number;
  threads: number;
  gaps: Gap[];
  images: ImageRow[];
  imageCount: number;
  warnings: string[];
};

export type ProgramAnswer = {
  stage: string | null;
  facts: ProgramFacts | null;
  warnings: string[];
};

export type ProgramFacts = {
  basis: "source" | "binary";
  root: string;
  files: number;
  lines: number;
  functions: number;
  classes: number;
  calls: number;
  findings: number;
  model: ProgramFactsModelFacts | null;
};

export type ProgramFactsModelFacts = {
  commands: "database" | "kept" | "guessed";
  commandsNote: string;
  units: number;
  parsedUnits: number;
  failedUnits: number;
  nodesBeforeMerging: number;
  nodesAfterMerging: number;
  filesRead: number;
  linesRead: number;
};

export type ProgramGraphAnswer = {
  basis: "source" | "binary";
  graph: CallGraphAnswer;
  modules: string[];
};

export type Proof = {
  instructions: number;
  focus: Focus;
};

export type Quantity = {
  source: "rank" | "block" | "owner" | "field";
  key: string;
  label: string;
  unit: string;
  steps: string[];
  levels: number;
};

export type RankCorrelationsAnswer = {
  rows: CorrelationRow[];
};

export type RankFactsAnswer = {
  source: string;
  ranks: number;
  missing: number;
  metrics: string[];
  hosts: (string | null)[];
  metadata: Record<string, string>;
  warnings: string[];
};

export type RankSeriesAnswer = {
  total: number;
  groups: ("timers" | "call-paths" | "counters" | "metadata")[];
  group: "timers" | "call-paths" | "counters" | "metadata";
  rows: SeriesRow[];
};

export type RankValuesAnswer = {
  key: string;
  label: string;
  unit: string;
  values: (number | null)[];
  spread: Spread | null;
  outliers: number[];
  link: CodeLink | null;
};

export type Ratio = {
  name: string;
  over: number[];
  under: number[];
};

export type Recording = {
  tool: string;
  host: string | null;
  architecture: string | null;
  cpu: string | null;
  command: string | null;
};

export type RegisterUse = {
  register: string;
  uses: number;
  name: string | null;
};

export type RelatedEvent = {
  role: string;
  name: Name;
  note: string;
  event: TraceEvent;
};

export type RelatedLoopsAnswer = {
  copies: LoopEntry[];
  hasMoreCopies: boolean;
  others: LoopEntry[];
};

export type RemarkFilter = {
  topic: "vectorization" | "slp" | "inlining" | "unrolling" | "hoisting" | "loop-nest" | "idiom" | "prefetching" | "pipelining" | "parallelization" | "other" | null;
  outcome: "done" | "refused" | "note" | null;
  cause: "aliasing" | "dependence" | "reduction-order" | "call" | "control-flow" | "trip-count" | "access-pattern" | "cost-model" | "other" | null;
  function: string | null;
  search: string | null;
  all: boolean;
};

export type RemarkTable = {
  total: number;
  hidden: number;
  remedy: string | null;
  warnings: string[];
  rows: RemarkTableRow[];
};

export type RemarkTableRow = {
  place: Place | null;
  function: Name | null;
  copy: string | null;
  topic: "vectorization" | "slp" | "inlining" | "unrolling" | "hoisting" | "loop-nest" | "idiom" | "prefetching" | "pipelining" | "parallelization" | "other";
  outcome: "done" | "refused" | "note";
  cause: "aliasing" | "dependence" | "reduction-order" | "call" | "control-flow" | "trip-count" | "access-pattern" | "cost-model" | "other" | null;
  why: string | null;
  text: string;
  repeats: number;
  selected: boolean;
  spent: Spent | null;
  focus: Focus | null;
};

export type RenameChoicesAnswer = {
  register: string | null;
  ranges: RenameRange[];
};

export type RenameRange = {
  label: string;
  instructions: number;
  focus: Focus;
  registers: RegisterUse[];
};

export type ReportArray = {
  name: string | null;
  access: "invariant" | "unit" | "unknown" | "strided" | "indirect";
  strideBytes: number | null;
  reads: boolean;
  writes: boolean;
  prefetch: string | null;
  proof: Proof | null;
};

export type ReportFinding = {
  basis: "inferred" | "recorded";
  text: string;
  proof: Proof | null;
};

export type ReportReason = {
  cause: string;
  meaning: string;
  texts: string[];
};

export type Residence = {
  storage: "register" | "memory" | "constant" | "computed" | "pieces";
  text: string;
  instructions: number;
};

export type Roofline = {
  ceilings: Ceilings;
  peakBytes: number | null;
  loops: RooflineLoop[];
  unplacedLoops: number;
};

export type RooflineLoop = {
  site: Site;
  share: number;
  vectorized: boolean;
  intensity: number;
  cachedGigaflops: number;
  gigaflops: number;
  footprintBytes: number | null;
  level: string;
  waitsForMemory: boolean;
};

export type RowAnswer = {
  row: number | null;
};

export type SampleRow = {
  key: string;
  label: string;
  level: number;
  counted: boolean;
  weight: number;
  peak: number;
  bins: number[];
};

export type SamplesAnswer = {
  total: number;
  rows: SampleRow[];
};

export type Scope = {
  subject: string | null;
  lanes: string[];
  window: TimeWindow | null;
};

export type SearchAnswer = {
  hits: SearchHit[];
};

export type SearchHit = {
  kind: "function" | "callee" | "file" | "loop" | "address";
  name: Name;
  detail: string;
  focus: Focus;
};

export type Selection = {
  module: string;
  focus: Focus | null;
};

export type SelectionAnswer = {
  found: boolean;
  label: string;
  instructions: number;
  functions: number;
  firstRow: number | null;
  place: Place | null;
  files: FileCount[];
  stack: StackFrame[];
};

export type SeriesRow = {
  name: string;
  kind: "sum" | "timer" | "call-path" | "sample" | "counter" | "metadata" | "column";
  unit: string;
  least: number;
  lowerQuartile: number;
  median: number;
  upperQuartile: number;
  most: number;
  mean: number;
  deviation: number;
  imbalance: number | null;
  leastRank: number;
  mostRank: number;
  outliers: number;
  key: string;
};

export type SharedFunction = {
  name: Name;
  module: string;
  self: number;
  total: number;
  size: number;
  excerpts: SharedFunctionExcerpt[];
  lines: SharedFunctionLine[];
  instructions: SharedFunctionInstruction[];
  loopParents: number[];
  loops: LoopSheet[];
  hasRecords: boolean;
  remarks: SharedFunctionRemark[];
};

export type SharedFunctionExcerpt = {
  file: number;
  first: number;
  last: number;
};

export type SharedFunctionInstruction = {
  address: string;
  mnemonic: string;
  operands: SharedFunctionOperand[];
  comment: string | null;
  packed: boolean;
  transfers: boolean;
  jump: number | null;
  callee: number | null;
  block: string | null;
  loop: number;
  lines: number[];
  inlinedFrom: string | null;
  self: number;
  total: number;
};

export type SharedFunctionLine = {
  file: number;
  line: number;
  self: number;
  total: number;
  badges: Badge[];
};

export type SharedFunctionOperand = {
  text: string;
  variable: string | null;
};

export type SharedFunctionRemark = {
  place: Place | null;
  topic: "vectorization" | "slp" | "inlining" | "unrolling" | "hoisting" | "loop-nest" | "idiom" | "prefetching" | "pipelining" | "parallelization" | "other";
  outcome: "done" | "refused" | "note";
  why: string | null;
  text: string;
};

export type SharedReport = {
  title: string;
  event: string | null;
  figures: SharedReportFact[];
  lists: SharedReportSection[];
  gaps: Gap[];
  facts: SharedReportFact[];
  advice: SharedReportTip[];
  adviceNotes: string[];
  choice: string;
  functions: SharedFunction[];
  files: SharedReportSource[];
  patched: string[];
  omissions: string[];
  warnings: string[];
};

export type SharedReportFact = {
  name: string;
  value: string;
};

export type SharedReportItem = {
  share: number | null;
  text: string;
  quotes: boolean;
  detail: string;
  place: Place | null;
  badge: Badge | null;
  link: SharedReportLink | null;
};

export type SharedReportLink = {
  function: number;
  loop: number | null;
  place: Place | null;
};

export type SharedReportPassage = {
  first: number;
  lines: string[];
};

export type SharedReportSection = {
  title: string;
  note: string;
  items: SharedReportItem[];
};

export type SharedReportSource = {
  name: string;
  language: "c" | "cpp" | "fortran" | "fortran-fixed" | "other";
  state: "embedded" | "newer" | "missing" | "withheld";
  texts: SharedReportPassage[];
};

export type SharedReportTip = {
  advice: Advice;
  link: SharedReportLink | null;
};

export type SideBySideAnswer = {
  old: SideFacts | null;
  new: SideFacts | null;
  details: Detail[];
  estimate: DiffRowCycles | null;
  cost: Measure | null;
};

export type SideFacts = {
  subject: string;
  title: string;
  place: Place | null;
  state: string | null;
  instructions: number;
  packed: number;
  calls: number;
  loopInstructions: number | null;
  iterationsPerTrip: number | null;
  share: number | null;
};

export type Site = {
  module: string | null;
  symbol: string | null;
  name: string | null;
  file: string | null;
  line: number | null;
  source: string | null;
};

export type SizeRow = {
  name: Name;
  place: Place | null;
  instructions: number;
  bytes: number;
  copies: number;
  loops: number;
  selected: boolean;
  focus: Focus;
};

export type SizesAnswer = {
  total: number;
  mostInstructions: number;
  rows: SizeRow[];
};

export type SliceLinesAnswer = {
  total: number;
  lines: number;
  functions: number;
  files: number;
  functionsLeftOut: number;
  startRow: number;
  rows: SliceRow[];
};

export type SliceMarksAnswer = {
  lines: number[];
};

export type SliceRow = {
  level: "file" | "function" | "line";
  text: string;
  line: number;
  target: Selection;
};

export type Slices = {
  left: number[];
  right: number[];
  level: number[];
  look: number[];
  id: number[];
};

export type SourceAnswer = {
  file: string;
  path: string | null;
  status: "found" | "missing" | "newer";
  remedy: string | null;
  language: "c" | "cpp" | "fortran" | "fortran-fixed" | "other";
  text: string | null;
  compiled: boolean;
  codeLines: number[];
  instructions: number[];
  loops: SourceLoopMark[];
};

export type SourceBadgesAnswer = {
  lines: LineBadges[];
};

export type SourceBlock = {
  block: number;
  role: "entry" | "code" | "exit";
  line: number | null;
  lastLine: number | null;
  reachable: boolean;
  statements: string[];
  successors: Successor[];
};

export type SourceCostsAnswer = {
  rows: CostRow[];
};

export type SourceFlowAnswer = {
  function: WrittenFunction | null;
  total: number;
  blocks: SourceBlock[];
};

export type SourceLoopMark = {
  line: number;
  lastLine: number;
  machineLoops: number;
  vectorizedLoops: number;
};

export type SourceMarksAnswer = {
  lines: number[];
  callLines: number[];
};

export type SourceSide = {
  module: string;
  file: string;
  problem: string | null;
};

export type Spent = {
  self: number[];
  total: number[];
  selfSamples: number[];
  totalSamples: number[];
};

export type Spread = {
  least: number;
  lowerQuartile: number;
  median: number;
  upperQuartile: number;
  most: number;
  mean: number;
  deviation: number;
  imbalance: number | null;
  leastRank: number;
  mostRank: number;
};

export type StackFrame = {
  function: Name;
  place: Place | null;
  focus: Focus;
};

export type StatementRow = {
  row: number;
  kind: "signature" | "label" | "operation";
  text: string;
  note: string;
  vector: boolean;
  selected: boolean;
  place: Place | null;
  callSites: Place[];
  targets: StatementRowBlockTarget[];
};

export type StatementRowBlockTarget = {
  label: string;
  row: number;
};

export type SubjectRow = {
  id: string;
  path: string;
  offers: ("code" | "profile" | "trace" | "ranks" | "mesh" | "program")[];
};

export type Successor = {
  block: number;
  when: string | null;
};

export type TimeArrow = {
  kind: "message" | "link" | "path";
  start: number;
  fromY: number;
  end: number;
  toY: number;
  event: TraceEvent | null;
};

export type TimeWindow = {
  start: number;
  end: number;
};

export type TimelineAnswer = {
  height: number;
  rowHeight: number;
  tracks: DrawnTrack[];
  looks: Look[];
  arrows: TimeArrow[];
  arrowsLeftOut: boolean;
  matches: number | null;
  pickedY: number | null;
  countedY: number | null;
};

export type Timing = {
  runs: number;
  originalSeconds: number;
  changedSeconds: number;
  speed: "faster" | "slower" | "within-noise";
  output: "same" | "rounding" | "different";
  text: string;
};

export type Totals = {
  functions: number;
  lines: number;
  complexity: number;
  nesting: number;
  operations: number;
  fanIn: number;
  fanOut: number;
};

export type TraceChangeRow = {
  kind: "late-sender" | "late-receiver" | "barrier" | "collective" | "lock" | "join" | "condition" | null;
  name: Name;
  caller: Name | null;
  link: CodeLink;
  oldCount: number;
  newCount: number;
  seconds: Measure;
};

export type TraceChangesAnswer = {
  largestChange: number;
  total: number;
  rows: TraceChangeRow[];
};

export type TraceDiff = {
  waitKinds: TraceDiffWaitKindChange[];
  waits: TraceDiffWaitChange[];
  calls: TraceDiffCallChange[];
};

export type TraceDiffCallChange = {
  name: string;
  old: TraceDiffTracedSite | null;
  new: TraceDiffTracedSite | null;
  seconds: Measure;
};

export type TraceDiffTracedSite = {
  function: string | null;
  module: string | null;
  file: string | null;
  line: number | null;
  count: number;
};

export type TraceDiffWaitChange = {
  kind: "late-sender" | "late-receiver" | "barrier" | "collective" | "lock" | "join" | "condition";
  call: string;
  old: TraceDiffTracedSite | null;
  new: TraceDiffTracedSite | null;
  seconds: Measure;
};

export type TraceDiffWaitKindChange = {
  kind: "late-sender" | "late-receiver" | "barrier" | "collective" | "lock" | "join" | "condition";
  seconds: Measure;
};

export type TraceEvent = {
  kind: "call" | "span" | "mark" | "message" | "link";
  lane: number;
  id: number;
};

export type TraceFactsAnswer = {
  path: string;
  format: string;
  creator: string;
  extent: TimeWindow;
  hosts: number;
  processes: number;
  lanes: number;
  lines: number;
  calls: number;
  messages: number;
  warnings: string[];
  stepNanos: number | null;
};

export type TransformedAnswer = {
  function: Holder | null;
  holders: Holder[];
  holderCount: number;
  facts: TransformedFacts | null;
  gap: Gap | null;
  warnings: string[];
  total: number;
  rows: StatementRow[];
};

export type TransformedFacts = {
  compiler: string;
  form: "gimple" | "llvm-ir";
  file: string;
  statements: number;
  placed: number;
  selected: number;
  mainRow: number | null;
  stops: number[];
};

export type TransformedOffer = {
  exists: boolean;
};

export type TransformedRange = {
  focus: Focus | null;
};

export type TreeAnswer = {
  total: number;
  rows: TreeRow[];
  firstSelected: number | null;
};

export type TreeRow = {
  key: string;
  level: number;
  expandable: boolean;
  expanded: boolean;
  kind: "function" | "loop" | "inlined-call";
  label: string | null;
  name: Name;
  place: Place | null;
  text: string | null;
  instructions: number;
  vectorized: boolean;
  vectorBits: number;
  irreducible: boolean;
  loops: number;
  selected: "whole" | "part" | "none";
  spent: Spent | null;
  focus: Focus;
};

export type TrialJob = {
  id: number;
  state: "planned" | "running" | "done" | "failed" | "cancelled";
  commands: string[][];
  patch: string | null;
  text: string;
  verified: boolean;
  oldSubject: string | null;
  newSubject: string | null;
};

export type UsageAnswer = {
  total: number;
  mostOwnNanos: number;
  rows: UsageRow[];
};

export type UsageRow = {
  function: number;
  name: Name;
  calls: number;
  unlistedCalls: number;
  totalNanos: number;
  ownNanos: number;
  meanOwnNanos: number;
  mostOwnNanos: number;
  busiest: string;
  lit: boolean;
};

export type Use = {
  line: number;
  column: number;
};

export type VariableRow = {
  name: Name;
  type: Name;
  parameter: boolean;
  function: Name;
  declared: Place | null;
  places: Residence[];
  morePlaces: number;
  covered: number;
  optimizedOut: boolean;
  focus: Focus;
};

export type VariablesAnswer = {
  scope: Name | null;
  instructions: number;
  otherFunctions: number;
  total: number;
  rows: VariableRow[];
};

export type Viewport = {
  start: number;
  end: number;
  width: number;
  top: number;
  height: number;
};

export type WaitTableAnswer = {
  total: number;
  waitedNanos: number;
  laneNanos: number;
  mostNanos: number;
  rows: WaitTableRow[];
};

export type WaitTableRow = {
  kind: "late-sender" | "late-receiver" | "barrier" | "collective" | "lock" | "join" | "condition";
  function: Name;
  place: Place | null;
  lane: string;
  cause: string;
  causeNanos: number;
  count: number;
  nanos: number;
  longest: TraceEvent | null;
};

export type Weighing = {
  scope: Scope;
  event: number;
  inclusive: boolean;
};

export type WholeNameAnswer = {
  name: string;
  symbol: string | null;
};

export type WorkspaceAnswer = {
  subjects: SubjectRow[];
  modules: ModuleRow[];
  changedFiles: string[];
  working: string | null;
  notes: NotesState;
};

export type WrittenFunction = {
  name: Name;
  module: string;
  file: string;
  line: number;
};

export type Queries = {
  advice: {
    request: { scope: Scope; place: Place | null; limit: number };
    answer: AdviceList;
  };
  "aligned-assembly": {
    request: { compared: Compared; selection: Selection; marked: Selection; mainLoopOnly: boolean; syntax: "att" | "intel"; offset: number; limit: number };
    answer: AlignedAssemblyAnswer;
  };
  "aligned-source": {
    request: { compared: Compared; selection: Selection };
    answer: AlignedSourceAnswer;
  };
  "attach-note": {
    request: { selection: Selection; id: string };
    answer: NoteChange;
  };
  balance: {
    request: { scope: Scope };
    answer: BalanceAnswer;
  };
  "block-instructions": {
    request: { selection: Selection; function: number; blocks: number[]; limit: number; syntax: "att" | "intel" };
    answer: BlockInstructionsAnswer;
  };
  "blocks-focus": {
    request: { module: string; function: number; nodes: number[] };
    answer: BlocksFocusAnswer;
  };
  "both-runs": {
    request: { compared: Compared };
    answer: BothRunsAnswer;
  };
  busy: {
    request: { scope: Scope; by: "host" | "process" | "thread"; sort: "name" | "busy" | "idle" | "share"; offset: number; limit: number };
    answer: BusyAnswer;
  };
  "call-graph": {
    request: { selection: Selection; step: number; search: string; opened: CallOpening[] };
    answer: CallGraphAnswer;
  };
  chains: {
    request: { subject: string | null; selection: Selection; search: string; offset: number; limit: number };
    answer: ChainsAnswer;
  };
  changes: {
    request: { compared: Compared; selection: Selection; kind: "loop" | "function" | null; search: string; all: boolean; offset: number; limit: number };
    answer: ChangesAnswer;
  };
  city: {
    request: { subject: string | null; compared: Compared };
    answer: CityAnswer;
  };
  "city-calls": {
    request: { subject: string | null; selection: Selection | null; ends: "from" | "to" | "file"; kind: "direct" | "template" | "instance" | "dependent" | "virtual" | "indirect" | null; folder: string; most: number };
    answer: CityCallsAnswer;
  };
  "city-pick": {
    request: { subject: string | null; building: number; file: number; line: number };
    answer: Selection;
  };
  "city-selected": {
    request: { subject: string | null; selection: Selection };
    answer: CitySelected;
  };
  "city-values": {
    request: { scope: Scope; metric: string; compared: Compared };
    answer: CityValues;
  };
  "class-members": {
    request: { selection: Selection; scope: Scope; name: string; offset: number; limit: number };
    answer: MembersAnswer;
  };
  "class-tree": {
    request: { selection: Selection; scope: Scope; search: string; system: boolean; closed: string[]; picked: string | null; offset: number; limit: number };
    answer: ClassTreeAnswer;
  };
  "code-costs": {
    request: { scope: Scope; module: string; offset: number; limit: number };
    answer: CodeCostsAnswer;
  };
  "code-heat": {
    request: { weighing: Weighing; module: string };
    answer: CodeHeatAnswer;
  };
  "control-flow": {
    request: { selection: Selection; around: Focus | null; step: number; hops: number; changes: FlowChange[] };
    answer: ControlFlowAnswer;
  };
  "cost-table": {
    request: { table: "functions" | "loops" | "lines" | "top-down" | "bottom-up"; weighing: Weighing; ratio: Ratio | null; search: string; toggled: string[]; offset: number; limit: number };
    answer: CostTableAnswer;
  };
  cpus: {
    request: { module: string };
    answer: CpusAnswer;
  };
  "delete-note": {
    request: { id: string; was: string };
    answer: NoteChange;
  };
  "diff-flame": {
    request: { compared: Compared; zoom: number | null };
    answer: DiffFlameAnswer;
  };
  disassembly: {
    request: { selection: Selection; offset: number; limit: number; syntax: "att" | "intel" };
    answer: DisassemblyAnswer;
  };
  files: {
    request: { module: string; search: string; offset: number; limit: number };
    answer: FilesAnswer;
  };
  findings: {
    request: { subject: string | null; selection: Selection; kind: "parse-failure" | "odr-violation" | "unsafe-call" | "dependency-cycle" | "global-variable" | "public-data-member" | null; search: string; offset: number; limit: number };
    answer: FindingsAnswer;
  };
  flame: {
    request: { scope: Scope; event: number; inverted: boolean; zoom: number[]; search: string };
    answer: FlameAnswer;
  };
  "function-costs": {
    request: { scope: Scope; module: string; function: number };
    answer: FunctionCostsAnswer;
  };
  "function-usage": {
    request: { scope: Scope; search: string; sort: "name" | "calls" | "mean" | "total" | "own" | "imbalance"; selection: Selection | null; picked: TraceEvent | null; offset: number; limit: number };
    answer: UsageAnswer;
  };
  highlighted: {
    request: { selection: Selection; tab: "instructions" | "lines" | "blocks" | "mix"; search: string; offset: number; limit: number; syntax: "att" | "intel" };
    answer: HighlightedAnswer;
  };
  "hottest-loops": {
    request: { scope: Scope; event: number };
    answer: HottestLoopsAnswer;
  };
  "instruction-help": {
    request: { module: string; row: number; syntax: "att" | "intel" };
    answer: InstructionHelpAnswer;
  };
  line: {
    request: { module: string; file: string; line: number };
    answer: LineAnswer;
  };
  "longest-call": {
    request: { scope: Scope; function: number; site: number };
    answer: FoundEvent;
  };
  "loop-estimates": {
    request: { module: string; function: number; loops: number[]; cpu: string | null };
    answer: LoopEstimatesAnswer;
  };
  "loop-report": {
    request: { selection: Selection; instance: string | null };
    answer: LoopReportAnswer;
  };
  "loop-verdicts": {
    request: { module: string; loops: Focus[] };
    answer: LoopVerdictsAnswer;
  };
  "mesh-facts": {
    request: { subject: string | null };
    answer: MeshFacts;
  };
  "mesh-pick": {
    request: { subject: string; lanes: string[] };
    answer: MeshPicks;
  };
  "mesh-shape": {
    request: { subject: string };
    answer: MeshShape;
  };
  "mesh-values": {
    request: { subject: string; source: "rank" | "block" | "owner" | "field"; key: string; only: number | null; step: number | null; level: number };
    answer: MeshValues;
  };
  "message-matrix": {
    request: { scope: Scope; by: "rank" | "host"; block: MatrixBlock | null };
    answer: MatrixAnswer;
  };
  metrics: {
    request: { subject: string | null; selection: Selection; by: "function" | "class" | "file" | "folder"; sort: "name" | "functions" | "lines" | "complexity" | "nesting" | "operations" | "fan-in" | "fan-out"; reversed: boolean; search: string; offset: number; limit: number };
    answer: MetricsAnswer;
  };
  "next-selected": {
    request: { selection: Selection; row: number; backward: boolean };
    answer: RowAnswer;
  };
  "note-list": {
    request: { module: string; renamings: boolean; search: string; offset: number; limit: number };
    answer: NoteListAnswer;
  };
  "note-marks": {
    request: { module: string; file: string | null; offset: number; limit: number };
    answer: NoteMarksAnswer;
  };
  "object-times": {
    request: { scope: Scope; search: string; sort: "name" | "calls" | "busy" | "blocked" | "idle"; selection: Selection | null; picked: TraceEvent | null; offset: number; limit: number };
    answer: ObjectTimesAnswer;
  };
  "object-tracks": {
    request: { subject: string; lanes: string[]; viewport: Viewport; search: string; toggled: string[]; selection: Selection | null; picked: TraceEvent | null };
    answer: ObjectTracksAnswer;
  };
  overview: {
    request: { module: string };
    answer: OverviewAnswer;
  };
  "path-table": {
    request: { scope: Scope; offset: number; limit: number };
    answer: PathTableAnswer;
  };
  profile: {
    request: { scope: Scope };
    answer: ProfileAnswer;
  };
  "profile-overview": {
    request: { scope: Scope; event: number };
    answer: ProfileOverview;
  };
  program: {
    request: { subject: string | null; attempt: number };
    answer: ProgramAnswer;
  };
  "program-graph": {
    request: { subject: string | null; selection: Selection; edges: "certain-calls" | "all-calls" | "includes"; search: string; opened: CallOpening[] };
    answer: ProgramGraphAnswer;
  };
  "program-search": {
    request: { subject: string | null; text: string };
    answer: SearchAnswer;
  };
  "rank-correlations": {
    request: { subject: string | null; window: TimeWindow | null; series: string | null };
    answer: RankCorrelationsAnswer;
  };
  "rank-facts": {
    request: { subject: string | null };
    answer: RankFactsAnswer;
  };
  "rank-series": {
    request: { subject: string | null; window: TimeWindow | null; metric: string | null; inclusive: boolean; group: "timers" | "call-paths" | "counters" | "metadata"; search: string; sort: "excess" | "mean" | "imbalance" | "outliers"; offset: number; limit: number };
    answer: RankSeriesAnswer;
  };
  "rank-values": {
    request: { subject: string | null; window: TimeWindow | null; series: string | null };
    answer: RankValuesAnswer;
  };
  "related-loops": {
    request: { selection: Selection; instance: string };
    answer: RelatedLoopsAnswer;
  };
  reload: {
    request: Record<string, never>;
    answer: WorkspaceAnswer;
  };
  "remark-table": {
    request: { selection: Selection; filter: RemarkFilter; within: Focus | null; weighing: Weighing | null; byCost: boolean; offset: number; limit: number };
    answer: RemarkTable;
  };
  "rename-choices": {
    request: { selection: Selection; row: number | null };
    answer: RenameChoicesAnswer;
  };
  "restore-note": {
    request: { undo: string };
    answer: NoteChange;
  };
  samples: {
    request: { scope: Scope; event: number; span: TimeWindow; bins: number; offset: number; limit: number };
    answer: SamplesAnswer;
  };
  "save-note": {
    request: { selection: Selection; id: string | null; was: string; text: string };
    answer: NoteChange;
  };
  "save-renaming": {
    request: { selection: Selection; id: string | null; register: string; was: string; name: string };
    answer: NoteChange;
  };
  search: {
    request: { module: string; text: string };
    answer: SearchAnswer;
  };
  selection: {
    request: { selection: Selection };
    answer: SelectionAnswer;
  };
  "side-by-side": {
    request: { compared: Compared; selection: Selection };
    answer: SideBySideAnswer;
  };
  sizes: {
    request: { by: "function" | "callee" | "line"; selection: Selection; search: string; sort: "instructions" | "bytes" | "copies" | "loops" | "name"; offset: number; limit: number };
    answer: SizesAnswer;
  };
  "slice-lines": {
    request: { subject: string | null; slice: Focus; offset: number; limit: number };
    answer: SliceLinesAnswer;
  };
  "slice-marks": {
    request: { subject: string | null; slice: Focus; file: string };
    answer: SliceMarksAnswer;
  };
  "slowest-message": {
    request: { scope: Scope; from: number; to: number };
    answer: FoundEvent;
  };
  source: {
    request: { module: string; file: string };
    answer: SourceAnswer;
  };
  "source-badges": {
    request: { module: string; file: string };
    answer: SourceBadgesAnswer;
  };
  "source-costs": {
    request: { scope: Scope; module: string; file: string };
    answer: SourceCostsAnswer;
  };
  "source-flow": {
    request: { subject: string | null; selection: Selection };
    answer: SourceFlowAnswer;
  };
  "source-marks": {
    request: { selection: Selection; file: string };
    answer: SourceMarksAnswer;
  };
  "timeline-step": {
    request: { subject: string; lanes: string[]; lane: number | null; forward: boolean; from: TraceEvent | null; time: number; selection: Selection | null; search: string; picked: TraceEvent | null };
    answer: FoundEvent;
  };
  "timeline-tracks": {
    request: { subject: string; viewport: Viewport; layout: LaneLayout; counted: string[]; overlays: ("messages" | "links" | "waits" | "path")[]; selection: Selection | null; search: string; picked: TraceEvent | null };
    answer: TimelineAnswer;
  };
  "trace-changes": {
    request: { compared: Compared; ofWaits: boolean; offset: number; limit: number };
    answer: TraceChangesAnswer;
  };
  "trace-event": {
    request: { subject: string | null; event: TraceEvent };
    answer: EventAnswer;
  };
  "trace-facts": {
    request: { subject: string | null };
    answer: TraceFactsAnswer;
  };
  transformed: {
    request: { selection: Selection; shown: number; stay: boolean; offset: number; limit: number };
    answer: TransformedAnswer;
  };
  "transformed-offer": {
    request: { module: string };
    answer: TransformedOffer;
  };
  "transformed-range": {
    request: { module: string; function: number; first: number; last: number };
    answer: TransformedRange;
  };
  tree: {
    request: { tree: "loops" | "inlining"; selection: Selection; filter: Focus | null; search: string; toggled: string[]; weighing: Weighing | null; byCost: boolean; offset: number; limit: number };
    answer: TreeAnswer;
  };
  trial: {
    request: { scope: Scope | null; advice: string | null; module: string | null; symbol: string | null; flags: string | null; withoutPatch: boolean | null; dryRun: boolean | null };
    answer: TrialJob;
  };
  "trial-job": {
    request: { id: number; cancel: boolean };
    answer: TrialJob;
  };
  variables: {
    request: { selection: Selection; search: string; located: boolean; offset: number; limit: number };
    answer: VariablesAnswer;
  };
  "wait-table": {
    request: { scope: Scope; by: "line" | "lane"; offset: number; limit: number };
    answer: WaitTableAnswer;
  };
  "whole-name": {
    request: { module: string; focus: Focus };
    answer: WholeNameAnswer;
  };
  workspace: {
    request: Record<string, never>;
    answer: WorkspaceAnswer;
  };
};
