/** Statistics of a trace, its wait states and its critical path. */
package dev.optweave.trace.analysis;
