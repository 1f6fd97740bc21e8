/** Ranks what is worth changing, each item with its evidence, change and risk. */
package dev.optweave.query.advise;
