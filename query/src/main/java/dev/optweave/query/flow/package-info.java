/** The part of a function's control flow graph that lies around a selection. */
package dev.optweave.query.flow;
