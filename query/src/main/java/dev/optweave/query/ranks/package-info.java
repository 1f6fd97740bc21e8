/** The spread of values over the ranks, and what explains it. */
package dev.optweave.query.ranks;
