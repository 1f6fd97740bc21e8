package dev.optweave.query.summary;

import dev.optweave.binary.dwarf.CompilationUnit;
import dev.optweave.binary.flow.Function;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.loops.MachineLoop;
import java.util.List;

/**
 * What a whole analysis of some modules found.
 *
 * @param guessedJumps indirect jumps whose targets were guessed, for lack of a table
 */
public record Counts(
    int functions,
    int instructions,
    int blocks,
    int loops,
    int vectorizedLoops,
    int irreducibleLoops,
    int inlinedCalls,
    int lineRows,
    int guessedJumps) {

  public static Counts of(List<CodeModule> modules) {
    List<Function> functions = modules.stream().flatMap(it -> it.functions().stream()).toList();
    List<MachineLoop> loops = modules.stream().flatMap(it -> it.loops().stream()).toList();
    List<CompilationUnit> units =
        modules.stream().flatMap(it -> it.binary().debugInfo().units().stream()).toList();
    return new Counts(
        functions.size(),
        modules.stream().mapToInt(it -> it.instructions().size()).sum(),
        functions.stream().mapToInt(it -> it.blocks().size()).sum(),
        loops.size(),
        (int) loops.stream().filter(MachineLoop::isVectorized).count(),
        (int) loops.stream().filter(MachineLoop::isIrreducible).count(),
        units.stream().mapToInt(it -> it.scopes().inlinedCalls()).sum(),
        units.stream().mapToInt(it -> it.lines().size()).sum(),
        functions.stream().mapToInt(Function::guessedJumps).sum());
  }
}
