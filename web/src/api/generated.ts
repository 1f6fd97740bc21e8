// Generated from the query records. Do not edit.
export type AnchorCall = { callee: string; line: number; column: number; ordinal: number };
export type Anchor = { module: string; unit: string | null; symbol: string; copy: number; inlinePath: AnchorCall[]; file: string | null; line: number; column: number; fingerprint: string | null; ordinal: number };
export type CodeRange = { first: string; last: string }; // addresses of the first and last instruction, as rows give them
export type Focus =
  | { kind: "lines"; file: string; first: number; last: number } // a loop's own line selects the whole loop; a call's line selects all inlined there
  | { kind: "function"; anchor: Anchor }
  | { kind: "loop"; anchor: Anchor } // one machine loop, with those inside it
  | { kind: "inlinedCall"; anchor: Anchor }
  | { kind: "callee"; name: string } // every inlined copy of a function; name is opaque
  | { kind: "code"; ranges: CodeRange[] }
  | { kind: "variable"; anchor: Anchor; name: string };
export type Selection = { module: string; focus: Focus | null };
export type Name = { text: string; brief: string; length: number }; // text is elided in the middle past 256 characters; "whole-name" gives all of it
export type Place = { file: string; line: number };
export type Syntax = "att" | "intel";

export type ModuleRow = { id: string; path: string | null; role: "opened" | "member" | "library"; neededBy: string | null; loaded: boolean }; // path null: library not found
export type WorkspaceAnswer = { modules: ModuleRow[]; changedFiles: string[]; working: string | null }; // working: the stage of analysis under way; this query never waits
export type CompilerRow = { producer: string; units: number };
export type Gap = { what: string; remedy: string };
export type Counts = { functions: number; instructions: number; blocks: number; loops: number; vectorizedLoops: number; irreducibleLoops: number; inlinedCalls: number; lineRows: number; guessedJumps: number };
export type LoopCard = { label: string; function: Name; place: Place | null; text: string | null; depth: number; instructions: number; vectorized: boolean; vectorBits: number; focus: Focus }; // text: the loop's source line; vectorBits -1 is scalable
export type OverviewAnswer = { path: string; kind: string; architecture: string; buildId: string | null; sizeBytes: number; debugFile: string | null; compilers: CompilerRow[]; counts: Counts; sourceFiles: number; loops: LoopCard[]; functions: SizeRow[]; gaps: Gap[]; warnings: string[]; startFile: string | null; startRow: number }; // loops: the deepest inner loops; functions: the largest

export type FileCount = { file: string; lines: number };
export type SelectionAnswer = { found: boolean; label: string; instructions: number; functions: number; firstRow: number | null; place: Place | null; files: FileCount[]; stack: StackFrame[] };
// found false: the anchor is not in this build. place: where the source view should go. files: those with selected lines (at most 50).
export type StackFrame = { function: Name; place: Place | null; focus: Focus }; // the function and inlined calls around the whole selection, outermost first: a breadcrumb

export type SourceLoopMark = { line: number; lastLine: number; machineLoops: number; vectorizedLoops: number };
export type SourceAnswer = { file: string; path: string | null; status: "found" | "missing" | "newer"; remedy: string | null; language: "c" | "cpp" | "fortran" | "fortran-fixed" | "other"; text: string | null; codeLines: number[]; instructions: number[]; loops: SourceLoopMark[] }; // codeLines and instructions are parallel; a line counts what was inlined at it
export type SourceMarksAnswer = { lines: number[]; callLines: number[] }; // lines with selected code; lines of the calls through which selected code was inlined
export type FileRow = { file: string; instructions: number; found: boolean };
export type FilesAnswer = { total: number; rows: FileRow[] };

export type OperandToken = { kind: "plain" | "register" | "slot" | "target"; text: string; register: string | null; variable: string | null; renamed: boolean; focus: Focus | null; traced: boolean; row: number | null };
// register/slot: variable is its source name (renamed: given by the user), focus selects that variable, traced: it is the selected variable. target: text is a name such as "foo+0x1c", row is where it leads.
export type InstructionRow = {
  row: number; address: string; mnemonic: string; operands: OperandToken[]; comment: string | null; selected: boolean;
  flow: "next" | "jump" | "branch" | "call" | "return" | "stop"; packed: boolean;
  jumpRow: number | null; // a jump's target inside its function, for arrows
  function: Name | null; functionFocus: Focus | null; // on the first row of a function or of its cold part
  block: string | null; // on a block's first row, such as "B7"
  place: Place | null; inlinedFrom: Name | null; callSites: Place[]; // the innermost line; the innermost inlined callee; its call sites, innermost first (at most 16)
  loop: string | null; loopDepth: number; loopFocus: Focus | null; // the innermost loop's label, such as "3.1"; loopFocus on its header's first row
  part: "preamble" | "body" | "postamble" | null; partOf: string | null; // on a block's first row: its role, and the label of the loop that it serves
};
export type Arrow = { from: number; to: number }; // rows; all jumps that start, end or pass in the page (at most 200, shortest first)
export type DisassemblyAnswer = { total: number; rows: InstructionRow[]; arrows: Arrow[]; startsIn: Name | null };
export type RowAnswer = { row: number | null };
export type InstructionHelpAnswer = { mnemonic: string; summary: string; width: string; packing: "scalar" | "packed" | "none"; extension: string; bytes: string };

