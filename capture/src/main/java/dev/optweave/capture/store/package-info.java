/** Keeps the records and commands of builds in the user's data folder, and finds them again. */
package dev.optweave.capture.store;
