/** The rules that read a trace: on waiting, imbalance, messages and the placement of ranks. */
package dev.optweave.query.advise.parallel;
