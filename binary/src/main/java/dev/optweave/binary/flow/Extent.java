package dev.optweave.binary.flow;

import dev.optweave.binary.elf.Section;
import dev.optweave.binary.elf.Symbol;
import java.util.List;

/**
 * An unbroken run of one function's code.
 *
 * @param symbols those at its start, the preferred one first
 */
record Extent(Section section, long start, long end, Origin origin, List<Symbol> symbols) {}
