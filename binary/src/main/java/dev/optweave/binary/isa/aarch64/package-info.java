/**
 * The AArch64 instruction set with NEON and SVE. Bit fields and group names follow the Arm
 * Architecture Reference Manual, chapter C4, "A64 Instruction Set Encoding".
 */
package dev.optweave.binary.isa.aarch64;