export type TreeRow = {
  key: string; level: number; expandable: boolean; expanded: boolean; // key is good for this process only
  kind: "function" | "loop" | "inlinedCall"; label: string | null; name: Name; place: Place | null; text: string | null; // loop: label "3.1", name of the (inlined) function that holds it, text its source line
  instructions: number; vectorized: boolean; vectorBits: number; irreducible: boolean; loops: number; // loops: how many it holds
  selected: "whole" | "part" | "none"; focus: Focus; // whole: all of its code is selected; part: it holds selected code
};
export type TreeAnswer = { total: number; rows: TreeRow[]; firstSelected: number | null };

export type MixRow = { category: string; scalar: number; packed: number };
export type MnemonicCount = { mnemonic: string; count: number };
export type HighlightedLine = { place: Place; text: string | null; instructions: number };
export type HighlightedBlock = { label: string; function: Name; instructions: number; loop: string | null; focus: Focus };
export type HighlightedAnswer = { instructions: number; examined: number; mix: MixRow[]; mnemonics: MnemonicCount[]; totalLines: number; lines: HighlightedLine[]; totalBlocks: number; blocks: HighlightedBlock[]; total: number; rows: InstructionRow[] };
// examined < instructions: mix and search cover only that many. lines and blocks: at most 500 each. total/rows: the instructions that match, paged.

export type SizeRow = { name: Name; place: Place | null; instructions: number; bytes: number; copies: number; loops: number; selected: boolean; focus: Focus }; // for a line, name is its text
export type SizesAnswer = { total: number; mostInstructions: number; rows: SizeRow[] };
export type SearchHit = { kind: "function" | "callee" | "file" | "loop" | "address"; name: Name; detail: string; focus: Focus };
export type SearchAnswer = { hits: SearchHit[] };
export type WholeNameAnswer = { name: string; symbol: string | null };

export type Queries = {
  workspace: { request: Record<string, never>; answer: WorkspaceAnswer };
  reload: { request: Record<string, never>; answer: WorkspaceAnswer };
  overview: { request: { module: string }; answer: OverviewAnswer }; // the first query on a module analyses it: seconds for a large one
  selection: { request: { selection: Selection }; answer: SelectionAnswer };
  source: { request: { module: string; file: string }; answer: SourceAnswer };
  "source-marks": { request: { selection: Selection; file: string }; answer: SourceMarksAnswer };
  files: { request: { module: string; search: string; offset: number; limit: number }; answer: FilesAnswer }; // most code first
  disassembly: { request: { selection: Selection; offset: number; limit: number; syntax: Syntax }; answer: DisassemblyAnswer }; // rows number all instructions of the module (millions); limit <= 500
  "next-selected": { request: { selection: Selection; row: number; backward: boolean }; answer: RowAnswer }; // the start of the next run of selected rows, wrapping
  "instruction-help": { request: { module: string; row: number; syntax: Syntax }; answer: InstructionHelpAnswer };
  // The server flattens a tree. filter: keep only what the selection touches, with ancestors, opened; search likewise. toggled: keys whose open state the user flipped.
  tree: { request: { tree: "loops" | "inlining"; selection: Selection; filter: Focus | null; search: string; toggled: string[]; offset: number; limit: number }; answer: TreeAnswer };
  highlighted: { request: { selection: Selection; search: string; offset: number; limit: number; syntax: Syntax }; answer: HighlightedAnswer };
  sizes: { request: { by: "function" | "callee" | "line"; selection: Selection; search: string; sort: "instructions" | "bytes" | "copies" | "loops" | "name"; offset: number; limit: number }; answer: SizesAnswer };
  search: { request: { module: string; text: string }; answer: SearchAnswer }; // function, inlined callee, file, FILE:LINE, loop or 0xADDRESS
  "whole-name": { request: { module: string; focus: Focus }; answer: WholeNameAnswer };
};
