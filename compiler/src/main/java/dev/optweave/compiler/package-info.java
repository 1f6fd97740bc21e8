/** Reads what compilers say about their own optimizations, telling the format by content. */
package dev.optweave.compiler;
