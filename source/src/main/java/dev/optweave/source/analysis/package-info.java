/** Reads a program's functions, metrics, calls, classes and findings from its syntax tree. */
package dev.optweave.source.analysis;
