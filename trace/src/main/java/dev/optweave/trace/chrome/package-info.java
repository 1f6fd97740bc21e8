/** Reads the JSON trace format of Chrome, which Perfetto, PyTorch and clang also write. */
package dev.optweave.trace.chrome;
