/** Says what changed between two builds or runs, and whether that passes a gate. */
package dev.optweave.query.diff;
