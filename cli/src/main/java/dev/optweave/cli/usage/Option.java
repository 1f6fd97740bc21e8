package dev.optweave.cli.usage;

import java.util.Locale;

/** Every option of every command. A name means the same wherever it is taken. */
public enum Option {
  LIST("", "List what there is, and do nothing else."),
  NO_TRANSFORMED("", "Don't compile a second time for the optimized IR of clang or flang."),
  INSTRUMENT("", "Make the code tell record --trace of every call, and of its object."),
  PRINT_FLAGS("", "Print the flags that make a compiler write records, and build nothing."),
  REMOVE("ID|PATH", "Forget the kept build with this id, or all at or under PATH. Repeatable."),
  PRUNE("", "Forget kept builds whose file a later build has replaced."),
  OUTPUT("PATH", "Where to write; -o does too."),
  OVERWRITE("", "Replace the run that the folder holds."),
  REPEAT("N", "Run the command N times and keep each apart, for confidence intervals."),
  SAMPLER("NAME", "perf, timer or none (default: perf where it works, else timer)."),
  EVENTS("LIST", "The events to sample, in perf's words (default: the best that there are)."),
  FREQUENCY("N", "Take N samples a second of each event (default: 999; 499 from 3 events)."),
  CALL_GRAPH("KIND", "dwarf, dwarf,BYTES, fp, lbr or none (default: dwarf)."),
  SIMULATE("", "Run it once more under callgrind, for cache and branch misses."),
  TRACE("", "Trace MPI, threads, OpenMP and instrumented calls; with --sampler, sample too."),
  NO_THROTTLE("", "List every call, even of short functions that are called very often."),
  TRACE_RANKS("LIST", "Trace only these ranks, such as 0-3,7."),
  TRACE_LIMIT("SIZE", "Stop listing events at this size, such as 2G, and from then on only count."),
  TOTALS_ONLY("", "Keep the counts and times of calls and messages, and no timeline."),
  MPICC("PATH", "The C compiler of the program's MPI (default: all that are found). Repeatable."),
  PREPARE("", "Run nothing, and write a wrapper for srun or mpiexec into the folder."),
  FINISH("", "Complete a run that was prepared or killed, and keep its binaries."),
  BY("WHAT", "What a row stands for."),
  TIMER(
      "NAME",
      "A timer, sum, counter, metadata value or column. In ranks, a * sums the timers that match."),
  METRIC("NAME", "What the timers measure, such as PAPI_TOT_INS (default: time)."),
  INCLUSIVE("", "Count what a timer calls in its spread and correlations."),
  THREADS("", "Give each thread a row, and don't sum those of a rank."),
  INLINED("", "Give inlined functions rows of their own, and take their cost from their hosts'."),
  EVENT("NAME", "Count this event of the profile. Repeatable; the first orders the rows."),
  FORMAT("NAME", "The format to write."),
  MEMBER("NAME", "Only this member of the index."),
  STEP("N", "The time step of a mesh's fields, from 1."),
  LEVEL("N", "The vertical level of a mesh's fields, from 1."),
  FAIL_ON("CHANGE,...", "Exit 1 on these changes, unless they are accepted."),
  THRESHOLD(
      "NAME=N,...",
      "Ignore changes of size, cycles or time below N percent, or rows below that share of the profile (default: size=10,cycles=10,time=5,share=0)."),
  ACCEPTED("FILE", "The file of accepted changes (default: ./optweave-accepted.json)."),
  ACCEPT("", "Add the changes that fail the gate to that file."),
  MARKDOWN("FILE", "Also write Markdown for a pull request; - prints it."),
  SARIF("FILE", "Also write SARIF 2.1.0; - prints it."),
  DOT("FILE", "Also write the graph for Graphviz; - prints it."),
  FROM("source|binary", "What to read a program from (default: the source, where it is known)."),
  TREE("", "Print the syntax tree as JSON, or with --csv as CSV."),
  LINES("N[-M]", "Only the nodes that start on these lines."),
  DEPTH("N", "Only so many levels below each declaration or function."),
  TEXT("FILE", "Print a source file exactly as the model holds it."),
  SAVE("FILE", "Save the source model, which then opens in place of the folder."),
  BACKWARD("FILE:LINE:NAME", "List the lines that a variable there depends on."),
  FORWARD("FILE:LINE:NAME", "List the lines that depend on a variable there."),
  FLOW("FUNCTION", "List the basic blocks of a function, named or at FILE:LINE."),
  DEF_USE("FUNCTION", "List each definition in a function with the uses that it reaches."),
  METHOD("NAME", "anneal (the default), or hindsight, which runs gpmetis again and again."),
  LAYERS("N", "The layers of a block's halo (default: the index's, else 3)."),
  SEED("N", "The same seed gives the same file (default: 0)."),
  EFFORT("PERCENT", "Search longer or shorter (default: 100)."),
  WEIGHTS(
      "NAME",
      "Weigh cells as equal, by the graph file or by depth (default: file where it has weights)."),
  NEIGHBOUR_COST("CELLS", "Count each neighbour of a block as this many cells more."),
  FIT("", "Fit the weights to the computation times of the index's run."),
  RANKS_PER_HOST("N", "Number the blocks so that neighbours share a host."),
  BEFORE("FILE", "Compare with this part file (default: one beside the mesh, else gpmetis's)."),
  STEPS("DIR", "Write each step of hindsight into DIR, with an index that opens them all."),
  FUNCTION("WORDS", "Only functions whose name or symbol holds all these words."),
  FILE("WORDS", "Only source files whose path holds all these words."),
  FUNCTIONS("N", "Hold the code of at most N functions (default: 12)."),
  NO_SOURCE("", "Embed no source text."),
  ALL("", "Also show what is hidden as noise, such as all from system headers."),
  CPU(
      "NAME",
      "Estimate cycles for this CPU of llvm-mca's, or native (default: the one compiled for, else this machine's)."),
  TRY("", "Compile each change in a scratch folder, and say what came of it."),
  RUN("CMD", "As --try; also link each change, and time this shell command with it and without."),
  SEARCH("WORDS", "Only those whose text or place holds all these words."),
  TOPIC(
      "NAME",
      "Only vectorization, slp, inlining, unrolling, hoisting, loop-nest, idiom, prefetching, pipelining, parallelization or other."),
  OUTCOME("NAME", "Only what was done, refused or a note."),
  CAUSE(
      "NAME",
      "Only aliasing, dependence, reduction-order, call, control-flow, trip-count, access-pattern, cost-model or other."),
  SYNTAX("att|intel", "How to write x86 instructions (default: att)."),
  MODULE("NAME", "Look at this archive member, or at this library that the binary loads."),
  NO_RECORD("", "Open the program without running it."),
  NO_BROWSER("", "Only print the address."),
  PORT("N", "Listen on port N of 127.0.0.1 (default: any that is free)."),
  NOTES("FILE", "The file of notes and renamings (default: ./optweave-notes.json)."),
  TOP("N", "Print the first N rows; 0 for all (default: 30 in a table, else all)."),
  SORT(
      "FIELD,...",
      "Sort by fields of the JSON rows. Amounts come largest first, and text and lines ascending,"
          + " unless you add :asc or :desc."),
  JSON("", "Print one JSON document."),
  CSV("", "Print CSV."),
  SOURCE_MAP("OLD=NEW", "Sources that were compiled in folder OLD are now in NEW. Repeatable."),
  SOURCE_ROOT("DIR", "Look under DIR for sources that have moved. Repeatable."),
  DEBUG_DIR("DIR", "Look in DIR for separate debug files. Repeatable."),
  BINARY(
      "PATH", "The binaries that a recording names are this file, or in this folder. Repeatable."),
  LANES(
      "LIST", "Count only these ranks (0-3,7), processes (p812), threads (3/815) or hosts (@n01)."),
  WINDOW("FROM:TO", "Count only this time, in seconds from the start; ms, us or ns may follow."),
  RECORDS("PATH", "Read the compiler's records from this file or folder. Repeatable."),
  // The launcher has applied these two before the JVM starts.
  JOBS("N", "Use N processors (default: all, up to 8)."),
  MEMORY("SIZE", "The largest heap, such as 8G (default: from the machine, cgroup and ulimit)."),
  DEBUG("", "Print a stack trace with an error."),
  HELP("", "Show this help; -h does too."),
  VERSION("", "Show the version.");

  /** What the help calls its value, or empty if it takes none. */
  final String value;

  final String description;

  Option(String value, String description) {
    this.value = value;
    this.description = description;
  }

  /** As it is typed. */
  public String word() {
    return "--" + name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
