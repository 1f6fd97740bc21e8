/** Reads ELF files and archives, and finds their debug files and libraries. */
package dev.optweave.binary.elf;
