/** Where a profile's cost is, and the cost columns that other lists gain from one. */
package dev.optweave.query.hot;
