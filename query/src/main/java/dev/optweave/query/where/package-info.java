/** Says which source lines, inlined calls and variables belong to an address. */
package dev.optweave.query.where;
