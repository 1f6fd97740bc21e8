/** What the explorer shows of the compiler's work: the loop report, badges and a line's menu. */
package dev.optweave.query.report;
