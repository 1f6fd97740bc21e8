/** Lists a binary's functions. */
package dev.optweave.query.functions;
