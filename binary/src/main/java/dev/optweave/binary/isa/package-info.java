/**
 * What the analyses need from an instruction set, in words that hold for all of them. Registers are
 * known by their DWARF numbers, and a part of a register has the number of the whole.
 */
package dev.optweave.binary.isa;
