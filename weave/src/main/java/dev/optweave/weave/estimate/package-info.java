/** Estimates what a trip of a machine loop costs on a chosen CPU, with llvm-mca. */
package dev.optweave.weave.estimate;
