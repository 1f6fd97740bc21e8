package dev.optweave.binary.isa.x86;

import com.github.icedland.iced.x86.CpuidFeature;
import com.github.icedland.iced.x86.Instruction;
import dev.optweave.binary.isa.Flow;
import dev.optweave.binary.isa.HelpTable;
import dev.optweave.binary.isa.InstructionHelp;
import dev.optweave.binary.isa.Operation;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** Explains an instruction. The table knows it by its Intel mnemonic, whichever syntax is shown. */
final class Help {
  private static final HelpTable TABLE = new HelpTable(Help.class);
  private static final ConstantNames FEATURES = new ConstantNames(CpuidFeature.class);

  private Help() {}

  static InstructionHelp of(X86Decoder decoder) {
    if (decoder.flow() == Flow.INVALID) {
      return InstructionHelp.INVALID;
    }
    Operation operation = decoder.operation();
    Instruction instruction = decoder.instruction();
    return InstructionHelp.of(summary(instruction, operation), operation, extension(instruction));
  }

  private static String summary(Instruction instruction, Operation operation) {
    String name =
        operation.category() == Operation.Category.NOP ? "nop" : Operations.mnemonic(instruction);
    boolean vector = Operations.vectorBits(instruction) > 0;
    List<String> sections;
    if (!vector) {
      sections =
          Effects.hasEqualOperands(instruction)
              ? List.of("self", "general", "vector")
              : List.of("general", "vector");
    } else if (!operation.packed() && operation.elementBits() == 0) {
      sections = List.of("idiom");
    } else {
      sections = List.of("vector");
    }
    HelpTable.Entry entry =
        TABLE.find(name.startsWith("v") ? name.substring(1) : name, operation, sections);
    return entry == null
        ? HelpTable.undescribed(operation)
        : withPrefixes(entry.sentence(), instruction);
  }

  private static String withPrefixes(String sentence, Instruction instruction) {
    if (instruction.getLockPrefix()) {
      return TABLE.withClause(sentence, "lock");
    }
    if (instruction.isStringInstruction()
        && (instruction.getRepPrefix() || instruction.getRepnePrefix())) {
      return TABLE.withClause(sentence, "rep");
    }
    if (instruction.hasOpMask()) {
      return TABLE.withClause(sentence, instruction.getZeroingMasking() ? "zeroing" : "masked");
    }
    return sentence;
  }

  /** AVX-512VL only adds shorter vectors to another extension, so it is named last. */
  private static String extension(Instruction instruction) {
    String names =
        Arrays.stream(instruction.getCpuidFeatures())
            .mapToObj(feature -> featureName(FEATURES.name(feature)))
            .filter(name -> !name.isEmpty())
            .distinct()
            .sorted(Comparator.comparing("AVX-512VL"::equals))
            .collect(Collectors.joining(" + "));
    return names.isEmpty() ? "base" : names;
  }

  /** Empty for what every x86-64 processor has had from the start. */
  private static String featureName(String constant) {
    if (constant.matches("INTEL.*|X64|CMOV|CPUID|CX8|MULTIBYTENOP|PAUSE|SYSCALL|TSC")) {
      return "";
    }
    if (constant.startsWith("FPU")) {
      return "x87";
    }
    return constant
        .replace("SSE4_", "SSE4.")
        .replace("AVX512", "AVX-512")
        .replace("_OR_", " or ")
        .replace('_', '-');
  }
}
