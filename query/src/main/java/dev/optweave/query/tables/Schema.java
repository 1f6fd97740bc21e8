package dev.optweave.query.tables;

import java.util.List;

/** All fact tables. docs/tables.md is made from these. */
public final class Schema {
  /** Goes up if a column ever changes its meaning, and not when one is added. */
  static final int VERSION = 1;

  public static final List<FactTable<?>> TABLES =
      List.of(
          CodeTables.MODULES,
          CodeTables.FUNCTIONS,
          CodeTables.INLINED_CALLS,
          CodeTables.LINES,
          InstructionTable.INSTRUCTIONS,
          LoopTables.LOOPS,
          LoopTables.INSTANCES,
          RemarkTable.REMARKS,
          SampleTables.EVENTS,
          SampleTables.SAMPLES,
          SampleTables.STACKS,
          SampleTables.FRAMES,
          CostTables.FUNCTIONS,
          CostTables.LOOPS,
          CostTables.LINES,
          CostTables.INSTRUCTIONS,
          TraceTables.FUNCTIONS,
          TraceTables.CALLS,
          TraceTables.MESSAGES,
          TraceTables.WAITS,
          RankTables.VALUES,
          RankTables.CELLS,
          RankTables.BLOCKS,
          ProgramTables.FILES,
          ProgramTables.INCLUDES,
          ProgramTables.CLASSES,
          ProgramTables.FUNCTIONS,
          ProgramTables.COPIES,
          ProgramTables.CALLS,
          ProgramTables.FINDINGS);

  private Schema() {}
}
