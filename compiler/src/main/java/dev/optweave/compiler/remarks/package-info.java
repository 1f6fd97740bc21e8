/** The one model of a compiler's remarks, which the reader of each format fills. */
package dev.optweave.compiler.remarks;
