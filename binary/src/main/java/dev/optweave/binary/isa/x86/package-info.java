/** The x86-64 instruction set, on top of the iced-x86 decoder and formatters. */
package dev.optweave.binary.isa.x86;
