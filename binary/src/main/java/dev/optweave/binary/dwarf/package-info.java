/** Reads DWARF 2 to 5: compilation units, line tables, inlined calls and variables. */
package dev.optweave.binary.dwarf;
