/** Lists a binary's machine loops. */
package dev.optweave.query.loops;
