/** A whole program's metrics, findings and graphs. */
package dev.optweave.query.code;
