package dev.optweave.binary.isa.aarch64;

import dev.optweave.binary.isa.Decoder;
import dev.optweave.binary.isa.InstructionText;
import dev.optweave.binary.isa.InstructionText.Plain;
import dev.optweave.binary.isa.InstructionText.Slot;
import dev.optweave.binary.isa.InstructionText.Target;
import dev.optweave.binary.isa.Operation;
import dev.optweave.binary.isa.Operation.Access;
import dev.optweave.binary.isa.Operation.Category;
import dev.optweave.binary.isa.Tokens;
import dev.optweave.binary.isa.Value;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns a disassembler's line into tokens, with the addresses and accesses that we decode. */
final class Printer {
  private static final Pattern REGISTER =
      Pattern.compile("(?<![\\w.#])(?:w?sp|[xwbhsdqvzp]\\d{1,2})\\b(?:\\.\\d*[bhsdq])?");

  /** Instructions whose first operand is a vector or predicate that they only read. */
  private static final Pattern NO_RESULT = Pattern.compile("fc?cmpe?|ptest|wrffr");

  /** Instructions that keep a part of their destination or add to it. */
  private static final Pattern MERGES =
      Pattern.compile(
          "movk|bf[cim]|bfxil|b(sl|it|if)|tbx|s[lr]i|insr|[su]r?sra|[su]abal?[2bt]?|[su]adalp"
              + "|.*(ml[as]|dot).*|([su]q)?(inc|dec)[bhwdp]|.*n[2t]|aes[ed]|(pac|aut|xpac)[id].*"
              + "|(us|su)qadd|cas.*");

  private final AArch64Decoder decoder;
  private final String mnemonic;
  private final String operands;
  private final Operation operation;
  private final Tokens tokens = new Tokens();

  private Printer(AArch64Decoder decoder, String mnemonic, String operands) {
    this.decoder = decoder;
    this.mnemonic = mnemonic;
    this.operands = operands;
    operation = decoder.operation();
  }

  /** The instruction decoded last, given what a disassembler made of its word, if anything. */
  static InstructionText print(AArch64Decoder decoder, long address, @Nullable String line) {
    if (decoder.length() < 4) {
      return new InstructionText("(bad)", List.of());
    }
    String known = line != null ? line : Branches.text(decoder.word());
    if (known == null) {
      return new InstructionText(".inst", List.of(new Plain("0x%08x".formatted(decoder.word()))));
    }
    int comment = known.indexOf("//");
    String text = (comment < 0 ? known : known.substring(0, comment)).replace('\t', ' ').strip();
    int space = text.indexOf(' ');
    return space < 0
        ? new InstructionText(text, List.of())
        : new Printer(decoder, text.substring(0, space), text.substring(space).strip())
            .tokenize(address);
  }

  private InstructionText tokenize(long address) {
    int word = decoder.word();
    long target = decoder.target();
    long data = Branches.isAdrp(word) ? Branches.page(word, address) : decoder.dataAddress();
    Slot slot = slot();
    if (target != Decoder.NO_ADDRESS || data != Decoder.NO_ADDRESS) {
      registers(0, operands.lastIndexOf(' ') + 1);
      if (target != Decoder.NO_ADDRESS) {
        tokens.add(new Target("0x" + Long.toHexString(target), target));
      } else {
        tokens.plain("0x" + Long.toHexString(data));
      }
    } else if (slot != null) {
      int start = operands.lastIndexOf('[');
      registers(0, start);
      tokens.add(slot);
      registers(start + slot.text().length(), operands.length());
    } else {
      registers(0, operands.length());
    }
    return new InstructionText(mnemonic, tokens.toList());
  }

  private @Nullable Slot slot() {
    Access access = operation.memory();
    int start = operands.lastIndexOf('[');
    int end = operands.lastIndexOf(']') + 1;
    if (access == null || start < 0 || end <= start || operation.category() == Category.GATHER) {
      return null;
    }
    Value base = access.address();
    long offset = 0;
    if (base instanceof Value.Sum(Value left, Value.Constant(long constant))) {
      base = left;
      offset = constant;
    }
    return base instanceof Value.Register(int number)
            && (number == Registers.SP || number == Registers.FRAME)
        ? new Slot(operands.substring(start, end), number, offset)
        : null;
  }

  private void registers(int from, int to) {
    Matcher match = REGISTER.matcher(operands).region(from, to);
    int done = from;
    while (match.find()) {
      String text = match.group();
      int dot = text.indexOf('.');
      int number = Registers.number(dot < 0 ? text : text.substring(0, dot));
      if (number >= 0) {
        tokens.plain(operands.substring(done, match.start()));
        boolean written = isWritten(number, match.start());
        boolean read = !written || isAlsoRead(match.start(), match.end());
        tokens.add(new InstructionText.Register(text, number, read, written));
        done = match.end();
      }
    }
    tokens.plain(operands.substring(done, to));
  }

  private boolean isWritten(int number, int position) {
    Access access = operation.memory();
    boolean general = number <= Registers.SP;
    boolean defined = general && decoder.definition(number) != null;
    if (access == null) {
      return position == 0
          && operation.category() != Category.CALL
          && operation.category() != Category.PREFETCH
          && (general ? defined : !NO_RESULT.matcher(mnemonic).matches());
    }
    if (isInAddress(position)) {
      boolean writesBack = operands.contains("]!") || operands.contains("],");
      return defined && writesBack && operands.charAt(position - 1) == '[';
    }
    if (general) { // Of an atomic's two registers, only cas writes the first.
      boolean source = access.reads() && access.writes() && position == 0;
      return defined && (!source || mnemonic.startsWith("cas"));
    }
    return access.reads()
        && position < (operands.contains("}") ? operands.indexOf('}') : Integer.MAX_VALUE);
  }

  private boolean isAlsoRead(int start, int end) {
    boolean oneLane = operands.startsWith("[", end) || operands.contains("}[");
    boolean onItself = // orr and bic of a vector and an immediate name no source.
        Group.of(decoder.word()) == Group.SIMD
            && (mnemonic.equals("orr") || mnemonic.equals("bic"))
            && operands.contains("#");
    return isInAddress(start)
        || oneLane
        || onItself
        || operands.contains("/m")
        || MERGES.matcher(mnemonic).matches();
  }

  private boolean isInAddress(int position) {
    int start = operands.lastIndexOf('[');
    return operation.memory() != null && start >= 0 && position > start;
  }
}
