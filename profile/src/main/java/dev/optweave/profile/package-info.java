/** Where a program spent its time and other events, whichever tool recorded it. */
package dev.optweave.profile;
