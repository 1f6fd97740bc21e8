/** The callers and callees around a selection, inlined ones included. */
package dev.optweave.query.calls;
