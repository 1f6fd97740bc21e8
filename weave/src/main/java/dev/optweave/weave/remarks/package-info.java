/** Finds a module's compiler records, and attaches each remark to its loop or call. */
package dev.optweave.weave.remarks;
