/** Reads the files of callgrind and cachegrind (Valgrind's "Callgrind Format Specification"). */
package dev.optweave.profile.callgrind;
